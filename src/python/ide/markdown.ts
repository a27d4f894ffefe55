/**
 * Docstrings as Markdown. They are written as reST, as Markdown or as plain text, and come from code that nobody has
 * vetted: whatever they hold, the result has no HTML, no image, and no link but to the web.
 */

const LONGEST_LINE = 1000;
const FOLD = new RegExp(`.{1,${LONGEST_LINE}}(?: |$)|.{1,${LONGEST_LINE}}`, 'gsu');
const FENCE = /^\s*(`{3,}|~{3,})\s*([\w+-]*)\s*$/;
const UNDERLINE = /^\s*([-=~^])\1{2,}\s*$/;
const CODE_DIRECTIVE = /^\s*\.\. (?:code-block|code|sourcecode)::\s*([\w+-]*)/;
const DIRECTIVE = /^\s*\.\. ([\w-]+)::\s*(.*)/;
const FIELD =
  /^\s*[:@](param|parameter|arg|keyword|type|returns?|rtype|raises?|yields?|ivar|var)\b ?([^:]*):(?:\s+|$)(.*)/;
const SECTION = /^(?:[A-Z][a-z]+ ?){1,2}:$/;
const BULLET = /^\s*(?:[-*+]|\d+[.)]) +/;
const ENTRY = /^\s*\*{0,2}\w+(?: ?\(.*?\))? ?:(?: |$)/;
const TABLE_RULE = /^\s*(?:=+(?: +=+)+|\+[-=+]+\+)\s*$/;
/** A code span, perhaps with a role of Sphinx; a link to the web; a bare address. */
const INLINE =
  /(?::[\w.:-]+:)?(`+)([^`]+)\1(?!`)_{0,2}|\[([^[\]]+)\]\((https?:\/\/[^\s()<>`\\]+)\)|<https?:\/\/[^\s<>[\]`\\]+>|\bhttps?:\/\/[\w./?=#%:@+-]+/g;
/** No more is escaped than must be, since editors in a terminal show the backslashes. */
const ACTIVE =
  /[\\`~]|<(?!=?\s)|^>|\](?=[(:])|&(?=#?\w+;)|^[-:| ]*\|[-:| ]*$|!$|^[-=]+$|\*+(?=(?:args|kwargs|kwds)\b)|(?<![^\W_])_+|_+(?![^\W_])/g;

export function markdownOf(docstring: string): string {
  const lines = linesOf(docstring);
  const output: string[] = [];
  for (let index = 0; index < lines.length; ) index = convertBlock(lines, index, output);
  return output
    .filter((part, index) => part || output[index - 1])
    .join('\n')
    .trim();
}

/** Several patterns take quadratic time in a line's length, so a very long line is folded, at a space if it has one. */
export function linesOf(docstring: string): string[] {
  return docstring.split(/\r\n?|\n/).flatMap((line) => (line.length > LONGEST_LINE ? line.match(FOLD)! : line));
}

/** A block of code that nothing inside it can close. */
export function codeBlock(code: string, language = 'python'): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

/** Converts what starts at a line, and returns the index of the next line to convert. */
function convertBlock(lines: readonly string[], index: number, output: string[]): number {
  const line = lines[index]!;
  const emitCode = (from: number, to: number, language?: string): number => {
    const code = dedent(lines.slice(from, to));
    if (code) output.push('', codeBlock(code, language), '');
    return to;
  };
  const endOfParagraph = (): number => indexFrom(lines, index, (other) => !other.trim());
  const fence = FENCE.exec(line);
  if (fence) {
    const end = indexFrom(lines, index + 1, (other) => other.trim().startsWith(fence[1]!));
    return emitCode(index + 1, end, fence[2] || 'python') + 1;
  }
  if (line.trimStart().startsWith('>>>')) return emitCode(index, endOfParagraph());
  if (TABLE_RULE.test(line)) return emitCode(index, endOfParagraph(), 'text');
  const directive = CODE_DIRECTIVE.exec(line);
  if (directive) return emitCode(index + 1, endOfIndented(lines, index), directive[1] || 'python');
  if (UNDERLINE.test(lines[index + 1] ?? '') && /[^\s:]$/.test(line)) {
    output.push('', `**${inline(line.trim())}**`, '');
    return index + 2;
  }
  if (line.trimEnd().endsWith('::') && !DIRECTIVE.test(line)) {
    output.push(proseOf(line.trimEnd().replace(/(?:^|\s)::$|:$/, '')));
    return emitCode(index + 1, endOfIndented(lines, index));
  }
  if (line.trim() && output.at(-1) && startsOwnLine(lines[index - 1]!, line)) output[output.length - 1] += '  ';
  output.push(proseOf(line));
  return index + 1;
}

/** Markdown would join it to the line above, from which its author set it apart. */
function startsOwnLine(above: string, line: string): boolean {
  if (BULLET.test(line) || BULLET.test(above)) return false;
  return marginOf(line) !== marginOf(above) || FIELD.test(line) || ENTRY.test(line);
}

function proseOf(line: string): string {
  const text = line.trim();
  const field = FIELD.exec(line);
  if (field) {
    const [, tag = '', subject = '', description = ''] = field;
    return `**${tag}**${subject && ` ${inline(`\`${subject}\``)}`}: ${inline(description)}`;
  }
  const directive = DIRECTIVE.exec(line);
  if (directive) return `**${directive[1]}** ${inline(directive[2]!)}`;
  if (SECTION.test(line)) return `**${text}**`;
  const bullet = BULLET.exec(text)?.[0];
  if (bullet) return bullet + inline(text.slice(bullet.length));
  // Four ordinary spaces would make code of it.
  return text && '\u00a0'.repeat(Math.min(marginOf(line), 8)) + inline(text);
}

/** Keeps code spans, emphasis and links to the web, and escapes all else that Markdown would act on. */
function inline(text: string): string {
  let result = '';
  let last = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, , code, label, url] = match;
    result += escaped(text.slice(last, match.index));
    // A backtick that touches a code span would read as part of its fence.
    if (code !== undefined) result += (result.endsWith('`') ? ' ' : '') + codeSpanOf(code, whole);
    else result += label ? `[${escaped(label)}](${url})` : whole;
    last = match.index + whole.length;
  }
  return result + escaped(text.slice(last));
}

/** Sphinx writes a link as `title <url>`_, and a reference as :func:`~package.name`. */
function codeSpanOf(code: string, whole: string): string {
  const link = /^(.*\S)\s+<([^<>\s]+)>$/.exec(code);
  if (link && whole.endsWith('_') && /^https?:\/\/[^()\\]+$/.test(link[2]!))
    return `[${escaped(link[1]!.replace(/[[\]]/g, ''))}](${link[2]})`;
  const shown = whole.startsWith(':') ? (link?.[1] ?? code.replace(/^~.*\.|^[~.]/, '')) : code;
  return `\`${shown || code}\``;
}

function escaped(text: string): string {
  return text.replace(ACTIVE, (run) => run.replace(/./g, '\\$&'));
}

function marginOf(line: string): number {
  return line.search(/\S|$/);
}

function indexFrom(lines: readonly string[], start: number, matches: (line: string) => boolean): number {
  let index = start;
  while (index < lines.length && !matches(lines[index]!)) index++;
  return index;
}

function endOfIndented(lines: readonly string[], header: number): number {
  const margin = marginOf(lines[header]!);
  return indexFrom(lines, header + 1, (line) => line.trim() !== '' && marginOf(line) <= margin);
}

function dedent(lines: readonly string[]): string {
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, marginOf(line)) : least), Infinity);
  return lines
    .map((line) => line.slice(margin))
    .join('\n')
    .replace(/^\n+/, '')
    .trimEnd();
}
