/** Finds expressions by quoting them, for a caller who cannot count columns. */
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { Span } from '../syntax/tree.js';
import { isTyped, type TypedNode, typedNodeUnder } from './node-at.js';

const WORDS = /\p{ID_Continue}+/gu;
const WORD_CHARACTER = /\p{ID_Continue}/u;

/** Where a file has the tokens of `quote`, however they are spaced, and never as part of a longer word. */
export function spansQuoting({ text }: ParsedFile, quote: string): Span[] {
  const tokens = quote.match(/\p{ID_Continue}+|\S/gu) ?? [];
  const [first] = tokens;
  const spans: Span[] = [];
  for (let start = first ? text.indexOf(first) : -1; start >= 0; start = text.indexOf(first!, start + 1)) {
    const end = endOfTokens(text, start, tokens);
    if (end !== undefined) spans.push({ start, end });
  }
  return spans;
}

/**
 * The expression that a span is, or ends: `b.c` stands for all of `a.b.c`. For any other span, such as `x = f(`, the
 * names in it.
 */
export function nodesQuotedBy(engine: Engine, module: Module, span: Span): TypedNode[] {
  let node: TypedNode['parent'] = typedNodeUnder(engine, module, span.end - 1);
  while (node && node.start > span.start && node.end <= span.end) node = node.parent;
  const isWhole = node?.start === span.start || (node !== undefined && CHAINS.has(node.kind));
  return node && isWhole && node.end === span.end && isTyped(node) ? [node] : namesWithin(engine, module, span);
}

/** In source order. Keywords, comments and the words of strings are none. */
export function namesWithin(engine: Engine, module: Module, { start, end }: Span): TypedNode[] {
  return [...module.file.text.slice(start, end).matchAll(WORDS)].flatMap(({ index }) => {
    const node = typedNodeUnder(engine, module, start + index);
    return (node?.kind === 'Name' || node?.kind === 'Identifier') && node.start === start + index ? node : [];
  });
}

const CHAINS: ReadonlySet<string> = new Set(['Attribute', 'Call', 'Subscript']);

function endOfTokens(text: string, start: number, tokens: readonly string[]): number | undefined {
  const isWordAt = (offset: number): boolean => WORD_CHARACTER.test(text[offset] ?? '');
  let at = start;
  for (const token of tokens) {
    while (/\s/.test(text[at] ?? '')) at++;
    const isInsideWord = isWordAt(at) && (isWordAt(at - 1) || isWordAt(at + token.length));
    if (isInsideWord || !text.startsWith(token, at)) return undefined;
    at += token.length;
  }
  return at;
}
