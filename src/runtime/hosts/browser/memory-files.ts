// A file system in memory, with POSIX paths and Node's error codes.
import type { Dirent, FileSystem } from '../../environment.js';

type Folder = Map<string, Entry>;
type Entry = string | Folder;

export class MemoryFileSystem implements FileSystem {
  private readonly root: Folder = new Map();

  /** `files` maps paths to their text. */
  constructor(files: Readonly<Record<string, string>> = {}) {
    for (const folder of [this.homeFolder(), this.tempFolder()]) this.makeFolders(folder);
    for (const [path, text] of Object.entries(files)) this.put(path, text);
  }

  /** Writes a file, and makes the folders above it. */
  put(path: string, text: string): void {
    this.makeFolders(this.join(path, '..'));
    this.write(path, text);
  }

  /** Makes a folder and those above it. Returns the first that was missing. */
  makeFolders(path: string): string | undefined {
    const segments = segmentsOf(path);
    let folder = this.root;
    let first: string | undefined;
    for (const [index, name] of segments.entries()) {
      if (!folder.has(name)) first ??= this.join(...segments.slice(0, index + 1));
      const entry = folder.get(name) ?? new Map();
      if (typeof entry === 'string') throw failure('ENOTDIR', path);
      folder.set(name, entry);
      folder = entry;
    }
    return first;
  }

  /** Removes a file or a whole folder, if it is there. */
  remove(path: string): void {
    if (this.kindOf(path)) this.parentOf(path).delete(segmentsOf(path).at(-1)!);
  }

  kindOf(path: string): 'file' | 'folder' | undefined {
    const entry = this.find(path);
    return entry === undefined ? undefined : typeof entry === 'string' ? 'file' : 'folder';
  }

  readdirSync(path: string): Dirent[] {
    return [...this.folderAt(path)].map(([name, entry]) => ({
      name,
      parentPath: path,
      isFile: () => typeof entry === 'string',
      isDirectory: () => typeof entry !== 'string',
      isSymbolicLink: () => false,
    }));
  }

  readFileSync(path: string, encoding = 'utf8'): string {
    const entry = this.entryAt(path);
    if (typeof entry !== 'string') throw failure('EISDIR', path);
    return /^utf-?8$/i.test(encoding) ? entry : reinterpret(entry, encoding);
  }

  async stat(path: string): Promise<{ size: number; isFile(): boolean }> {
    const entry = this.entryAt(path);
    const isFile = typeof entry === 'string';
    return { size: isFile ? new TextEncoder().encode(entry).length : 0, isFile: () => isFile };
  }

  async readdir(path: string): Promise<Dirent[]> {
    return this.readdirSync(path);
  }

  async readFile(path: string, encoding?: string): Promise<string> {
    return this.readFileSync(path, encoding);
  }

  async writeFile(path: string, data: string): Promise<void> {
    this.write(path, data);
  }

  async appendFile(path: string, data: string): Promise<void> {
    this.write(path, this.kindOf(path) ? this.readFileSync(path) + data : data);
  }

  async copyFile(from: string, to: string): Promise<void> {
    this.write(to, this.readFileSync(from));
  }

  async mkdir(path: string, options?: { recursive?: boolean }): Promise<string | undefined> {
    const kind = this.kindOf(path);
    if (kind === 'file' || (kind && !options?.recursive)) throw failure('EEXIST', path);
    if (options?.recursive) return this.makeFolders(path);
    this.parentOf(path).set(segmentsOf(path).at(-1)!, new Map());
    return undefined;
  }

  async rm(path: string, options?: { recursive?: boolean; force?: boolean }): Promise<void> {
    const kind = this.kindOf(path);
    if (!kind && !options?.force) throw failure('ENOENT', path);
    if (kind === 'folder' && !options?.recursive) throw failure('EISDIR', path);
    this.remove(path);
  }

  join(...parts: string[]): string {
    return `/${segmentsOf(parts.join('/')).join('/')}`;
  }

  homeFolder(): string {
    return '/home/user';
  }

  tempFolder(): string {
    return '/tmp';
  }

  dataFolder(): string {
    return '/home/user/.local/share';
  }

  private write(path: string, text: string): void {
    if (this.kindOf(path) === 'folder') throw failure('EISDIR', path);
    this.parentOf(path).set(segmentsOf(path).at(-1)!, text);
  }

  private find(path: string): Entry | undefined {
    let entry: Entry | undefined = this.root;
    for (const name of segmentsOf(path)) entry = typeof entry === 'object' ? entry.get(name) : undefined;
    return entry;
  }

  private entryAt(path: string): Entry {
    const entry = this.find(path);
    if (entry === undefined) throw failure('ENOENT', path);
    return entry;
  }

  private folderAt(path: string): Folder {
    const entry = this.entryAt(path);
    if (typeof entry === 'string') throw failure('ENOTDIR', path);
    return entry;
  }

  private parentOf(path: string): Folder {
    return this.folderAt(this.join(path, '..'));
  }
}

/** A relative path starts at the root. */
function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const name of path.split('/')) {
    if (name === '..') segments.pop();
    else if (name !== '' && name !== '.') segments.push(name);
  }
  return segments;
}

/** What Node gives when it reads a UTF-8 file in another encoding. */
function reinterpret(text: string, encoding: string): string {
  const bytes = new TextEncoder().encode(text);
  const latin1 = (): string => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  if (encoding === 'latin1' || encoding === 'binary') return latin1();
  if (encoding === 'base64') return btoa(latin1());
  if (encoding === 'hex') return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return new TextDecoder(encoding === 'utf16le' ? 'utf-16le' : encoding).decode(bytes);
}

const REASONS = {
  ENOENT: 'no such file or directory',
  ENOTDIR: 'not a directory',
  EISDIR: 'is a directory',
  EEXIST: 'file already exists',
};

function failure(code: keyof typeof REASONS, path: string): Error {
  return Object.assign(new Error(`${code}: ${REASONS[code]}, '${path}'`), { code, path });
}
