/** Finds and reads a folder's settings: `[tool.typewell]`, else `pyrightconfig.json`, else `[tool.pyright]`. */
import { joinPath, parentOf, resolvePath } from '../files/paths.js';
import { isTable, type Reader, readProjectTable, readTable, type Table, valueAt } from './documents.js';
import { readLayer } from './layer.js';
import { NO_SETTINGS, overlaySettings, type SettingsLayer } from './settings.js';

export interface SettingsFile {
  readonly file: string;
  readonly layer: SettingsLayer;
}

interface Section {
  readonly file: string;
  readonly table: Table;
  readonly keyPrefix: string;
}

export function readSettingsIn(reader: Reader, folder: string): SettingsFile | undefined {
  const section = findSection(reader, folder);
  return section && { file: section.file, layer: readWithBases(reader, section, []) };
}

function findSection(reader: Reader, folder: string): Section | undefined {
  const [toml, json] = [joinPath(folder, 'pyproject.toml'), joinPath(folder, 'pyrightconfig.json')];
  const project = readProjectTable(reader, toml, /typewell|pyright/);
  const own = toolSection(reader, toml, project, 'typewell');
  if (own) return own;
  if (reader.files.kindOf(json) === 'file') return { file: json, table: readTable(reader, json) ?? {}, keyPrefix: '' };
  return toolSection(reader, toml, project, 'pyright');
}

function toolSection(reader: Reader, file: string, document: Table | undefined, tool: string): Section | undefined {
  const table = valueAt(document, 'tool', tool);
  if (isTable(table)) return { file, table, keyPrefix: `tool.${tool}.` };
  if (table !== undefined) reader.problems.push({ source: file, key: `tool.${tool}`, message: 'must be a table' });
  return undefined;
}

/** `extending` holds the files that led here through `extends`. */
function readWithBases(reader: Reader, section: Section, extending: readonly string[]): SettingsLayer {
  const { file, keyPrefix } = section;
  const { extends: written, ...table } = section.table;
  const layer = readLayer(reader, table, { source: file, folder: parentOf(file), keyPrefix });
  if (written === undefined) return layer;
  const chain = [...extending, reader.files.fileSystem.realPath(file)];
  const base = readBase(reader, file, written, chain);
  if (typeof base === 'string') reader.problems.push({ source: file, key: `${keyPrefix}extends`, message: base });
  return overlaySettings(typeof base === 'string' ? NO_SETTINGS : readWithBases(reader, base, chain), layer);
}

/** The section that `extends` names, or what is wrong with it. */
function readBase(reader: Reader, from: string, written: unknown, chain: readonly string[]): Section | string {
  if (typeof written !== 'string') return 'must be the path of a .json or .toml file';
  const file = resolvePath(parentOf(from), written);
  if (reader.files.kindOf(file) !== 'file') return `${file} does not exist`;
  if (chain.includes(reader.files.fileSystem.realPath(file))) return `${file} extends this file in turn`;
  const document = readTable(reader, file);
  if (!document || !file.endsWith('.toml')) return { file, table: document ?? {}, keyPrefix: '' };
  const section = toolSection(reader, file, document, 'typewell') ?? toolSection(reader, file, document, 'pyright');
  return section ?? `${file} has no [tool.typewell] or [tool.pyright]`;
}
