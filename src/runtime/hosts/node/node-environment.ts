// The environment of a process. Node's modules are fetched on first use, to keep them off the way to `initialize`.
import type { Environment, FileSystem } from '../../environment.js';
import { createSdkClient } from './sdk-client.js';

const POLL_MILLISECONDS = 3000;

export function nodeEnvironment(name: string): Environment {
  return {
    platform: process.platform,
    files: nodeFiles(),
    getConfiguration: (key) => process.env[key],
    sdkInitializator: (Constructor, config) => createSdkClient(Constructor, config, process.env),
    watchProcess,
    exit: (code, reason) => exitProcess(code, reason && `${name}: ${reason}`),
  };
}

/** Version 2 of the AWS SDK ignores the shared config file unless told to read it, and fails if it is missing. */
export function enableSharedAwsConfig({ files }: Environment): void {
  const { AWS_CONFIG_FILE, HOME, USERPROFILE } = process.env;
  const path = AWS_CONFIG_FILE || files.join(HOME || USERPROFILE || '/', '.aws', 'config');
  if (process.getBuiltinModule('node:fs').existsSync(path)) process.env.AWS_SDK_LOAD_CONFIG = '1';
}

export function exitProcess(code: number, complaint?: string): void {
  if (complaint) process.stderr.write(`${complaint}\n`, () => process.exit(code));
  else process.exit(code);
}

function watchProcess(id: number, gone: () => void): void {
  // Zero and negative ids name groups of processes.
  if (!Number.isInteger(id) || id <= 0) return;
  const poll = (): void => {
    try {
      process.kill(id, 0);
    } catch (error) {
      // EPERM means that it lives, under another user.
      if ((error as NodeJS.ErrnoException).code === 'ESRCH') gone();
    }
  };
  setInterval(poll, POLL_MILLISECONDS).unref();
}

function nodeFiles(): FileSystem {
  const fs = process.getBuiltinModule('node:fs');
  const { join } = process.getBuiltinModule('node:path');
  const homeFolder = (): string => process.getBuiltinModule('node:os').homedir();
  return {
    stat: (path) => fs.promises.stat(path),
    readdir: (path) => fs.promises.readdir(path, { withFileTypes: true }),
    readFile: (path, encoding) => fs.promises.readFile(path, encoding as BufferEncoding),
    readFileSync: (path, encoding) => fs.readFileSync(path, encoding as BufferEncoding),
    writeFile: (path, data, options) => fs.promises.writeFile(path, data, options),
    appendFile: (path, data) => fs.promises.appendFile(path, data),
    copyFile: (from, to) => fs.promises.copyFile(from, to),
    mkdir: (path, options) => fs.promises.mkdir(path, options),
    rm: (path, options) => fs.promises.rm(path, options),
    join,
    homeFolder,
    tempFolder: () => (process.platform === 'darwin' ? '/tmp' : process.getBuiltinModule('node:os').tmpdir()),
    dataFolder() {
      if (process.platform === 'win32') return process.env.APPDATA || join(homeFolder(), 'AppData', 'Roaming');
      if (process.platform === 'darwin') return join(homeFolder(), 'Library', 'Application Support');
      return process.env.XDG_DATA_HOME || join(homeFolder(), '.local', 'share');
    },
  };
}
