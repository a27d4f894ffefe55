/** INI files as Python's `configparser` reads them: indented lines go on with a value, and comments fill whole lines. */

export interface IniSection {
  readonly title: string;
  readonly line: number;
  /** By key, in lower case. */
  readonly entries: Map<string, { value: string; readonly line: number }>;
}

export interface IniFault {
  readonly line: number;
  readonly cause: string;
}

export function isIniFile(path: string): boolean {
  return /\.(?:ini|cfg)$/.test(path);
}

export function parseIni(text: string): IniSection[] | IniFault {
  const sections: IniSection[] = [];
  let open: { readonly indent: number; readonly entry: { value: string } } | undefined;
  for (const [index, raw] of text.split('\n').entries()) {
    const [line, content, indent] = [index + 1, raw.trim(), raw.search(/\S/)];
    if (content === '' || /^[#;]/.test(content)) continue;
    if (open && indent > open.indent) {
      open.entry.value += `\n${content}`;
      continue;
    }
    const title = /^\[(.+)\]/.exec(content)?.[1];
    if (title !== undefined) {
      if (sections.some((each) => each.title === title)) return { line, cause: 'this section is repeated' };
      sections.push({ title, line, entries: new Map() });
      open = undefined;
      continue;
    }
    const [section, separator] = [sections.at(-1), content.search(/[=:]/)];
    if (!section) return { line, cause: 'a section, such as [mypy], must come first' };
    if (separator < 1) return { line, cause: 'expected a section or "key = value"' };
    const key = content.slice(0, separator).trim().toLowerCase();
    if (section.entries.has(key)) return { line, cause: 'this key is repeated' };
    const entry = { value: content.slice(separator + 1).trim(), line };
    section.entries.set(key, entry);
    open = { indent, entry };
  }
  return sections;
}
