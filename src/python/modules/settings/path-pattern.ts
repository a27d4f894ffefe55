/** The paths of `include`, `exclude`, `ignore` and `strict`, with Pyright's three wildcards: `**`, `*` and `?`. */
import type { FileCache } from '../files/file-cache.js';
import { isAbsolute, joinPath, normalizePath, parentOf, resolvePath } from '../files/paths.js';

export interface PathMatcher {
  /** Whether it covers `path`, or a folder above it. */
  matches(path: string, isFolder?: boolean): boolean;
}

export class PathPattern implements PathMatcher {
  /** The absolute pattern. */
  readonly text: string;
  /** The deepest path that holds every match. */
  readonly base: string;
  readonly #isCaseSensitive: boolean;
  readonly #prefix: string;
  /** What follows the prefix, a name at a time. */
  readonly #parts: readonly string[];

  constructor(folder: string, written: string, isCaseSensitive: boolean) {
    this.text = resolvePath(folder, written);
    // The folder's own name is never a pattern.
    const fixed = !isAbsolute(written) && this.text.startsWith(folder) ? folder.length : 0;
    const wildcard = this.text.slice(fixed).search(/[*?]/);
    this.base = wildcard < 0 ? this.text : normalizePath(parentOf(this.text.slice(0, fixed + wildcard + 1)));
    const start = this.base.replace(/\/$/, '');
    this.#isCaseSensitive = isCaseSensitive;
    this.#prefix = this.#folded(`${start}/`);
    this.#parts = [...namesIn(this.#folded(this.text.slice(start.length))), '**'];
  }

  matches(path: string): boolean {
    const whole = this.#folded(`${path}/`);
    if (!whole.startsWith(this.#prefix)) return false;
    return matchesSequence(this.#parts, namesIn(whole.slice(this.#prefix.length)), '**', matchesName);
  }

  /** Whether it names `path` itself. */
  names(path: string): boolean {
    const names = namesIn(this.#folded(`${path}/`).slice(this.#prefix.length));
    return this.matches(path) && matchesSequence(this.#parts.slice(0, -1), names, '**', matchesName);
  }

  /** Whether it could name `folder`, or anything in it. */
  mayMatchBelow(folder: string): boolean {
    const whole = this.#folded(`${folder}/`);
    if (!whole.startsWith(this.#prefix)) return this.#prefix.startsWith(whole);
    const fixed = this.#parts.slice(0, this.#parts.indexOf('**'));
    return namesIn(whole.slice(this.#prefix.length)).every(
      (name, at) => at >= fixed.length || matchesName(fixed[at]!, name),
    );
  }

  /** macOS may store an accent as a letter and a mark, where a keyboard types one character. */
  #folded(text: string): string {
    return (this.#isCaseSensitive ? text : text.toLowerCase()).normalize();
  }
}

export function matchesAny(patterns: readonly PathMatcher[], path: string, isFolder = false): boolean {
  return patterns.some((pattern) => pattern.matches(path, isFolder));
}

/** Sorted. Wildcards match no hidden folder, and `**` leads through no link, since links may loop. */
export function foldersNamedBy(files: FileCache, pattern: PathPattern): string[] {
  const isUnbounded = pattern.text.includes('**');
  const [found, pending] = [[pattern.base], [pattern.base]];
  for (const folder of pending) {
    const entries = files.entriesOf(folder);
    for (const [name, kind] of entries) {
      const inner = joinPath(folder, name);
      if (kind !== 'folder' || name.startsWith('.') || !pattern.mayMatchBelow(inner)) continue;
      found.push(inner);
      if (isUnbounded ? !entries.links?.has(name) : !pattern.names(inner)) pending.push(inner);
    }
  }
  return found.filter((folder) => pattern.names(folder)).sort();
}

function namesIn(path: string): string[] {
  return path.split('/').filter(Boolean);
}

function matchesName(part: string, name: string): boolean {
  if (!/[*?]/.test(part)) return part === name;
  return matchesSequence([...part], [...name], '*', (wanted, found) => wanted === '?' || wanted === found);
}

/** Only the latest `star` is ever retried. A regular expression retries all, and `*a*a*a*a*a*a*b` would stall it. */
export function matchesSequence(
  pattern: readonly string[],
  items: readonly string[],
  star: string,
  fits: (wanted: string, found: string) => boolean,
): boolean {
  let [next, afterStar, starEnd] = [0, -1, 0];
  for (let at = 0; at < items.length; ) {
    const wanted = pattern[next];
    if (wanted === star) [afterStar, starEnd] = [++next, at];
    else if (wanted !== undefined && fits(wanted, items[at]!)) [next, at] = [next + 1, at + 1];
    else if (afterStar < 0) return false;
    else [next, at] = [afterStar, ++starEnd];
  }
  return pattern.slice(next).every((wanted) => wanted === star);
}
