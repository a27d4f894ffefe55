// Reading and rewriting the config and credentials files on disk.
import { access, constants, stat } from 'node:fs/promises';
import { followLinks, type Permissions, PRIVATE, readIfPresent, replaceFile } from '../../../node/atomic-files.js';
import { configPath, credentialsPath, type Environment } from '../environment.js';
import { failingAs, IdentityError } from '../errors.js';
import { decode, type Encoding, encode } from '../files/encoding.js';
import { withLock } from '../files/lock.js';
import { type IniFile, parseIni, printIni } from './ini.js';
import type { SharedConfig } from './shared-config.js';

/** How often an edit starts over because a program that takes no lock, such as an editor, saved the file first. */
const ATTEMPTS = 5;

export async function readSharedConfig(environment: Environment): Promise<SharedConfig> {
  const [config, credentials] = await loadBoth(environment);
  return { config: config.ini, credentials: credentials.ini };
}

/** Applies `edit` to the files as they are once locked, and saves those that it changed. It may be called again. */
export async function editSharedConfig(environment: Environment, edit: (shared: SharedConfig) => void): Promise<void> {
  const path = configPath(environment);
  await writing(path, () =>
    withLock(path, async () => {
      for (let attempt = 1; ; attempt++) {
        try {
          return await editOnce(environment, edit);
        } catch (error) {
          if (!(error instanceof ChangedMeanwhile) || attempt === ATTEMPTS) throw error;
        }
      }
    }),
  );
}

interface LoadedFile {
  /** With links followed. */
  path: string;
  /** Undefined if there is no such file. */
  bytes: Buffer | undefined;
  text: string;
  encoding: Encoding;
  ini: IniFile;
}

class ChangedMeanwhile extends IdentityError {
  constructor(path: string) {
    super('E_CANNOT_WRITE_SHARED_CONFIG', `Cannot write ${path}: another program keeps changing it`);
  }
}

async function editOnce(environment: Environment, edit: (shared: SharedConfig) => void): Promise<void> {
  const [config, credentials] = await loadBoth(environment);
  edit({ config: config.ini, credentials: credentials.ini });
  // Both are prepared before either is written, so that a refusal leaves both alone.
  const saveConfig = await prepareSave(config);
  const saveCredentials = await prepareSave(credentials);
  // Credentials go first: a secret that moves there is never in neither file.
  if (saveCredentials && credentials.path === config.path) await saveCredentials();
  else if (saveCredentials) await writing(credentials.path, () => withLock(credentials.path, saveCredentials));
  await saveConfig?.();
}

function loadBoth(environment: Environment): Promise<[LoadedFile, LoadedFile]> {
  return Promise.all([load(configPath(environment)), load(credentialsPath(environment))]);
}

function load(path: string): Promise<LoadedFile> {
  return failingAs('E_CANNOT_READ_SHARED_CONFIG', `Cannot read ${path}`, async () => {
    const bytes = await readIfPresent(path);
    const { text, encoding } = decode(bytes ?? Buffer.alloc(0));
    return { path: await followLinks(path), bytes, text, encoding, ini: parseIni(text) };
  });
}

/** The step that saves the file and its backup, or undefined if nothing changed. */
function prepareSave(file: LoadedFile): Promise<(() => Promise<void>) | undefined> {
  return writing(file.path, async () => {
    const text = printIni(file.ini);
    if (text === file.text) return undefined;
    const bytes = encode(text, file.encoding);
    const permissions = file.bytes ? await permissionsToKeep(file.path) : PRIVATE;
    return async () => {
      if (file.bytes) await replaceFile(`${file.path}~`, file.bytes, permissions);
      await replaceFile(file.path, bytes, permissions, () => assertUnchanged(file));
    };
  });
}

async function permissionsToKeep(path: string): Promise<Permissions> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error('it is not a regular file');
  // Renaming over a read-only file would succeed, against its owner's wish.
  await access(path, constants.W_OK);
  return { mode: stats.mode & 0o7777, owner: { uid: stats.uid, gid: stats.gid } };
}

async function assertUnchanged({ path, bytes }: LoadedFile): Promise<void> {
  const now = await readIfPresent(path);
  if (now && bytes ? !now.equals(bytes) : now !== bytes) throw new ChangedMeanwhile(path);
}

function writing<T>(path: string, work: () => Promise<T>): Promise<T> {
  return failingAs('E_CANNOT_WRITE_SHARED_CONFIG', `Cannot write ${path}`, work);
}
