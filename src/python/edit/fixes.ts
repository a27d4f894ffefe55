/** The edits that mend, or silence, one of the checker's findings. */
import { computedTypeOf } from '../infer/answers.js';
import { isNeedlessCast } from '../inspect/obligations.js';
import { nearestNames } from '../spelling.js';
import { commentsOf } from '../syntax/comments.js';
import { enclosingBody } from '../syntax/enclosing.js';
import { ancestorsAt, smallestNodeCovering } from '../syntax/locate.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { Argument, Call, Node, Span } from '../syntax/tree.js';
import { isInstanceOf } from '../types/predicates.js';
import { type Action, actionFor } from './action.js';
import { changeOf, editsIn } from './change.js';
import { inPlaceOf } from './expressions.js';
import { ignoreRemovals } from './ignores.js';
import { removalOf, unusedImports } from './imports/unused.js';
import { type Codebase, type File, inFile, type Plan } from './plan.js';
import { type Edit, inOrder, insertion, replacement, sourceOf } from './text.js';

export interface Finding extends Span {
  readonly rule: string | undefined;
  readonly message: string;
}

const NEEDLESS_IGNORE = 'reportUnnecessaryTypeIgnoreComment';

/** The rules whose findings `fixAll` mends. */
export const FIXABLE_RULES: readonly string[] = ['reportUnusedImport', 'reportUnnecessaryCast', NEEDLESS_IGNORE];

/** The likeliest first. */
export function fixesFor(file: File, finding: Finding): Action[] {
  const fix = (title: string, edits: readonly Edit[] | undefined): Action[] =>
    edits?.length ? [actionFor(file, 'quickfix', title, edits)] : [];
  const { file: parsed } = file.module;
  const { rule, message } = finding;
  const meant = /did you mean "([^"]+)"\?/.exec(message)?.[1];
  if (rule === NEEDLESS_IGNORE) return fix('Remove the needless comment', ignoreRemovals(parsed.text, [finding]));
  return [
    ...fix(`Change to "${meant}"`, meant ? respelling(parsed, finding, meant) : []),
    ...fix('Add "await"', awaiting(file, finding)),
    ...fix(`Suppress ${rule} on this line`, rule ? suppression(parsed, finding, rule) : []),
  ];
}

/** It needs no finding, since the rule is off by default. */
export function castActions(file: File, offset: number): Action[] {
  const call = ancestorsAt(file.module.file, offset).find((node) => node.kind === 'Call' && isNeedlessCast(file, node));
  return call
    ? [actionFor(file, 'quickfix', 'Remove the needless cast', [castRemoval(file.module.file, call as Call)])]
    : [];
}

/** Mends those of a file's findings whose fix cannot change what the program does. */
export function* fixAll(codebase: Codebase, path: string, findings: readonly Finding[]): Plan {
  const of = (wanted: string): Finding[] => findings.filter(({ rule }) => rule === wanted);
  const reported = of('reportUnusedImport');
  const unused = reported.length > 0 ? yield* unusedImports(codebase, path) : [];
  const removed = unused.filter(
    ({ span, mayAct }) => !mayAct && reported.some(({ start }) => span.start <= start && start < span.end),
  );
  return yield* inFile(path, (file) => {
    const { module } = file;
    const casts = of('reportUnnecessaryCast')
      .map(({ start, end }) => smallestNodeCovering(module.file, start, end))
      .flatMap((node) => (node.kind === 'Call' && isNeedlessCast(file, node) ? castRemoval(module.file, node) : []));
    const all = inOrder([
      ...removalOf(file, removed).edits,
      ...casts,
      ...ignoreRemovals(module.text, of(NEEDLESS_IGNORE)),
    ]);
    // Of two fixes that overlap, the second waits for another run.
    const edits: Edit[] = [];
    for (const edit of all) if (edit.start >= (edits.at(-1)?.end ?? 0)) edits.push(edit);
    return changeOf({ edits: editsIn(module, edits) });
  });
}

/** The word of the finding that is nearest to what was meant. */
function respelling(file: ParsedFile, finding: Finding, meant: string): Edit[] {
  // An unknown keyword is reported at its value.
  const isNamed = (node: Node): node is Argument =>
    node.kind === 'Argument' && finding.message.includes(`named "${node.name?.name}"`);
  const keyword = ancestorsAt(file, finding.start).find(isNamed)?.name;
  if (keyword) return [replacement(keyword, meant)];
  const words = [...sourceOf(file, finding).matchAll(/\p{ID_Continue}+/gu)];
  const named = words.filter(([word]) => finding.message.includes(`"${word}"`));
  const [wrong] = nearestNames(
    meant,
    (named.length > 0 ? named : words).map(([word]) => word),
    2,
  );
  const index = words.findLast(([word]) => word === wrong)?.index;
  if (index === undefined) return [];
  return [replacement({ start: finding.start + index, end: finding.start + index + wrong!.length }, meant)];
}

/** The call that a finding is about, or whose result it uses, if that is a coroutine. */
function awaiting({ engine, module }: File, { start, end }: Finding): Edit[] {
  const at = smallestNodeCovering(module.file, start, end);
  const node = at.kind === 'Identifier' ? at.parent! : at;
  const body = enclosingBody(node);
  if (body ? body.kind !== 'FunctionDef' || !body.isAsync : !module.isCell) return [];
  const parts: (Node | undefined)[] =
    node.kind === 'Binary'
      ? [node.left, node.right]
      : [node, 'value' in node && typeof node.value === 'object' ? node.value : undefined];
  const coroutine = parts.find((part) => {
    const type = part && part.parent?.kind !== 'Await' ? computedTypeOf(engine, module, part) : undefined;
    return type && (isInstanceOf(type, 'types.CoroutineType') || isInstanceOf(type, 'typing.Coroutine'));
  });
  if (!coroutine || !/^(?:Call|Name|Attribute)$/.test(coroutine.kind)) return [];
  const parent = coroutine.parent!;
  const isHead = /^(?:Attribute|Subscript|Call)$/.test(parent.kind) && parent.start === coroutine.start;
  return isHead
    ? [insertion(coroutine.start, '(await '), insertion(coroutine.end, ')')]
    : [insertion(coroutine.start, 'await ')];
}

function castRemoval(file: ParsedFile, call: Call): Edit {
  return inPlaceOf(file, call, call.args[1]!.value);
}

/** A comment counts on any line of a finding, so it goes on the first that can take one. */
function suppression(file: ParsedFile, finding: Span, rule: string): Edit[] {
  const { lines } = file;
  for (let line = lines.lineAt(finding.start); line <= lines.lineAt(finding.end); line++) {
    const end = lines.endOf(line);
    const isInString = ancestorsAt(file, end).some(
      (node) => node.kind.endsWith('String') && node.start < end && end < node.end,
    );
    if (isInString || lines.textOf(line).endsWith('\\')) continue;
    const comment = commentsOf(file).find((each) => each.end === end);
    const list = comment && /(?:pyright|typewell):\s*ignore\s*\[[^\]]*/.exec(comment.text);
    return [
      list
        ? insertion(comment.start + 1 + list.index + list[0].length, `, ${rule}`)
        : insertion(end, `  # pyright: ignore[${rule}]`),
    ];
  }
  return [];
}
