import { unknownValueFor } from '../infer/annotations/type-variables.js';
import type { Engine } from '../program/engine.js';
import { rewrite } from '../types/substitute.js';
import { Contains, type Type } from '../types/type.js';

/** The type with `Unknown` for each type variable: what it could be for some choice of them. */
export function erased(engine: Engine, type: Type): Type {
  return rewrite(engine, type, Contains.TypeVar, (leaf) =>
    leaf.kind === 'typeVar' ? unknownValueFor(engine, leaf) : undefined,
  );
}
