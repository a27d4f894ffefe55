/** Which files hold Python source. */
import { isPythonFile } from './paths.js';

const SHEBANG = /^#!.*(?:[/\s](?:python|pypy)[\d.]*[tw]?|\buv run\b.*--script)(?:\s|$)/;

/** By its name, or as a script by its first line. */
export function isPythonSource(path: string, text: string): boolean {
  return isPythonFile(path) || SHEBANG.test(text);
}

/** The tree and the scopes of this many take up to a gigabyte. */
const MOST_TOKENS = 4_000_000;
export const TOO_MANY_TOKENS = 'it has more than the limit of 4,000,000 tokens';

/** Counted roughly, and only in a text that is long enough to have them. */
export function hasTooManyTokens(text: string): boolean {
  if (text.length <= MOST_TOKENS) return false;
  const token = /#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|"[^"\n]*"|'[^'\n]*'|\w+|[^\w ]/g;
  let count = 0;
  while (count <= MOST_TOKENS && token.test(text)) count++;
  return count > MOST_TOKENS;
}
