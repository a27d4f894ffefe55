/** IPython's additions to Python, as a notebook's cell may have them: `%magic`, `%%magic`, `!command` and `name?`. */
import { endOfLine } from './scanning/characters.js';
import { skipAnyString } from './scanning/string-extent.js';

/** Stands for the result of `names = !ls`. Nothing defines it, so its type is unknown. */
const UNKNOWN_VALUE = '\u01c3';

/** The cell magics whose body runs as Python, among the notebook's own names. */
const RUNS_PYTHON = /^%%(?:time|timeit|capture|prun|debug|memit|snakeviz|ipytest)\b/;
const CELL_MAGIC = /^(?:[ \t]*[\r\n])*[ \t]*(?=%%\w)/;

/** These may be written without their `%`. What follows them here can be no Python. */
const BARE_MAGIC = String.raw`(?:pip|conda|mamba|cd|ls|cat|mkdir|rm|cp|mv|env|run|load_ext|matplotlib)[ \t]+(?!(?:in|is|if|or|and|not)\b)(?:[\w~'"$]|[-./]\S)`;
const WHOLE_LINE = new RegExp(String.raw`[%!?]|${BARE_MAGIC}|[\w.*[\]]+\?\??[ \t]*(?![^\r\n])`, 'y');
const TIMED = /%time[ \t]+(?!(?:for|while|if|with|async|try|def|class)\b|[-%!#])(?=\S)/y;
const ASSIGNED = /[\p{ID_Continue}.,*()[\] \t]+=[ \t]*(?=!|%\w)/uy;

/** Python of the same length and lines, so that every offset in its tree is one in the cell. */
export function withoutMagics(text: string): string {
  const magicAt = CELL_MAGIC.exec(text)?.[0].length;
  if (magicAt !== undefined && !RUNS_PYTHON.test(text.slice(magicAt))) return blank(text);
  let [python, copied] = ['', 0];
  const replace = (start: number, end: number, code: string): number => {
    python += text.slice(copied, start) + code + blank(text.slice(start + code.length, end));
    copied = end;
    return end;
  };
  const lineStart = /\S/g;
  while (lineStart.test(text)) {
    const start = lineStart.lastIndex - 1;
    const valueAt = endOfMatch(ASSIGNED, text, start);
    const timedEnd = endOfMatch(TIMED, text, valueAt ?? start);
    const end = endOfMagic(text, start);
    if (timedEnd !== undefined)
      lineStart.lastIndex = endOfStatement(text, replace(valueAt ?? start, timedEnd, valueAt ? '' : 'pass;'));
    else if (valueAt !== undefined) lineStart.lastIndex = replace(valueAt, end, UNKNOWN_VALUE);
    else if (start === magicAt) lineStart.lastIndex = replace(start, end, '');
    else if (endOfMatch(WHOLE_LINE, text, start) !== undefined)
      lineStart.lastIndex = replace(start, end, emptyStatement(end - start));
    else lineStart.lastIndex = endOfStatement(text, start);
  }
  return python + text.slice(copied);
}

function endOfMatch(pattern: RegExp, text: string, start: number): number | undefined {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** A backslash carries a magic on to the next line. Its brackets and quotes are the shell's, and need not match. */
function endOfMagic(text: string, start: number): number {
  let end = endOfLine(text, start);
  while (text[end - 1] === '\\' && end < text.length)
    end = endOfLine(text, end + (text.startsWith('\r\n', end) ? 2 : 1));
  return end;
}

/** Within brackets, a line may well start with `%` or `!=`. */
function endOfStatement(text: string, start: number): number {
  const landmark = /#[^\r\n]*|\\\r?\n|[\r\n'"()[\]{}]/g;
  landmark.lastIndex = start;
  for (let depth = 0, found = landmark.exec(text); found; found = landmark.exec(text)) {
    const [mark] = found;
    if (mark === '"' || mark === "'") landmark.lastIndex = skipAnyString(text, found.index, text.length);
    else if ('([{'.includes(mark)) depth++;
    else if (')]}'.includes(mark)) depth--;
    else if ((mark === '\r' || mark === '\n') && depth <= 0) return landmark.lastIndex;
  }
  return text.length;
}

/** A magic may be the whole of a block. */
function emptyStatement(room: number): string {
  return ['pass', "''", '0'].find(({ length }) => length <= room)!;
}

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}
