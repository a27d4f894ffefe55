import type { Engine } from '../../program/engine.js';
import type { Type } from '../../types/type.js';
import { relate } from './assignable.js';
import { createRelation } from './relation.js';

/** Why `source` is not assignable to `target`, as one clause, where there is more to say than that they differ. */
export function explainMismatch(engine: Engine, source: Type, target: Type): string | undefined {
  const relation = createRelation(engine);
  relation.explains = true;
  return relate(relation, source, target) ? undefined : relation.cause?.();
}
