/**
 * Paths as the engine spells them on every system: forward slashes, no trailing slash and an upper-case drive letter.
 * A path that is not absolute, such as `untitled:Untitled-1`, names a document with no place on disk.
 */

const ROOT = /^(?:[A-Za-z]:\/|\/\/[^/]+\/[^/]+\/?|\/)/;
const WINDOWS_START = /^(?:\/?[A-Za-z]:(?:[\\/]|$)|\\\\)/;
/** A Unix path with no empty part, no `.` or `..`, and nothing like a drive. */
const ALREADY_NORMAL = /^(?!\/[A-Za-z]:)(?:\/(?!\.\.?(?:\/|$))[^/]+)+$/;

export function normalizePath(path: string): string {
  if (ALREADY_NORMAL.test(path)) return path;
  const slashed = WINDOWS_START.test(path) ? fromWindows(path) : path;
  const root = ROOT.exec(slashed)?.[0];
  if (root === undefined) return path;
  const parts: string[] = [];
  for (const part of slashed.slice(root.length).split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  const top = root.startsWith('//') ? root.replace(/\/$/, '') : root;
  return parts.length === 0 ? top : joinPath(top, parts.join('/'));
}

function fromWindows(path: string): string {
  return path
    .replaceAll('\\', '/')
    .replace(/^(?:\/\/\?\/|\/)?([A-Za-z]):\/?/, (_, drive: string) => `${drive.toUpperCase()}:/`);
}

export function isAbsolute(path: string): boolean {
  return path.startsWith('/') || WINDOWS_START.test(path);
}

/** A path that someone wrote, perhaps on Windows, as seen from `folder`. */
export function resolvePath(folder: string, written: string): string {
  return normalizePath(isAbsolute(written) ? written : joinPath(folder, written.replaceAll('\\', '/')));
}

/** Appends a relative path that is already normal. */
export function joinPath(folder: string, relative: string): string {
  return folder.endsWith('/') ? folder + relative : `${folder}/${relative}`;
}

/** The folder that holds `path`. A root is its own parent, and so is a document with no place on disk. */
export function parentOf(path: string): string {
  if (path[0] === '/' && path[1] !== '/') return path.slice(0, path.lastIndexOf('/') || 1);
  const root = ROOT.exec(path)?.[0];
  if (root === undefined) return path;
  const slash = path.lastIndexOf('/');
  return slash < root.length && !(root.startsWith('//') && slash === root.length - 1 && root.endsWith('/'))
    ? root
    : path.slice(0, slash);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** `path` itself, then each folder above it. */
export function ancestorsOf(path: string): string[] {
  const ancestors = [path];
  for (let parent = parentOf(path); parent !== ancestors.at(-1); parent = parentOf(parent)) ancestors.push(parent);
  return ancestors;
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder.endsWith('/'))
  );
}

/** The way down from `folder` to `path`; `path` itself if it lies elsewhere. */
export function relativePath(folder: string, path: string): string {
  if (!isWithin(folder, path)) return path;
  return path.slice(folder.endsWith('/') ? folder.length : folder.length + 1);
}

export function isPythonFile(path: string): boolean {
  return /\.py[iw]?$/i.test(path);
}
