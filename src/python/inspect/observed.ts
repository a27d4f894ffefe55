/** Observed types: what the project's own uses suggest where the plain type has a gap. See docs/inference.md. */

import { computedTypeOf, returnTypeOf } from '../infer/answers.js';
import { addsTo, observationOf, observedResultOf, type Reason, reasonsOf } from '../observe/answers.js';
import type { Engine } from '../program/engine.js';
import { moduleOf, nodeOf } from '../program/handles.js';
import type { Module } from '../program/module.js';
import { distinct, type Referent } from '../program/referent.js';
import type { Node, Span } from '../syntax/tree.js';
import { functionOf } from '../types/construct.js';
import { isFunctionLike } from '../types/predicates.js';
import type { FunctionType, Type } from '../types/type.js';
import { Contains } from '../types/type.js';
import { sameElements } from '../types/type-table.js';
import { membersOf, unionOf } from '../types/union.js';
import type { EvidenceData } from './data.js';
import { expressionOf } from './reference-at.js';
import { type Reference, referentsOf, referentsOfMember } from './referents/lookup.js';

export type { Reason };

/** Undefined unless the evidence says more than the plain type does. */
export function observedTypeOf(engine: Engine, module: Module, node: Node): Type | undefined {
  const observed = observationOf(engine, module, node)?.type;
  return observed && addsTo(engine, computedTypeOf(engine, module, node)!, observed) ? observed : undefined;
}

/** The observed type if there is one, and else the plain one. */
export function likelyTypeOf(engine: Engine, module: Module, node: Node): Type | undefined {
  return observedTypeOf(engine, module, node) ?? computedTypeOf(engine, module, node);
}

/** Whether an observed type rests on how the value is used, and not only on values that are seen to reach it. */
export function isGuessed(engine: Engine, module: Module, node: Node): boolean {
  return observationOf(engine, module, node)?.isGuess ?? false;
}

export function observedReturnOf(engine: Engine, fn: FunctionType): Type | undefined {
  const observed = fn.of.returnType ? undefined : observedResultOf(engine, fn);
  return observed && addsTo(engine, returnTypeOf(engine, fn), observed) ? observed : undefined;
}

/** The evidence for a node's observed type, or for `Unknown` where the type was lost. None for a type that is simply known. */
export function reasonsAbout(engine: Engine, module: Module, node: Node): Reason[] {
  const observation = observationOf(engine, module, node);
  const isExplained = observation && (observation.type.kind === 'unknown' || observedTypeOf(engine, module, node));
  return isExplained ? reasonsOf(engine, observation) : [];
}

/** What the `save` of `store.save` refers to on the observed type of `store`. */
export function observedReferentsOf(engine: Engine, module: Module, node: Reference): Referent[] {
  const attribute = expressionOf(node);
  const receiver = attribute.kind === 'Attribute' ? observedTypeOf(engine, module, attribute.value) : undefined;
  return receiver && attribute.kind === 'Attribute' ? referentsOfMember(engine, receiver, attribute.member.name) : [];
}

/** For navigation: what a name refers to, with what it is observed to. */
export function likelyReferentsOf(engine: Engine, module: Module, node: Reference): Referent[] {
  return distinct([...referentsOf(engine, module, node), ...observedReferentsOf(engine, module, node)]);
}

/** A function of the project's with what its parameters and its result are observed to be. */
export function observedSignatureOf(engine: Engine, fn: FunctionType): FunctionType | undefined {
  const { declaration } = fn.of;
  const node = declaration && !declaration.module.isLibrary ? nodeOf(engine, declaration) : undefined;
  if (node?.kind !== 'FunctionDef') return undefined;
  const parameters = fn.of.parameters.map((parameter) => {
    const isSingle = !parameter.isDeclared && parameter.form !== 'variadic' && parameter.form !== 'keywords';
    const written = isSingle ? node.parameters.find(({ name }) => name.name === parameter.name) : undefined;
    const type = written && observedTypeOf(engine, moduleOf(declaration!), written.name);
    return type ? { ...parameter, type, isDeclared: true } : parameter;
  });
  const returnType = observedReturnOf(engine, fn);
  if (!returnType && sameElements(parameters, fn.of.parameters)) return undefined;
  return functionOf(engine, { ...fn.of, parameters, returnType: returnType ?? returnTypeOf(engine, fn) });
}

/** For a client that cannot mark a guess: with `Unknown` beside it, the type is true whatever the value is. */
export function hedgedTypeOf(engine: Engine, module: Module, node: Node): Type | undefined {
  const plain = computedTypeOf(engine, module, node);
  const observed =
    plain && plain.flags & Contains.Unknown && !membersOf(plain).every(isFunctionLike)
      ? observedTypeOf(engine, module, node)
      : undefined;
  return observed ? unionOf(engine, [observed, engine.types.unknown]) : plain;
}

export function describeEvidence<Place>(
  engine: Engine,
  module: Module,
  node: Node,
  locate: (module: Module, span: Span) => Place,
): EvidenceData<Place>[] {
  return reasonsAbout(engine, module, node).map(({ kind, depth, text, module, span }) => ({
    kind,
    depth,
    text,
    location: locate(module, span),
  }));
}
