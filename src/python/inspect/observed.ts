/** Observed types: what the project's own uses suggest where the plain type has a gap. See docs/inference.md. */

import { computedTypeOf } from '../infer/answers.js';
import { addsTo, observationOf } from '../observe/answers.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Node } from '../syntax/tree.js';
import type { Type } from '../types/type.js';

/** Undefined unless the evidence says more than the plain type does. */
export function observedTypeOf(engine: Engine, module: Module, node: Node): Type | undefined {
  const observed = observationOf(engine, module, node)?.type;
  return observed && addsTo(engine, computedTypeOf(engine, module, node)!, observed) ? observed : undefined;
}

/** The observed type if there is one, and else the plain one. */
export function likelyTypeOf(engine: Engine, module: Module, node: Node): Type | undefined {
  return observedTypeOf(engine, module, node) ?? computedTypeOf(engine, module, node);
}
