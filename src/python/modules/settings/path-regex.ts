/** The entries of `excludeRegex`: Python's regular expressions, searched for in a relative path as mypy does. */
import { isWithin, relativePath } from '../files/paths.js';
import type { PathMatcher } from './path-pattern.js';

/** An escape, a set in brackets, a comment, or any one character. */
const PIECE = /\\[\s\S]|\[\^?\]?(?:\\[\s\S]|[^\]\\])*\]|\(\?#[^)]*\)|\(\?P[<=]|[\s\S]/g;
const IN_JAVASCRIPT: Readonly<Record<string, string>> = { '\\A': '^', '\\Z': '$', '(?P<': '(?<' };

export class PathRegex implements PathMatcher {
  readonly #regex: RegExp;

  /** Throws a `SyntaxError`. */
  constructor(
    readonly folder: string,
    readonly text: string,
  ) {
    const [start = '', flags = ''] = /^\(\?([aimsux]+)\)/.exec(text) ?? [];
    this.#regex = new RegExp(translate(text.slice(start.length), flags.includes('x')), flags.replace(/[aux]/g, ''));
  }

  /** Whether it is found in `path`, or in a folder above it, whose name then ends in a slash. */
  matches(path: string, isFolder = false): boolean {
    if (!isWithin(this.folder, path) || path === this.folder) return false;
    const relative = relativePath(this.folder, path) + (isFolder ? '/' : '');
    const above = [...relative.matchAll(/\//g)].map(({ index }) => relative.slice(0, index + 1));
    return [...above, relative].some((each) => this.#regex.test(each));
  }
}

function translate(source: string, isVerbose: boolean): string {
  let translated = '';
  const pieces = new RegExp(PIECE);
  for (let piece = pieces.exec(source)?.[0]; piece !== undefined; piece = pieces.exec(source)?.[0]) {
    if (isVerbose && piece === '#') pieces.lastIndex = `${source}\n`.indexOf('\n', pieces.lastIndex);
    else if (!piece.startsWith('(?#') && !(isVerbose && /^\s$/.test(piece)))
      translated += IN_JAVASCRIPT[piece] ?? piece;
  }
  return translated;
}
