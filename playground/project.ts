// What a visitor has written: the value that is kept across reloads and shared in links.

export interface Project {
  readonly version: string;
  readonly files: readonly SourceFile[];
  /** The name of the file in front. */
  readonly active: string;
  readonly cursor: number;
}

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

export const VERSIONS = ['3.15', '3.14', '3.13', '3.12', '3.11', '3.10', '3.9'];
export const ROOT_URI = 'file:///project';
export const MAX_FILES = 32;
const MAX_NAME_LENGTH = 80;

export function uriOf(name: string): string {
  return `${ROOT_URI}/${name}`;
}

/** Why a file cannot have this name beside the `others`, if it cannot. */
export function faultInName(name: string, others: readonly string[]): string | undefined {
  if (!/^([\w-]+\/)*[\w-]+\.pyi?$/.test(name)) return 'Use a name like models.py, shop/cart.py or native.pyi.';
  if (name.length > MAX_NAME_LENGTH) return `A name may have ${MAX_NAME_LENGTH} characters.`;
  return others.includes(name) ? `There is already a file named ${name}.` : undefined;
}

/** Reads JSON from a link or from storage, where anyone may have put anything. Throws if it is no project. */
export function parseProject(json: string): Project {
  const { version, files, active, cursor } = JSON.parse(json);
  if (!Array.isArray(files) || files.length === 0 || files.length > MAX_FILES)
    throw new Error(`A project has from 1 to ${MAX_FILES} files.`);
  const names: string[] = [];
  for (const { name, text } of files) {
    if (typeof name !== 'string' || typeof text !== 'string') throw new Error('A file lacks its name or its text.');
    const fault = faultInName(name, names);
    if (fault) throw new Error(fault);
    names.push(name);
  }
  return {
    version: VERSIONS.includes(version) ? version : VERSIONS[0]!,
    files: files.map(({ name, text }) => ({ name, text })),
    active: names.includes(active) ? active : names[0]!,
    cursor: Number.isInteger(cursor) && cursor > 0 ? cursor : 0,
  };
}
