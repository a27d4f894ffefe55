/** Finds and reads a folder's settings: `[tool.typewell]`, laid over `pyrightconfig.json` or else `[tool.pyright]`; or mypy's. */
import { joinPath, parentOf, resolvePath } from '../files/paths.js';
import { isPresent, isTable, type Reader, readProjectTable, readTable, type Table, valueAt } from './documents.js';
import { isIniFile } from './ini.js';
import { readLayer } from './layer.js';
import { findMypyFile, type MypyFile, readMypyFile } from './mypy/sections.js';
import { MYPY_KEYS, type Translation, translateMypy } from './mypy/translation.js';
import { checkerOption, NO_SETTINGS, OWN_TABLE, overlaySettings, type SettingsLayer } from './settings.js';

export interface SettingsFile {
  readonly file: string;
  readonly layer: SettingsLayer;
  readonly mypy?: Translation;
}

interface Section {
  readonly file: string;
  readonly table: Table;
  readonly keyPrefix: string;
}

const MENTION = /typ\w?[-_]?wel|pyright/i;
const LOOKALIKES = { typewell: /^typ\w?[-_]?wel+$/i, pyright: /^pyright$/i };

/** Settings that cannot be read are still the folder's, and set nothing. */
export function readSettingsIn(reader: Reader, folder: string): SettingsFile | undefined {
  const [toml, json] = [joinPath(folder, 'pyproject.toml'), joinPath(folder, 'pyrightconfig.json')];
  const problemsBefore = reader.problems.length;
  const project = readProjectTable(reader, toml, MENTION, 'fatal');
  const [own, pyright] = toolSections(reader, toml, project);
  const sections = [isPresent(reader, json) ? jsonSection(reader, json) : pyright, own].filter(
    (each) => each !== undefined,
  );
  if (sections.length > 0) return { file: sections.at(-1)!.file, layer: readSections(reader, sections, []) };
  return reader.problems.length > problemsBefore ? { file: toml, layer: NO_SETTINGS } : undefined;
}

export function readMypySettingsIn(reader: Reader, folder: string): SettingsFile | undefined {
  const found = findMypyFile(reader, folder);
  return found && fromMypy(reader, found);
}

/** `path` was named by the user: a file of any of the kinds, or a folder that holds one. */
export function readNamedSettings(reader: Reader, path: string): SettingsFile {
  const isFolder = reader.files.kindOf(path) === 'folder';
  const found = isFolder ? (readSettingsIn(reader, path) ?? readMypySettingsIn(reader, path)) : readFile(reader, path);
  if (found) return found;
  reader.problems.push({
    source: path,
    message: "holds no settings of Typewell's, Pyright's or mypy's",
    severity: 'fatal',
  });
  return { file: isFolder ? joinPath(path, 'pyproject.toml') : path, layer: NO_SETTINGS };
}

function readFile(reader: Reader, file: string): SettingsFile | undefined {
  const sections = isIniFile(file) ? [] : sectionsOf(reader, file);
  if (sections?.length !== 0) return { file, layer: readSections(reader, sections ?? [], []) };
  const mypy = readMypyFile(reader, file);
  return mypy && fromMypy(reader, mypy);
}

function fromMypy(reader: Reader, found: MypyFile): SettingsFile {
  const { file, global } = found;
  const mypy = translateMypy(reader, found);
  const origin = { source: file, folder: parentOf(file), keyPrefix: global.keyPrefix, spellings: MYPY_KEYS };
  return { file, layer: readLayer(reader, mypy.table, origin), mypy };
}

/** The lowest first. Undefined for TOML that cannot be read. */
function sectionsOf(reader: Reader, file: string): Section[] | undefined {
  if (!file.endsWith('.toml')) return [jsonSection(reader, file)];
  const document = readTable(reader, file, 'fatal');
  return (
    document &&
    toolSections(reader, file, document)
      .filter((each) => each !== undefined)
      .reverse()
  );
}

function jsonSection(reader: Reader, file: string): Section {
  return { file, table: readTable(reader, file, 'fatal') ?? {}, keyPrefix: '' };
}

function toolSections(reader: Reader, file: string, document: Table | undefined): (Section | undefined)[] {
  return Object.entries(LOOKALIKES).map(([tool, lookalike]) => {
    const report = (key: string, message: string): void =>
      void reader.problems.push({ source: file, key, message, severity: 'error' });
    for (const key of tablesLike(document ?? {}, lookalike).filter((each) => each !== `tool.${tool}`))
      report(key, `no such table; did you mean [tool.${tool}]?`);
    const table = valueAt(document, 'tool', tool);
    if (isTable(table)) return { file, table, keyPrefix: `tool.${tool}.` };
    if (table !== undefined) report(`tool.${tool}`, 'must be a table');
    return undefined;
  });
}

/** Catches `[tool.Typewell]`, `[tools.typewell]` and `[typewell]`, which would otherwise change nothing. */
function tablesLike(document: Table, lookalike: RegExp): string[] {
  return Object.entries(document).flatMap(([outer, table]) => {
    if (lookalike.test(outer)) return outer;
    const names = /^tools?$/i.test(outer) && isTable(table) ? Object.keys(table) : [];
    return names.filter((name) => lookalike.test(name)).map((name) => `${outer}.${name}`);
  });
}

/** The last wins. `extending` holds the files that led here through `extends`. */
function readSections(reader: Reader, sections: readonly Section[], extending: readonly string[]): SettingsLayer {
  return sections.map((section) => readWithBases(reader, section, extending)).reduce(overlaySettings, NO_SETTINGS);
}

function readWithBases(reader: Reader, section: Section, extending: readonly string[]): SettingsLayer {
  const { file, keyPrefix } = section;
  const { extends: written, ...table } = section.table;
  const layer = readLayer(reader, table, { source: file, folder: parentOf(file), keyPrefix });
  if (written === undefined) return layer;
  const chain = [...extending, reader.files.fileSystem.realPath(file)];
  const sections = readBase(reader, file, written, chain);
  if (typeof sections === 'string') {
    reader.problems.push({ source: file, key: `${keyPrefix}extends`, message: sections, severity: 'fatal' });
    return layer;
  }
  const base = readSections(reader, sections, chain);
  const resetsRules = keyPrefix !== OWN_TABLE && checkerOption(layer, 'typeCheckingMode');
  return overlaySettings(resetsRules ? { ...base, checkerOptions: [] } : base, layer);
}

/** The sections that `extends` names, or what is wrong with it. */
function readBase(reader: Reader, from: string, written: unknown, chain: readonly string[]): Section[] | string {
  if (typeof written !== 'string') return 'must be the path of a .json or .toml file';
  const file = resolvePath(parentOf(from), written);
  if (reader.files.kindOf(file) !== 'file') return `${file} does not exist`;
  if (chain.includes(reader.files.fileSystem.realPath(file))) return `${file} extends this file in turn`;
  const sections = sectionsOf(reader, file);
  return sections?.length === 0 ? `${file} has no [tool.typewell] or [tool.pyright]` : (sections ?? []);
}
