/** The edits that are offered at a place in a file. */
import { ancestorsAt } from '../syntax/locate.js';
import type { Span } from '../syntax/tree.js';
import { type Action, actionFor } from './action.js';
import { annotationEdits, inferredAnnotationOf } from './annotate/inferred.js';
import { refuse } from './change.js';
import { organizingEdits } from './imports/organize.js';
import { isImport } from './imports/statements.js';
import { removalOf, unusedAliasesIn, unusedImports } from './imports/unused.js';
import { expandWildcard } from './imports/wildcards.js';
import { type Codebase, type File, inFile, type Plan } from './plan.js';
import { sourceOf } from './text.js';

/** For each unused import of the statement at a span, for all of the file's at once, and for a `*`. */
export function importActions(file: File, span: Span): Action[] {
  const { file: parsed, path } = file.module;
  const statement = ancestorsAt(parsed, span.start).find(isImport);
  if (!statement) return [];
  if (statement.kind === 'ImportFrom' && statement.isWildcard) {
    const { start, end } = statement;
    const plan = (codebase: Codebase): Plan => expandWildcard(codebase, path, { start, end });
    return [{ title: 'Import the names that are used, in place of *', kind: 'refactor.rewrite', plan }];
  }
  const all = unusedAliasesIn(file);
  const unused = all.filter(({ parent }) => parent === statement);
  const touched = unused.filter(({ start, end }) => start <= span.end && span.start <= end);
  const actions = (touched.length > 0 ? touched : unused).map(
    ({ start, end, asName }): Action => ({
      title: `Remove the unused import "${asName?.name ?? sourceOf(parsed, { start, end })}"`,
      kind: 'quickfix',
      plan: (codebase) => removeImports(codebase, path, start),
    }),
  );
  if (unused.length === 0 || all.length < 2) return actions;
  return [
    ...actions,
    { title: 'Remove all unused imports', kind: 'quickfix', plan: (codebase) => removeImports(codebase, path) },
  ];
}

export function organizingActions(file: File): Action[] {
  const edits = organizingEdits(file);
  return edits.length > 0 ? [actionFor(file, 'source.organizeImports', 'Organize imports', edits)] : [];
}

export function isOnImport({ module }: File, offset: number): boolean {
  return ancestorsAt(module.file, offset).some(isImport);
}

/** On the target of an assignment, or on the header of a function. */
export function annotationActions(file: File, offset: number): Action[] {
  const node = ancestorsAt(file.module.file, offset).find(({ kind }) => kind === 'Assign' || kind === 'FunctionDef');
  const inferred = node && inferredAnnotationOf(file, node);
  const edits = inferred && offset <= inferred.offset ? annotationEdits(file, inferred) : undefined;
  if (!edits) return [];
  const text = edits.at(-1)!.text.slice(inferred!.prefix.length);
  const title = `Write the inferred ${node!.kind === 'Assign' ? 'type' : 'return type'}: ${text}`;
  return [actionFor(file, 'refactor.rewrite', title, edits)];
}

/** The one that starts at an offset, or else all that surely do nothing. */
function* removeImports(codebase: Codebase, path: string, start?: number): Plan {
  const unused = yield* unusedImports(codebase, path);
  const removed = unused.filter(({ span, mayAct }) => (start === undefined ? !mayAct : span.start === start));
  if (removed.length === 0) refuse('Other files take it from this one, or importing it has an effect');
  return yield* inFile(path, (file) => removalOf(file, removed));
}
