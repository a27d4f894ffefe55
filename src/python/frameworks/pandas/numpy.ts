/** NumPy hands a series or a frame back to pandas, though its stubs promise an array. */

import type { Declaration } from '../../binding/scope.js';
import { computedTypeOf } from '../../infer/answers.js';
import { nominalInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { findMember } from '../../infer/classes/members.js';
import type { Framework } from '../../infer/framework.js';
import { accessAt } from '../../infer/framework.js';
import { declarationCalled } from '../../infer/synthesis/factories.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import type { Attribute } from '../../syntax/tree.js';
import { isGradual } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { handleNamed, isFrom } from '../library.js';

/** Each calls its argument's method of that name. */
const DELEGATING =
  /^(a?round|clip|cum(sum|prod)|transpose|squeeze|repeat|take|argsort|sum|prod|mean|std|var|a?min|a?max|all|any)$/;

export const NUMPY: Framework = {
  packages: ['numpy'],
  excuses(engine, module, rule, node) {
    const access = accessAt(rule, node);
    return access !== undefined && isSeriesGivenAsArrayLike(engine, module, access);
  },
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

/** A function that gives back the kind that it was given is often annotated with `ArrayLike`. */
function isSeriesGivenAsArrayLike(engine: Engine, module: Module, { value, member }: Attribute): boolean {
  const receiver = computedTypeOf(engine, module, value);
  const isOfArrays = (each: Type): boolean =>
    each.kind === 'instance' && each.of.name === '_SupportsArray' && isFrom(each.of, 'numpy');
  if (receiver?.kind !== 'union' || !receiver.args.some(isOfArrays)) return false;
  const declarations = value.kind === 'Name' ? module.bound.lookUpFrom(value, value.name)?.declarations : undefined;
  const isResult = value.kind === 'Call' || declarations?.every(isUnannotated);
  const has = (cls: string): boolean => {
    const named = handleNamed(engine, cls);
    return named !== undefined && findMember(engine, named, member.name) !== undefined;
  };
  return isResult === true && has('pandas.Series') && !has('numpy.ndarray');
}

function isOfPandas(engine: Engine, type: Type): boolean {
  const cls = type.kind === 'class' ? undefined : nominalInstanceOf(engine, type)?.of;
  return cls !== undefined && headerOf(engine, cls).mro.some(({ of }) => isFrom(of, 'pandas'));
}

function isUnannotated(declaration: Declaration): boolean {
  if (declaration.node.kind === 'Parameter') return !declaration.node.annotation;
  return declaration.kind === 'variable' && !declaration.annotation;
}
