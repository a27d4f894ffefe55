/** The way into observation, for `inspect/`. */

import { computedTypeOf, isTypeExpression } from '../infer/answers.js';
import { isExpression } from '../infer/roots.js';
import type { Engine } from '../program/engine.js';
import { withoutNotices } from '../program/marks.js';
import type { Module } from '../program/module.js';
import type { Node } from '../syntax/tree.js';
import { canonicalOf } from '../types/canonical.js';
import type { FunctionType } from '../types/type.js';
import { Contains, type Type } from '../types/type.js';
import { observeAttribute } from './attributes.js';
import { type Clue, clueFrom } from './evidence.js';
import { observe } from './expressions.js';
import { wholeOf } from './mentions.js';
import { isOpen, isTelling, merge } from './merge.js';
import { observeParameter } from './parameters.js';
import { type Reason, reasonsFor } from './reasons.js';
import { isTarget } from './references.js';
import { observeResult } from './returns.js';
import { createView, kept, type View } from './rounds.js';
import { observeAssigned, observeDefinition } from './variables.js';

export type { Reason };

/** What was found of a node, even if that is nothing new. Undefined where the plain type leaves nothing to look for. */
export function observationOf(engine: Engine, module: Module, node: Node): Clue | undefined {
  const plain = computedTypeOf(engine, module, node);
  if (
    !plain ||
    !isWanting(plain) ||
    module.isLibrary ||
    module.isStub ||
    module.isVeiled ||
    isTypeExpression(engine, module, node)
  )
    return undefined;
  const subject = wholeOf(node);
  return kept(engine, 'observations', subject, () =>
    unrecorded(engine, (view) =>
      clueFrom(view, 'assignment', { module, node: subject }, () => observeNode(view, module, subject)),
    ),
  );
}

/** The chain of evidence behind an observation; or if it found nothing, the way to where the type was lost. */
export function reasonsOf(engine: Engine, observation: Clue): Reason[] {
  return unrecorded(engine, () => reasonsFor(engine, observation));
}

/** What a function that does not say so is seen to return. */
export function observedResultOf(engine: Engine, fn: FunctionType): Type {
  return unrecorded(engine, (view) => observeResult(view, fn));
}

/** Whether an observed type says more than the plain one. */
export function addsTo(engine: Engine, plain: Type, observed: Type): boolean {
  const shapeOf = (type: Type): Type => canonicalOf(engine, merge(engine, [type]));
  return isTelling(observed) && shapeOf(observed) !== shapeOf(plain);
}

/** No result of a check may come to rest on evidence, and a limit that evidence meets is no news. */
function unrecorded<T>(engine: Engine, work: (view: View) => T): T {
  return engine.graph.reading(engine.graph.nobody, () => withoutNotices(engine, () => work(createView(engine))));
}

/** `None` and `Never` are wanting too: they are what is left of an attribute that only outsiders fill. */
function isWanting(plain: Type): boolean {
  return (
    plain.kind !== 'any' && isOpen(plain) && (!(plain.flags & Contains.Any) || (plain.flags & Contains.Unknown) !== 0)
  );
}

function observeNode(view: View, module: Module, node: Node): Type {
  const { parent } = node;
  if (node.kind === 'Identifier') {
    if (parent?.kind === 'Parameter') return observeParameter(view, module, parent);
    if (parent?.kind === 'ImportAlias') return observeDefinition(view, module, parent);
    return parent?.kind === 'Argument' ? observe(view, module, parent.value) : view.engine.types.unknown;
  }
  if (!isExpression(node)) return view.engine.types.unknown;
  if (!isTarget(node)) return observe(view, module, node);
  if (node.kind === 'Name') return observeDefinition(view, module, node);
  const assigned = observeAssigned(view, module, node);
  return node.kind === 'Attribute' && isOpen(assigned)
    ? merge(view.engine, [assigned, observeAttribute(view, module, node)])
    : assigned;
}
