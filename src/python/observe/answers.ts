/** The way into observation, for `inspect/`. */

import { computedTypeOf, isTypeExpression } from '../infer/answers.js';
import { isExpression } from '../infer/roots.js';
import type { Engine } from '../program/engine.js';
import { handleOfNode } from '../program/handles.js';
import { Limit } from '../program/limits.js';
import { withoutNotices } from '../program/marks.js';
import type { Module } from '../program/module.js';
import { classOfMethod } from '../syntax/enclosing.js';
import { isStoredTo } from '../syntax/idioms.js';
import type { FunctionDef, Node } from '../syntax/tree.js';
import { canonicalOf } from '../types/canonical.js';
import type { FunctionType } from '../types/type.js';
import { Contains, type Type } from '../types/type.js';
import { observeAttribute, observeMember } from './attributes.js';
import { type Clue, clueFrom, type Site } from './evidence.js';
import { observe } from './expressions.js';
import { wholeOf } from './mentions.js';
import { isOpen, isTelling, merge } from './merge.js';
import { observeParameter } from './parameters.js';
import { type Reason, reasonsFor } from './reasons.js';
import { observeResult, overridesOf } from './returns.js';
import { createView, kept, outcomeOf, type View } from './rounds.js';
import { observeAssigned, observeDefinition } from './variables.js';

export { descendantsOf } from './families.js';
export { commonestBaseOf, lineageOf } from './merge.js';
export { readsOf } from './references.js';
export type { Clue, Reason };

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

/** The clues that an observation was made from directly, such as each argument that a parameter is passed. */
export function cluesOf(engine: Engine, { basis }: Clue): Clue[] {
  return unrecorded(engine, () => basis.flatMap((slot) => outcomeOf(engine, slot).clues));
}

/** Whether values of unknown type are seen to arrive too, somewhere on the way. What was found is then a mere sample. */
export function isSample(engine: Engine, observation: Clue): boolean {
  const slots = new Set(observation.basis);
  return unrecorded(engine, () => {
    for (const slot of slots) {
      for (const { kind, type, basis } of outcomeOf(engine, slot).clues) {
        if (type.kind === 'unknown' || (kind === 'item' && type.args.some((each) => each.kind === 'unknown')))
          return true;
        if (slots.size < Limit.callers) for (const each of basis) slots.add(each);
      }
    }
    return false;
  });
}

/** The project's methods that may be called in place of this one. */
export function overridingMethodsOf(engine: Engine, module: Module, node: FunctionDef): Site<FunctionDef>[] {
  const owner = classOfMethod(node);
  return owner ? unrecorded(engine, () => overridesOf(engine, module, node, handleOfNode(module, owner))) : [];
}

/** All that is seen to be stored in a member, by its class, by subclasses and by outsiders. */
export function observationOfMember(engine: Engine, site: Site, receiver: Type, name: string): Clue {
  return unrecorded(engine, (view) =>
    clueFrom(view, 'store', site, () => observeMember(view, site.module, receiver, name)),
  );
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
  if (!isStoredTo(node)) return observe(view, module, node);
  if (node.kind === 'Name') return observeDefinition(view, module, node);
  const assigned = observeAssigned(view, module, node);
  return node.kind === 'Attribute' && isOpen(assigned)
    ? merge(view.engine, [assigned, observeAttribute(view, module, node)])
    : assigned;
}
