/** An expression on lines of its own is reported with its parentheses, since `# type: ignore` stands after the first. */

import { isExpression } from '../infer/roots.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { Call, ClassDef, Node, Span } from '../syntax/tree.js';

const CLOSING = /(?:\s|#.*[\r\n])*\)/y;
/** A line up to the parenthesis with which its code ends. */
const OPENING = /^(?:[^#'"]|'[^']*'|"[^"]*")*?\((?=\s*(?:#|$))/;

export function withParentheses({ text, lines }: ParsedFile, span: Span): Span {
  if (!('kind' in span) || !isExpression(span as Node) || isSoleArgument(span as Node)) return span;
  let line = lines.lineAt(span.start);
  if (text.slice(lines.startOf(line), span.start).trim()) return span;
  CLOSING.lastIndex = span.end;
  if (!CLOSING.test(text)) return span;

  const textOf = (index: number): string => text.slice(lines.startOf(index), lines.endOf(index));
  do line--;
  while (line > 0 && /^\s*(?:#|$)/.test(textOf(line)));
  const opening = line < 0 ? undefined : OPENING.exec(textOf(line));
  return opening ? { start: lines.startOf(line) + opening[0].length - 1, end: CLOSING.lastIndex } : span;
}

/** The parentheses around it are those of the call. */
function isSoleArgument({ parent }: Node): boolean {
  return parent?.kind === 'Argument' && !parent.name && (parent.parent as Call | ClassDef).args.length === 1;
}
