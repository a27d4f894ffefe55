/** The computed, declared or expected type at a cursor or in a range. */
import { computedTypeOf, declaredTypeOf, expectedTypeOf, isTypeExpression } from '../infer/answers.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Span } from '../syntax/tree.js';
import type { Type } from '../types/type.js';
import { emptySlotAt, expectedTypeOfSlot } from './empty-slot.js';
import { type TypedNode, typedNodeAt, typedNodeIn } from './node-at.js';

export type Question = 'computed' | 'declared' | 'expected';

/** An empty span is a cursor. Unlike TSP, it never answers another question when the one asked has no answer. */
export function typeAskedAt(engine: Engine, module: Module, span: Span, question: Question): Type | undefined {
  const isCursor = span.start === span.end;
  const slot = question === 'expected' && isCursor && emptySlotAt(module, span.start);
  if (slot) return expectedTypeOfSlot(engine, module, slot);

  const node = nodeAskedAt(engine, module, span);
  if (!node) return undefined;
  if (question === 'expected') return expectedTypeOf(engine, module, withReceiver(node));
  const isComputed = question === 'computed' || isTypeExpression(engine, module, node);
  return (isComputed ? computedTypeOf : declaredTypeOf)(engine, module, node);
}

/** The text that all three answers are about. An argument that is not written yet has none. */
export function subjectAskedAt(engine: Engine, module: Module, span: Span): Span | undefined {
  if (span.start === span.end && emptySlotAt(module, span.start)) return undefined;
  const node = nodeAskedAt(engine, module, span);
  return node && withReceiver(node);
}

export function nodeAskedAt(engine: Engine, module: Module, span: Span): TypedNode | undefined {
  return span.start === span.end ? typedNodeAt(engine, module, span.start) : typedNodeIn(engine, module, span);
}

/** `b` in `a.b` stands for the whole of it. */
function withReceiver(node: TypedNode): TypedNode {
  return node.kind === 'Identifier' && node.parent?.kind === 'Attribute' ? node.parent : node;
}
