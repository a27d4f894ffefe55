/** What a selection in an editor covers. */

import { isTyped } from '../../inspect/node-at.js';
import { isStoredTo } from '../../syntax/idioms.js';
import { ancestorsAt, smallestNodeCovering } from '../../syntax/locate.js';
import type { ParsedFile } from '../../syntax/parse.js';
import type { Expression, Node, Span, Statement } from '../../syntax/tree.js';
import { blockOf } from './layout.js';

const NO_CODE = /^(?:[\s;]|#.*)*/;

/** An expression that is selected whole, perhaps with its parentheses, and whose value is read. */
export function selectedExpression(file: ParsedFile, { start, end }: Span): Expression | undefined {
  const written = file.text.slice(start, end);
  let span = { start: start + written.search(/\S|$/), end: start + written.trimEnd().length };
  while (span.start < span.end) {
    const node = smallestNodeCovering(file, span.start, span.end);
    if (node.start === span.start && node.end === span.end && isTyped(node))
      return node.kind !== 'Identifier' && isValue(node) ? node : undefined;
    const [, opening, inner] = /^(\(\s*)([\s\S]*?)\s*\)$/.exec(file.text.slice(span.start, span.end)) ?? [];
    if (!opening) return undefined;
    span = { start: span.start + opening.length, end: span.start + opening.length + inner!.length };
  }
  return undefined;
}

/** Statements, or else one expression. */
export function selectedNodes(file: ParsedFile, span: Span): Node[] {
  const statements = span.start < span.end ? selectedStatements(file, span) : [];
  return statements.length > 0 ? statements : [selectedExpression(file, span) ?? []].flat();
}

/** Statements of one block that are selected whole. */
function selectedStatements(file: ParsedFile, { start, end }: Span): Statement[] {
  const first = start + NO_CODE.exec(file.text.slice(start, end))![0].length;
  const opening = ancestorsAt(file, first).find((node) => node.start === first && blockOf(node));
  const statements = opening ? blockOf(opening)!.filter((each) => first <= each.start && each.end <= end) : [];
  const rest = file.text.slice(statements.at(-1)?.end, end);
  return NO_CODE.exec(rest)![0] === rest ? statements : [];
}

function isValue(node: Expression): boolean {
  if (/^(?:Starred|Slice|Missing)$/.test(node.kind) || isStoredTo(node)) return false;
  if (node.kind === 'Tuple' && node.elements.some(({ kind }) => kind === 'Slice')) return false;
  if (node.kind === 'String' && node.parent!.kind === 'ExpressionStatement') return false;
  for (let inner: Node = node; !blockOf(inner); inner = inner.parent!) {
    const outer = inner.parent!;
    const isAnnotation =
      ('annotation' in outer && outer.annotation === inner) || ('typeComment' in outer && outer.typeComment === inner);
    if (isAnnotation || /Pattern$|Def$|^TypeAlias$/.test(outer.kind)) return false;
  }
  return true;
}
