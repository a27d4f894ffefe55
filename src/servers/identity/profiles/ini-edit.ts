// Edits to a parsed INI file that touch as few characters as they can. Callers check that the text fits on one line.
import {
  contentOf,
  continues,
  type IniFile,
  indentOf,
  type Line,
  linesOf,
  partsOf,
  type Section,
  type Setting,
  textOf,
} from './ini.js';

/** Changes the key wherever `section` has it, keeping the spacing and any comment. */
export function replaceSetting(section: Section, key: string, value: string): void {
  for (const setting of section.settings) {
    if (setting.key !== key || textOf(setting) === value) continue;
    const [first, ...rest] = setting.lines;
    const old = partsOf(first);
    const space = old.value === '' && /\s=$/.test(old.before) ? ' ' : '';
    first.text = old.before + space + value + old.after;
    setting.lines = [first, ...rest.filter(isFiller)];
  }
}

export function addSetting(file: IniFile, section: Section, key: string, value: string): void {
  const lines = section.settings.at(-1)?.lines ?? section.lines;
  const end = lines.findLastIndex((line) => !isFiller(line)) + 1;
  const added = lineAfter(file, lines[end - 1], `${indentForNewSetting(section)}${key} = ${value}`);
  // Comments at the end of a section usually introduce the next one, so they stay last.
  section.settings.push({ key, lines: [added, ...lines.splice(end)] });
}

export function removeSetting(section: Section, key: string): void {
  const kept: Setting[] = [];
  for (const setting of section.settings) {
    const previous = kept.at(-1);
    if (setting.key === key) {
      (previous ?? section).lines.push(...setting.lines.filter(isFiller));
      continue;
    }
    const [first] = setting.lines;
    // With the line between them gone, an indented setting could become nested in the one above.
    if (previous && continues(previous, first)) first.text = indentOf(previous.lines[0]) + first.text.trimStart();
    kept.push(setting);
  }
  section.settings = kept;
}

export function addSection(file: IniFile, title: string): Section {
  const last = file.sections.at(-1);
  const lines = last?.settings.at(-1)?.lines ?? last?.lines ?? file.preamble;
  if (lines.at(-1)?.text.trim()) lines.push(lineAfter(file, lines.at(-1), ''));
  const section = { title, lines: [lineAfter(file, lines.at(-1), `[${title}]`)], settings: [] };
  file.sections.push(section);
  return section;
}

/** A new line that ends as its neighbour does. A neighbour that had no ending gets the file's. */
function lineAfter(file: IniFile, previous: Line | undefined, text: string): Line {
  const ending = previous?.ending || linesOf(file)[0]?.ending || '\n';
  if (previous) previous.ending = ending;
  return { text, ending };
}

function indentForNewSetting(section: Section): string {
  const lines = section.settings.map((setting) => setting.lines[0]);
  // AWS's JavaScript SDK takes every indented line after `s3 =` for a nested key.
  if (lines.some((line) => partsOf(line).value === '')) return '';
  return lines.map(indentOf).sort((a, b) => a.length - b.length)[0] ?? '';
}

function isFiller(line: Line): boolean {
  return contentOf(line) === '';
}
