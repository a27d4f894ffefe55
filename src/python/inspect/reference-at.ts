/** The name at a place in the text, and the part that it plays there. */

import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { ParsedFile } from '../syntax/parse.js';
import type { Call, Expression, Node, Span } from '../syntax/tree.js';
import { typedNodeAt } from './node-at.js';
import type { Reference } from './referents/lookup.js';
import type { MadeUse } from './referents/made.js';
import { madeUsesIn } from './referents/made.js';
import { holderNamedBy } from './referents/spelled.js';

export interface ProjectModule {
  readonly engine: Engine;
  readonly module: Module;
}

/** The name or the string at a cursor. Inside a quoted annotation, the name there. */
export function referenceAt({ engine, module }: ProjectModule, offset: number): Reference | undefined {
  const node = typedNodeAt(engine, module, offset);
  if (node?.kind === 'String') return node;
  return (node?.kind === 'Name' || node?.kind === 'Identifier') && node.name ? node : undefined;
}

/** Where a framework reads several names in one, the one at a cursor. An attribute has only one. */
export function madePartAt(file: ProjectModule, offset: number): MadeUse | undefined {
  const node = referenceAt(file, offset);
  if (!node || node.kind === 'Name') return undefined;
  const parts = madeUsesIn(file.engine, file.module, node).filter(({ name }) => name !== nameOf(node));
  return parts.find(({ span }) => node.parent?.kind === 'Attribute' || (span.start <= offset && offset <= span.end));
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

/** The value of which a name or a string names an attribute. */
export function receiverOf(name: Reference): Expression | undefined {
  if (name.kind === 'String') return holderNamedBy(name);
  return name.kind === 'Identifier' && name.parent?.kind === 'Attribute' ? name.parent.value : undefined;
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

/** The call, or the class, to which a name is given as a keyword. */
export function holderOfKeyword(name: Node): Node | undefined {
  return name.kind === 'Identifier' && name.parent?.kind === 'Argument' ? name.parent.parent : undefined;
}
