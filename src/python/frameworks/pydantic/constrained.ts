/** `constr(min_length=1)` and its like, which Pydantic's users write as annotations. */

import { typeSpelledBy } from '../../infer/annotations/spelling.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import { typeMadeByLibrary } from '../../infer/framework.js';
import { standardInstance } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { argumentAt } from '../../syntax/idioms.js';
import type { Call } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import type { Type } from '../../types/type.js';

const CONSTRAINED: ReadonlyMap<string, string> = new Map([
  ['conint', 'builtins.int'],
  ['confloat', 'builtins.float'],
  ['constr', 'builtins.str'],
  ['conbytes', 'builtins.bytes'],
  ['condecimal', 'decimal.Decimal'],
  ['condate', 'datetime.date'],
  ['conlist', 'builtins.list'],
  ['conset', 'builtins.set'],
  ['confrozenset', 'builtins.frozenset'],
]);

export function constrainedTypeOf(engine: Engine, module: Module, called: Handle, { args }: Call): Type | undefined {
  const cls = CONSTRAINED.get(called.name);
  if (!cls || !/(list|set)$/.test(cls)) return cls === undefined ? undefined : standardInstance(engine, cls);
  const node = argumentAt(args, 0, 'item_type');
  const item =
    node?.kind === 'Call'
      ? typeMadeByLibrary(engine, module, node)
      : node && typeSpelledBy(engine, operandTypeOf(engine, module.frame, node));
  return standardInstance(engine, cls, [item ?? engine.types.unknown]);
}
