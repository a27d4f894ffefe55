/** What a script says of itself in a `# /// script` comment (PEP 723). */
import type { Span } from '../syntax/tree.js';
import type { FileCache } from './files/file-cache.js';
import { isAbsolute, parentOf } from './files/paths.js';
import type { Host } from './host.js';
import { initFileOf } from './module-files.js';
import { parseVersionRange, RANGE_EXPECTED, type VersionRange } from './settings/version-range.js';

export interface ScriptMetadata {
  /** Its first line. */
  readonly at: Span;
  readonly versions?: VersionRange | undefined;
  readonly dependencies: readonly string[];
  /** Why it, or a part of it, cannot be used. */
  readonly fault?: string;
}

/** A package's modules are no scripts, which spares reading most of a project to learn whose its files are. */
export function scriptMetadataOf(host: Host, files: FileCache, path: string): ScriptMetadata | undefined {
  if (!isAbsolute(path) || /\.(?:pyi|ipynb)$/i.test(path) || initFileOf(files, parentOf(path))) return undefined;
  const text = files.textOf(path) ?? '';
  const opening = text.includes('# /// script') ? /^\ufeff?# \/\/\/ script[ \t]*$/m.exec(text) : undefined;
  if (!opening) return undefined;
  const at = { start: opening.index, end: opening.index + opening[0].length };
  const [, ...rest] = text.slice(at.end).split(/\r\n?|\n/);
  const comments = rest.slice(
    0,
    [...rest, ''].findIndex((line) => !/^#(?: |$)/.test(line)),
  );
  const closing = comments.findLastIndex((line) => line.trimEnd() === '# ///');
  // The specification has a block that is never closed ignored.
  if (closing < 0) return undefined;
  const content = comments.slice(0, closing).map((line) => line.slice(2));
  try {
    const table = host.parsers.toml().parse(content.join('\n'));
    const versions = parseVersionRange(table['requires-python'] ?? '');
    const dependencies = [table.dependencies].flat().filter((each) => typeof each === 'string');
    return { at, versions, dependencies, fault: versions ? undefined : `requires-python ${RANGE_EXPECTED}` };
  } catch (error) {
    const cause = (error as Error).message.split('\n', 1)[0]!.replace(/^Invalid TOML document: /, '');
    return { at, dependencies: [], fault: `not valid TOML: ${cause}` };
  }
}
