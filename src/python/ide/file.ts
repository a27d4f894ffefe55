/** What the editor's features work on, and the plain data that several of them return. */

import { typedNodeAt } from '../inspect/node-at.js';
import type { Reference } from '../inspect/referents/lookup.js';
import { nameNodeOf, type Referent } from '../inspect/referents/referent.js';
import type { ImportResolver } from '../modules/import-resolver.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { Call, Node, Span } from '../syntax/tree.js';

/** A module within its project. */
export interface File {
  readonly engine: Engine;
  readonly module: Module;
  readonly finder: ImportResolver;
}

export interface Location {
  readonly module: Module;
  /** The name. */
  readonly span: Span;
  /** The whole definition. */
  readonly extent: Span;
}

export interface Edit extends Span {
  readonly text: string;
}

const TOP: Span = { start: 0, end: 0 };

/** The name or the string at a cursor. Inside a quoted annotation, the name there. */
export function referenceAt({ engine, module }: File, offset: number): Reference | undefined {
  const node = typedNodeAt(engine, module, offset);
  if (node?.kind === 'String') return node;
  return (node?.kind === 'Name' || node?.kind === 'Identifier') && node.name ? node : undefined;
}

export function nameOf(node: Reference): string {
  return node.kind === 'String' ? node.value : node.name;
}

/** Of a string, the part between its quotes. */
export function spanOfName({ text }: ParsedFile, node: Reference): Span {
  const { start, end } = node;
  if (node.kind !== 'String') return { start, end };
  const index = text.slice(start, end).lastIndexOf(node.value);
  return index < 0 ? { start, end } : { start: start + index, end: start + index + node.value.length };
}

/** For the `b` of `a.b`, the whole of it. */
export function expressionOf(name: Node): Node {
  return name.kind === 'Identifier' && name.parent?.kind === 'Attribute' ? name.parent : name;
}

/** The call of which a name is the callee. */
export function callOf(name: Node): Call | undefined {
  const callee = expressionOf(name);
  return callee.parent?.kind === 'Call' && callee.parent.callee === callee ? callee.parent : undefined;
}

/** Whether a name is a decorator, or is called to make one. */
export function isDecorator(name: Node): boolean {
  const node = callOf(name) ?? expressionOf(name);
  const { parent } = node;
  return parent !== undefined && 'decorators' in parent && parent.decorators.some((decorator) => decorator === node);
}

/** Undefined for what has no file, as a namespace package has none. */
export function locationOf(referent: Referent): Location | undefined {
  const { module } = referent;
  if (referent.kind === 'declaration')
    return { module, span: nameNodeOf(referent.declaration), extent: referent.declaration.node };
  const { form } = module.location;
  return form === 'source' || form === 'stub' ? { module, span: TOP, extent: TOP } : undefined;
}

export function insertion(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** The line break that new lines should have. */
export function lineBreakOf({ text }: ParsedFile): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** The blanks that open the line on which an offset lies. */
export function indentationAt({ lines }: ParsedFile, offset: number): string {
  return /^[ \t]*/.exec(lines.textOf(lines.lineAt(offset)))![0];
}
