/** The paths of `include`, `exclude`, `ignore` and `strict`, with Pyright's three wildcards: `**`, `*` and `?`. */
import { isAbsolute, normalizePath, parentOf, resolvePath } from '../files/paths.js';

export class PathPattern {
  /** The absolute pattern. */
  readonly text: string;
  /** The deepest path that holds every match. */
  readonly base: string;
  readonly #expression: RegExp;

  constructor(folder: string, written: string, isCaseSensitive: boolean) {
    this.text = resolvePath(folder, written);
    // The folder's own name is never a pattern.
    const fixed = !isAbsolute(written) && this.text.startsWith(folder) ? folder.length : 0;
    const wildcard = this.text.slice(fixed).search(/[*?]/);
    this.base = wildcard < 0 ? this.text : normalizePath(parentOf(this.text.slice(0, fixed + wildcard + 1)));
    const start = this.base.replace(/\/$/, '');
    const rest = this.text.slice(start.length).split('/').filter(Boolean).map(translatePart);
    const steps = rest.filter((step, index) => step !== ANY_FOLDERS || rest[index - 1] !== ANY_FOLDERS);
    this.#expression = new RegExp(`^${escapeText(start)}${steps.join('')}(?:/|$)`, isCaseSensitive ? 'u' : 'iu');
  }

  /** Whether the pattern names `path` or a folder above it. */
  matches(path: string): boolean {
    return this.#expression.test(path);
  }
}

export function matchesAny(patterns: readonly PathPattern[], path: string): boolean {
  return patterns.some((pattern) => pattern.matches(path));
}

const ANY_FOLDERS = '(?:/[^/]+)*';

function translatePart(part: string): string {
  if (part === '**') return ANY_FOLDERS;
  return `/${part.replace(/\*+|\?|[^*?]+/g, (piece) => (piece[0] === '*' ? '[^/]*' : piece === '?' ? '[^/]' : escapeText(piece)))}`;
}

function escapeText(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
