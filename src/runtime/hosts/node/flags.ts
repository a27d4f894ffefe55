// The standalone host's command line. Flags that it does not know are ignored: real clients pass several.
import { parseArgs } from 'node:util';

export type Transport =
  { kind: 'stdio' | 'node-ipc' } | { kind: 'pipe'; name: string } | { kind: 'socket'; port: number };

export interface Flags {
  /** Undefined if none is named. */
  transport: Transport | undefined;
  clientProcessId: number | undefined;
  expectsKey: boolean;
  traceFile: string | undefined;
  tracesPayloads: boolean;
}

export function asksForVersion(args: readonly string[]): boolean {
  return args.includes('--version') || args.includes('-v');
}

export interface GivenFlag {
  /** With its dashes. */
  readonly name: string;
  /** From `--flag=value` or `--flag value`. */
  readonly value: string | undefined;
}

/** No flag is declared, since one that lacks its value would then take the next flag for it. */
export function flagsIn(args: readonly string[]): GivenFlag[] {
  const { tokens } = parseArgs({ args: [...args], strict: false, tokens: true });
  return tokens.flatMap((token, index) => {
    if (token.kind !== 'option') return [];
    const next = tokens[index + 1];
    return { name: token.rawName, value: token.value ?? (next?.kind === 'positional' ? next.value : undefined) };
  });
}

export function namesTransport(args: readonly string[]): boolean {
  return flagsIn(args).some(isTransport);
}

/** Throws, naming the flag, if a value is missing or is not valid. */
export function parseFlags(args: readonly string[]): Flags {
  const flags = flagsIn(args);
  const named = (wanted: string): GivenFlag | undefined => flags.find(({ name }) => name === wanted);
  const [client, trace] = [named('--clientProcessId'), named('--trace')];
  return {
    transport: transportOf(flags.filter(isTransport)),
    clientProcessId: client && Number(client.value),
    expectsKey: named('--set-credentials-encryption-key') !== undefined,
    traceFile: trace && requireValue(trace, 'a file'),
    tracesPayloads: named('--trace-payloads') !== undefined,
  };
}

function isTransport({ name }: GivenFlag): boolean {
  return /^--(stdio|node-ipc|pipe|socket|port)$/.test(name);
}

/** The first wins. */
function transportOf(flags: readonly GivenFlag[]): Transport | undefined {
  const [first] = flags;
  if (!first) return undefined;
  if (first.name === '--stdio') return { kind: 'stdio' };
  if (first.name === '--node-ipc') return { kind: 'node-ipc' };
  if (first.name === '--pipe') return { kind: 'pipe', name: requireValue(first, 'a name') };
  // `--socket --port=5007`
  const port = Number(flags.find(({ name, value }) => (name === '--socket' || name === '--port') && value)?.value);
  if (!Number.isInteger(port) || port < 1 || port > 65535)
    throw new Error(`${first.name} needs a port from 1 to 65535`);
  return { kind: 'socket', port };
}

function requireValue({ name, value }: GivenFlag, what: string): string {
  if (!value) throw new Error(`${name} needs ${what}`);
  return value;
}
