// A host that needs nothing of Node: its files are in memory, and the client can read and write them.
import type { FileEvent } from 'vscode-languageserver-protocol';
import { filePathOf, fileUriOf } from '../../documents/uri.js';
import type { Environment } from '../../environment.js';
import type { RuntimeProps } from '../../features/features.js';
import { Host, type HostOptions } from '../../host.js';
import { isRecord } from '../../transport/channel.js';
import { ErrorCode, ResponseError } from '../../transport/errors.js';
import { MemoryFileSystem } from './memory-files.js';

export interface MemoryHostProps extends RuntimeProps {
  /** The file system, or the text of each file by its path. */
  files?: MemoryFileSystem | Readonly<Record<string, string>>;
  /** What `runtime.getConfiguration` reads, in place of environment variables. */
  configuration?: Readonly<Record<string, string>>;
}

export function startMemoryHost(
  props: MemoryHostProps,
  { exit, ...options }: Pick<HostOptions, 'channel' | 'encryptionKey'> & Pick<Environment, 'exit'>,
): Host {
  const files = props.files instanceof MemoryFileSystem ? props.files : new MemoryFileSystem(props.files);
  const configuration = new Map(Object.entries(props.configuration ?? {}));
  const environment: Environment = {
    platform: 'browser',
    files,
    getConfiguration: (key) => configuration.get(key),
    // A browser applies its own proxy and certificate settings.
    sdkInitializator: (Constructor, config) => new Constructor(config),
    exit,
  };
  const ownMethods: HostOptions['ownMethods'] = new Map([
    ['memoryFiles/write', (params, host) => writeFiles(files, params, host)],
    ['memoryFiles/read', (params) => readFile(files, params) as unknown],
  ]);
  return new Host(props, { ...options, environment, ownMethods }).start();
}

const CHANGE = { created: 1, changed: 2, deleted: 3 } as const;

/** Servers hear of the changes as they would from an editor that watches the disk. */
function writeFiles(files: MemoryFileSystem, params: unknown, host: Host): void {
  const entries = isRecord(params) && isRecord(params.files) ? Object.entries(params.files) : undefined;
  if (!entries?.every(([, text]) => text === null || typeof text === 'string'))
    throw new ResponseError(ErrorCode.InvalidParams, '"files" must map each path to its text, or to null to delete it');
  const changes: FileEvent[] = [];
  try {
    for (const [name, text] of entries) {
      const path = files.join(filePathOf(name) ?? name);
      const type = text === null ? CHANGE.deleted : files.kindOf(path) ? CHANGE.changed : CHANGE.created;
      if (text === null) files.remove(path);
      else files.put(path, text as string);
      changes.push({ uri: fileUriOf(path), type });
    }
  } finally {
    host.notification('workspace/didChangeWatchedFiles', { changes });
  }
}

function readFile(files: MemoryFileSystem, params: unknown): string | null {
  if (!isRecord(params) || typeof params.path !== 'string')
    throw new ResponseError(ErrorCode.InvalidParams, '"path" must be a path or a file URI');
  const path = filePathOf(params.path) ?? params.path;
  return files.kindOf(path) === 'file' ? files.readFileSync(path) : null;
}
