// The host that runs servers as a process, on the transport that its command line names.
import type { RuntimeProps } from '../features/features.js';
import { Host } from '../host.js';
import { Secrets } from '../secrets/secrets.js';
import { messageOf } from '../transport/errors.js';
import { openChannel } from './node/channels.js';
import { redirectOutput } from './node/console.js';
import { asksForVersion, type Flags, parseFlags } from './node/flags.js';
import { readEncryptionKey } from './node/key-handshake.js';
import { enableSharedAwsConfig, exitProcess, nodeEnvironment } from './node/node-environment.js';

export type { RuntimeProps };

const INVALID_KEY_EXIT_CODE = 10;

/** Takes over the process, and ends it when the client does. `args` are the flags, without Node and the script. */
export function standalone(props: RuntimeProps, args: readonly string[] = process.argv.slice(2)): void {
  if (asksForVersion(args)) process.stdout.write(`${props.version ?? 'unknown'}\n`, () => process.exit(0));
  else run(props, args).catch((error) => exitProcess(1, `${props.name}: ${messageOf(error)}`));
}

/** Awaits nothing unless a flag calls for it, so that the servers are usually built before `standalone` returns. */
async function run(props: RuntimeProps, args: readonly string[]): Promise<void> {
  const flags = parseFlags(args);
  if (!flags.transport) throw new Error('name a transport: --stdio, --node-ipc, --pipe NAME or --socket PORT');
  let encryptionKey: Buffer | undefined;
  try {
    if (flags.expectsKey) encryptionKey = await readEncryptionKey(process.stdin);
  } catch (error) {
    return exitProcess(
      INVALID_KEY_EXIT_CODE,
      `${props.name}: the encryption key line was refused: ${messageOf(error)}`,
    );
  }

  const secrets = new Secrets();
  secrets.remember(encryptionKey?.toString('base64'));
  const tracing = flags.traceFile === undefined ? undefined : await import('../trace/trace-file.js');
  const recorder = tracing?.recordToFile(flags.traceFile!, { payloads: flags.tracesPayloads, secrets });
  const plain = openChannel(flags.transport);
  const channel = recorder?.tap(plain) ?? plain;
  serve(new Host(props, { channel, environment: nodeEnvironment(props.name), encryptionKey, secrets }), flags);
}

function serve(host: Host, { transport, clientProcessId }: Flags): void {
  const { environment, reporter } = host.session;
  if (transport?.kind === 'stdio') redirectOutput(reporter);
  if (clientProcessId !== undefined) environment.watchProcess?.(clientProcessId, () => void host.stop());
  process.on('uncaughtException', (error) => host.crash(error));
  try {
    enableSharedAwsConfig(environment);
    host.start();
  } catch (error) {
    host.crash(error);
  }
}
