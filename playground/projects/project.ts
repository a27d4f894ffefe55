// What a visitor has written: the value that is kept across reloads and shared in links.
import { faultInName } from './file-names.js';

export interface Project {
  readonly title: string;
  readonly version: string;
  readonly isStrict: boolean;
  readonly files: readonly SourceFile[];
  /** The name of the file in front. */
  readonly active: string;
  readonly cursor: number;
  readonly wheels: readonly Wheel[];
}

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

/** Its bytes are stored apart, under `id`. */
export interface Wheel {
  readonly id: string;
  readonly name: string;
  readonly version: string;
}

export const VERSIONS = ['3.15', '3.14', '3.13', '3.12', '3.11', '3.10', '3.9'];
export const MAX_TITLE_LENGTH = 80;

/** The limits on what comes in. What is stored already opens whatever its size. */
export const MAX_FILES = 200;
export const MAX_MIB = 4;

/**
 * Reads a value from a link or from storage, where anyone may have put anything. Throws if it is no project. Format 1
 * had no `title`, `isStrict` or `wheels`.
 */
export function toProject(value: unknown, defaultTitle: string): Project {
  const { title, version, isStrict, files, active, cursor, wheels } = Object(value);
  if (!Array.isArray(files) || files.length === 0) throw new Error('A project needs a file.');
  const names: string[] = [];
  for (const { name, text } of files) {
    if (typeof name !== 'string' || typeof text !== 'string') throw new Error('A file lacks its name or its text.');
    const fault = faultInName(name, names);
    if (fault) throw new Error(fault);
    names.push(name);
  }
  return {
    title: (typeof title === 'string' && title.trim() ? title : defaultTitle).slice(0, MAX_TITLE_LENGTH),
    version: VERSIONS.includes(version) ? version : VERSIONS[0]!,
    isStrict: isStrict === true,
    files: files.map(({ name, text }) => ({ name, text })),
    active: names.includes(active) ? active : names[0]!,
    cursor: Number.isInteger(cursor) && cursor > 0 ? cursor : 0,
    wheels: Array.isArray(wheels) ? wheels.filter(isWheel) : [],
  };
}

function isWheel(value: unknown): value is Wheel {
  const { id, name, version } = Object(value);
  return [id, name, version].every((field) => typeof field === 'string');
}
