/** Importing a name that nothing declares. The other actions need no index, and are in `edit/`. */
import { type Action, actionFor } from '../edit/action.js';
import { importEdit, statementFor } from '../edit/imports/statements.js';
import { lookUpName } from '../infer/names/lookup.js';
import { referenceAt } from '../inspect/reference-at.js';
import type { Export } from './export-index.js';
import type { File } from './file.js';

const MOST_IMPORTS = 8;

/** The name at an offset, if nothing declares it. */
export function undefinedNameAt(file: File, offset: number): string | undefined {
  const { engine, module } = file;
  const node = referenceAt(file, offset);
  return node?.kind === 'Name' && !lookUpName(engine, module, module.bound.scopeAround(node), node.name)
    ? node.name
    : undefined;
}

export function missingImportActions(file: File, candidates: readonly Export[]): Action[] {
  return candidates.slice(0, MOST_IMPORTS).map((candidate) => ({
    ...actionFor(file, 'quickfix', `Add "${statementFor(candidate.import)}"`, [importEdit(file, candidate.import)]),
    isPreferred: candidates.length === 1,
  }));
}
