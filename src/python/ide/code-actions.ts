/** The edits that are offered at a place: mending imports, writing an annotation, suppressing a rule. */

import { annotationEdits, inferredAnnotationOf } from '../edit/annotate.js';
import { organizingEdits } from '../edit/imports/organize.js';
import {
  dottedName,
  type ImportStatement,
  importEdit,
  removalEdits,
  statementFor,
} from '../edit/imports/statements.js';
import { type Edit, insertion } from '../edit/text.js';
import { lookUpName } from '../infer/names/lookup.js';
import { referenceAt } from '../inspect/reference-at.js';
import { namesakesIn } from '../inspect/references.js';
import { nameNodeOf } from '../inspect/referents/referent.js';
import { isCell } from '../modules/cells.js';
import { commentsOf } from '../syntax/comments.js';
import { nodeAt } from '../syntax/locate.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { ImportAlias, Node, Span } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import type { Export } from './export-index.js';
import type { File } from './file.js';

export interface Action {
  readonly title: string;
  readonly edits: readonly Edit[];
}

const MOST_IMPORTS = 8;

/** The name at an offset, if nothing declares it. */
export function undefinedNameAt(file: File, offset: number): string | undefined {
  const { engine, module } = file;
  const node = referenceAt(file, offset);
  return node?.kind === 'Name' && !lookUpName(engine, module, module.bound.scopeAround(node), node.name)
    ? node.name
    : undefined;
}

export function importActions(file: File, candidates: readonly Export[]): Action[] {
  return candidates.slice(0, MOST_IMPORTS).map((candidate) => ({
    title: `Add "${statementFor(candidate.import)}"`,
    edits: [importEdit(file, candidate.import)],
  }));
}

/** For each unused import of the statement at a span, and for all of the file's at once. */
export function unusedImportActions(file: File, span: Span): Action[] {
  const { file: parsed } = file.module;
  const statement = ancestorsAt(parsed, span.start).find(isImport);
  const unused = statement ? unusedIn(file, statement) : [];
  if (!statement || unused.length === 0) return [];
  const touched = unused.filter(({ start, end }) => start <= span.end && span.start <= end);
  const actions = (touched.length > 0 ? touched : unused).map((alias) => ({
    title: `Remove the unused import "${alias.asName?.name ?? dottedName(alias.parts)}"`,
    edits: removalEdits(parsed, statement, [alias]),
  }));
  const all: [ImportStatement, ImportAlias[]][] = [];
  walk(parsed.module, (node) => (isImport(node) ? all.push([node, unusedIn(file, node)]) : true));
  const removals = all.filter(([, aliases]) => aliases.length > 0);
  if (removals.flatMap(([, aliases]) => aliases).length < 2) return actions;
  const edits = removals.flatMap(([each, aliases]) => removalEdits(parsed, each, aliases));
  return [...actions, { title: 'Remove all unused imports', edits }];
}

export function organizeImportsActions(file: File): Action[] {
  const edits = organizingEdits(file, (statement) => unusedIn(file, statement).length === statement.aliases.length);
  return edits.length > 0 ? [{ title: 'Organize imports', edits }] : [];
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
  return [{ title: `Write the inferred ${node!.kind === 'Assign' ? 'type' : 'return type'}: ${text}`, edits }];
}

/** A comment counts on any line of a problem, so it goes on the first that can take one. */
export function suppressionAction(file: ParsedFile, problem: Span, rule: string): Action | undefined {
  const { lines } = file;
  for (let line = lines.lineAt(problem.start); line <= lines.lineAt(problem.end); line++) {
    const end = lines.endOf(line);
    const isInString = ancestorsAt(file, end).some(
      (node) => node.kind.endsWith('String') && node.start < end && end < node.end,
    );
    if (isInString || lines.textOf(line).endsWith('\\')) continue;
    const comment = commentsOf(file).find((each) => each.end === end);
    const list = comment && /(?:pyright|typewell):\s*ignore\s*\[[^\]]*/.exec(comment.text);
    const edit = list
      ? insertion(comment.start + 1 + list.index + list[0].length, `, ${rule}`)
      : insertion(end, `  # pyright: ignore[${rule}]`);
    return { title: `Suppress ${rule} on this line`, edits: [edit] };
  }
  return undefined;
}

function isImport(node: Node): node is ImportStatement {
  return node.kind === 'Import' || node.kind === 'ImportFrom';
}

function unusedIn(file: File, statement: ImportStatement): ImportAlias[] {
  const { bound, location, path } = file.module;
  const isFrom = statement.kind === 'ImportFrom';
  // A package's imports are its offer to others, and a cell's may be used by later cells.
  const isForOthers = (location.isPackage || isCell(path)) && bound.scopeAround(statement).kind === 'module';
  if (isForOthers || bound.isRuledOut(statement) || (isFrom && dottedName(statement.module.parts) === '__future__'))
    return [];
  return statement.aliases.filter((alias) => {
    const declaration = bound.declarationAt(alias);
    if (!declaration || alias.asName?.name === dottedName(alias.parts)) return false;
    const { name } = nameNodeOf(declaration);
    const symbol = bound.lookUp(declaration.scope, name);
    return !namesakesIn(file, name).some(({ node, referents }) =>
      node.kind === 'String' ? referents.length > 0 : node.kind === 'Name' && isSeenFrom(node),
    );

    /** `date: date` in a class means the import, though the class has the name too. */
    function isSeenFrom(use: Node): boolean {
      const found = bound.lookUp(bound.scopeAround(use), name);
      return found === symbol || found?.scope.kind === 'class';
    }
  });
}

function ancestorsAt(file: ParsedFile, offset: number): Node[] {
  const nodes: Node[] = [];
  for (let node: Node | undefined = nodeAt(file, offset); node; node = node.parent) nodes.push(node);
  return nodes;
}
