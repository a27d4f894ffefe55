// The INI dialect of AWS's config and credentials files, parsed so that printing gives back every character.

export interface IniFile {
  /** The comments and blank lines before the first section. */
  preamble: Line[];
  sections: Section[];
}

export interface Section {
  /** What stands between the brackets, trimmed. */
  title: string;
  /** The header, then the comments and blank lines before the first setting. */
  lines: Line[];
  settings: Setting[];
}

export interface Setting {
  /** In lower case, as the AWS CLI reads it. */
  key: string;
  /** Its own line, then all up to the next setting or section: nested keys, continuations, comments, blanks. */
  lines: [Line, ...Line[]];
}

export interface Line {
  text: string;
  /** Empty only on a last line that has none. */
  ending: string;
}

/** The line's text is never quoted, since it may be a secret. */
export class IniSyntaxError extends Error {
  constructor(
    readonly line: number,
    problem: string,
  ) {
    super(`line ${line}: ${problem}`);
  }
}

export function parseIni(text: string): IniFile {
  const file: IniFile = { preamble: [], sections: [] };
  const pieces = text.split(/(\r\n|\n|\r)/);
  for (let index = 0; index < pieces.length; index += 2) {
    const line = { text: pieces[index]!, ending: pieces[index + 1] ?? '' };
    const problem = line.text || line.ending ? addLine(file, line) : undefined;
    if (problem) throw new IniSyntaxError(index / 2 + 1, problem);
  }
  return file;
}

export function printIni(file: IniFile): string {
  return linesOf(file)
    .map((line) => line.text + line.ending)
    .join('');
}

export function linesOf(file: IniFile): Line[] {
  const ofSection = (section: Section): Line[] => section.lines.concat(section.settings.flatMap(({ lines }) => lines));
  return file.preamble.concat(file.sections.flatMap(ofSection));
}

/** A continued value has its lines joined by newlines. */
export function textOf(setting: Setting): string {
  const [first, ...rest] = setting.lines;
  return [partsOf(first).value, ...rest.map(contentOf)].filter(Boolean).join('\n');
}

/** A setting's line in three: `region = `, `us-east-1` and ` # nearest`. */
export function partsOf(line: Line): { before: string; value: string; after: string } {
  const code = withoutComment(line.text).trimEnd();
  const value = code.slice(code.search(/[=:]/) + 1).trimStart();
  return { before: code.slice(0, code.length - value.length), value, after: line.text.slice(code.length) };
}

/** Whether `line`, coming after `setting`, is one of its nested keys or the rest of its value. */
export function continues(setting: Setting, line: Line): boolean {
  if (indentOf(line).length <= indentOf(setting.lines[0]).length) return false;
  // Only a key without a value (`s3 =`) has nested keys. Under any other, an indented `key = value` is a setting.
  return partsOf(setting.lines[0]).value === '' || !/^\w[\w.-]*\s*=/.test(contentOf(line));
}

export function contentOf(line: Line): string {
  return withoutComment(line.text).trim();
}

export function indentOf({ text }: Line): string {
  return text.slice(0, text.length - text.trimStart().length);
}

/** Returns what is wrong with the line, if it cannot be placed. */
function addLine(file: IniFile, line: Line): string | undefined {
  const section = file.sections.at(-1);
  const setting = section?.settings.at(-1);
  const content = contentOf(line);
  const title = /^\[([^\]]*)\]\s*(?:[#;]|$)/.exec(content)?.[1]?.trim();
  if (line.text.includes('\0')) return 'a NUL character; save the file as UTF-8 text';
  if (content === '') (setting?.lines ?? section?.lines ?? file.preamble).push(line);
  else if (title) file.sections.push({ title, lines: [line], settings: [] });
  else if (content.startsWith('[')) return 'expected a section header such as [profile NAME]';
  else if (setting && continues(setting, line)) setting.lines.push(line);
  else {
    const delimiter = content.search(/[=:]/);
    if (delimiter < 1) return 'expected "key = value", a [section] or a # comment';
    if (!section) return 'a setting comes before the first [section]';
    section.settings.push({ key: content.slice(0, delimiter).trimEnd().toLowerCase(), lines: [line] });
  }
  return undefined;
}

/** A comment begins a line or follows a space, so `https://example.awsapps.com/start/#/` has none. */
function withoutComment(text: string): string {
  const start = text.search(/(?<!\S)[#;]/);
  return start < 0 ? text : text.slice(0, start);
}
