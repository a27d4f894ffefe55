/** NumPy hands a series or a frame back to pandas, though its stubs promise an array. */

import { nominalInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import type { Framework } from '../../infer/framework.js';
import { declarationCalled } from '../../infer/synthesis/factories.js';
import type { Engine } from '../../program/engine.js';
import { isGradual } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { isFrom } from '../library.js';

/** Each calls its argument's method of that name. */
const DELEGATING =
  /^(a?round|clip|cum(sum|prod)|transpose|squeeze|repeat|take|argsort|sum|prod|mean|std|var|a?min|a?max|all|any)$/;

export const NUMPY: Framework = {
  packages: ['numpy'],
  result({ engine, frame: { module } }, { callee, argumentTypes }) {
    const isUniversal =
      callee.kind === 'instance' && headerOf(engine, callee.of).mro.some(({ of }) => of.name === 'ufunc');
    const called = isUniversal ? undefined : declarationCalled(callee);
    if (!isUniversal && (!called || called.parent || !DELEGATING.test(called.name))) return undefined;
    const given = (isUniversal ? argumentTypes : argumentTypes.slice(0, 1)).flatMap(membersOf);
    // Much that pandas gives is unknown.
    const mayBeOfPandas = (type: Type): boolean =>
      isGradual(type)
        ? ['pd', 'pandas', 'Series', 'DataFrame'].some((name) => module.bound.moduleScope.symbols.has(name))
        : isOfPandas(engine, type);
    return given.some(mayBeOfPandas) ? engine.types.unknown : undefined;
  },
};

function isOfPandas(engine: Engine, type: Type): boolean {
  const cls = type.kind === 'class' ? undefined : nominalInstanceOf(engine, type)?.of;
  return cls !== undefined && headerOf(engine, cls).mro.some(({ of }) => isFrom(of, 'pandas'));
}
