// The standalone host's command line. Flags that it does not know are ignored: real clients pass several.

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

export function namesTransport(args: readonly string[]): boolean {
  return args.some((arg) => /^--(stdio|node-ipc|pipe|socket|port)(=|$)/.test(arg));
}

/** Throws, naming the flag, if a value is missing or is not valid. */
export function parseFlags(args: readonly string[]): Flags {
  const has = (flag: string): boolean => args.some((arg) => nameOf(arg) === flag);
  return {
    transport: transportOf(args),
    clientProcessId: has('--clientProcessId') ? Number(findValue(args, '--clientProcessId')) : undefined,
    expectsKey: has('--set-credentials-encryption-key'),
    traceFile: has('--trace') ? requireValue(args, '--trace', 'a file') : undefined,
    tracesPayloads: has('--trace-payloads'),
  };
}

/** The first transport flag wins. */
function transportOf(args: readonly string[]): Transport | undefined {
  for (const name of args.map(nameOf)) {
    if (name === '--stdio') return { kind: 'stdio' };
    if (name === '--node-ipc') return { kind: 'node-ipc' };
    if (name === '--pipe') return { kind: 'pipe', name: requireValue(args, name, 'a name') };
    if (name === '--socket' || name === '--port') return { kind: 'socket', port: portOf(args, name) };
  }
  return undefined;
}

function portOf(args: readonly string[], flag: string): number {
  const port = Number(findValue(args, flag) ?? findValue(args, flag === '--port' ? '--socket' : '--port'));
  if (!Number.isInteger(port) || port < 1 || port > 65535) throw new Error(`${flag} needs a port from 1 to 65535`);
  return port;
}

function nameOf(arg: string): string {
  return arg.split('=', 1)[0]!;
}

/** From `--flag=value` or `--flag value`. */
function findValue(args: readonly string[], flag: string): string | undefined {
  const index = args.findIndex((arg) => nameOf(arg) === flag);
  if (index < 0) return undefined;
  if (args[index] !== flag) return args[index]!.slice(flag.length + 1);
  return args[index + 1]?.startsWith('--') ? undefined : args[index + 1];
}

function requireValue(args: readonly string[], flag: string, what: string): string {
  const value = findValue(args, flag);
  if (!value) throw new Error(`${flag} needs ${what}`);
  return value;
}
