/** Putting one expression where another stood, with the parentheses that it then needs. */
import type { ParsedFile } from '../syntax/parse.js';
import type { BinaryOperator, Expression, Node, Span } from '../syntax/tree.js';
import { type Edit, replacement, sourceOf } from './text.js';

// biome-ignore format: a table
const BINARY: Record<BinaryOperator, number> = {
  '|': 8, '^': 9, '&': 10, '<<': 11, '>>': 11, '+': 12, '-': 12, '*': 13, '@': 13, '/': 13, '//': 13, '%': 13, '**': 15,
};
const [LOOSEST, LAMBDA, TIGHTEST] = [0, 2, 17];

export function inPlaceOf(file: ParsedFile, old: Expression, value: Expression): Edit {
  const text = standalone(file, value);
  const isBare = text === sourceOf(file, value);
  const isLoose =
    strengthOf(value) < strengthNeededBy(old) || (value.kind === 'Number' && old.parent?.kind === 'Attribute');
  return replacement(old, isBare && isLoose && !isParenthesized(file, old) ? `(${text})` : text);
}

/** Its text, in parentheses if it could not otherwise follow `x = `. */
export function standalone(file: ParsedFile, value: Expression): string {
  const text = sourceOf(file, value);
  const isBareGenerator = value.kind === 'Comprehension' && !/^[([{]/.test(text);
  return value.kind === 'Walrus' || isBareGenerator || breaksOutsideBrackets(text) ? `(${text})` : text;
}

/** `return(a + b)` has no blank to part a name from its keyword. */
export function spaced(text: string, { start, end }: Span, name: string): string {
  const blankAt = (offset: number): string => (/\w/.test(text[offset] ?? '') ? ' ' : '');
  return blankAt(start - 1) + name + blankAt(end);
}

/** A generator that is a call's only argument has the call's parentheses as its own. */
export function sharesParentheses({ parent, end }: Node): boolean {
  return parent?.kind === 'Argument' && parent.parent?.kind === 'Call' && parent.parent.end === end;
}

/** The node, with the parentheses that are around it alone and are not those of a call. */
export function withParentheses(file: ParsedFile, node: Node): Span {
  const { text } = file;
  const holder = node.parent?.kind === 'Argument' ? node.parent.parent : undefined;
  let span: Span = node;
  for (;;) {
    const opening = /\(\s*$/.exec(text.slice(Math.max(span.start - 200, 0), span.start))?.[0];
    const closing = /^\s*\)/.exec(text.slice(span.end, span.end + 200))?.[0];
    if (!opening || !closing) return { start: span.start, end: span.end };
    const wider = { start: span.start - opening.length, end: span.end + closing.length };
    const isOfHolder = holder && (holder.kind === 'ClassDef' || wider.end === holder.end);
    if (isOfHolder) return { start: span.start, end: span.end };
    span = wider;
  }
}

function isParenthesized(file: ParsedFile, node: Node): boolean {
  return withParentheses(file, node).start < node.start;
}

function breaksOutsideBrackets(text: string): boolean {
  let depth = 0;
  for (const [token] of text.matchAll(/("""|'''|"|')(?:\\[\s\S]|[\s\S])*?\1|#.*|\\\r?\n|[()[\]{}\r\n]/g)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    else if (depth === 0 && /^[\r\n]/.test(token)) return true;
  }
  return false;
}

function strengthOf(node: Expression): number {
  switch (node.kind) {
    case 'Yield':
    case 'YieldFrom':
      return LOOSEST;
    case 'Tuple':
      return node.parenthesized ? TIGHTEST : LOOSEST + 1;
    case 'Lambda':
      return LAMBDA;
    case 'Conditional':
      return 3;
    case 'Logical':
      return node.operator === 'or' ? 4 : 5;
    case 'Unary':
      return node.operator === 'not' ? 6 : 14;
    case 'Compare':
      return 7;
    case 'Binary':
      return BINARY[node.operator];
    case 'Await':
      return 16;
    default:
      return TIGHTEST;
  }
}

function strengthNeededBy(node: Expression): number {
  const parent = node.parent!;
  switch (parent.kind) {
    case 'Assign':
    case 'AugmentedAssign':
    case 'ExpressionStatement':
      return LOOSEST;
    case 'Return':
      return LOOSEST + 1;
    case 'Attribute':
    case 'Call':
    case 'Await':
      return TIGHTEST;
    case 'Subscript':
      return parent.value === node ? TIGHTEST : LAMBDA;
    case 'Binary':
      return strengthOf(parent) + Number((parent.right === node) !== (parent.operator === '**'));
    case 'Unary':
      return strengthOf(parent);
    case 'Logical':
    case 'Compare':
    case 'Conditional':
      return strengthOf(parent) + 1;
    case 'Starred':
    case 'FormattedString':
      return BINARY['|'];
    case 'DictEntry':
      return parent.key ? LAMBDA + 1 : BINARY['|'];
    case 'ForClause':
    case 'Slice':
      return 4;
    default:
      return LAMBDA;
  }
}

/** `f"{size=}"` */
export function isEchoed(file: ParsedFile, node: Node): boolean {
  let field = node;
  while (field.parent && field.parent.kind !== 'FormattedString') field = field.parent;
  return field.parent !== undefined && /^[\s)]*=/.test(sourceOf(file, { start: field.end, end: field.parent.end }));
}
