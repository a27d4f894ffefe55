// All that differs between a process and a web worker. The rest of the runtime is the same in both.

export interface Environment {
  platform: Platform;
  files: FileSystem;
  getConfiguration(key: string): string | undefined;
  sdkInitializator: SDKInitializator;
  /** Calls `gone` when the process has ended. */
  watchProcess?(id: number, gone: () => void): void;
  /** Called last, when the servers are disposed of and the output has left. */
  exit(code: number, reason?: string): void;
}

export type Platform = NodeJS.Platform | 'browser';

/** Builds a client of the AWS SDK, version 3, that follows the user's proxy and certificate settings. */
export type SDKInitializator = <Client, Config>(
  Constructor: SDKClientConstructorV3<Client, Config>,
  config: Config,
) => Client;

export type SDKClientConstructorV3<Client, Config> = new (...[config]: [Config] | []) => Client;

/** Fails as Node does, with a `code` such as `ENOENT` on the error. */
export interface FileSystem {
  stat(path: string): Promise<{ size: number; isFile(): boolean }>;
  readdir(path: string): Promise<Dirent[]>;
  readFile(path: string, encoding: string): Promise<string>;
  readFileSync(path: string, encoding: string): string;
  writeFile(path: string, data: string, options?: { mode?: number | string }): Promise<void>;
  appendFile(path: string, data: string): Promise<void>;
  copyFile(from: string, to: string): Promise<void>;
  /** When recursive, resolves to the first folder that it had to create. */
  mkdir(path: string, options?: { recursive?: boolean }): Promise<string | undefined>;
  rm(path: string, options?: { recursive?: boolean; force?: boolean }): Promise<void>;
  join(...parts: string[]): string;
  homeFolder(): string;
  tempFolder(): string;
  /** Where applications keep their data. */
  dataFolder(): string;
}

export interface Dirent {
  name: string;
  parentPath: string;
  isFile(): boolean;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}
