/** Which files hold Python source. */
import { isPythonFile } from './paths.js';

const SHEBANG = /^#!.*(?:[/\s](?:python|pypy)[\d.]*[tw]?|\buv run\b.*--script)(?:\s|$)/;

/** By its name, or as a script by its first line. */
export function isPythonSource(path: string, text: string): boolean {
  return isPythonFile(path) || SHEBANG.test(text);
}
