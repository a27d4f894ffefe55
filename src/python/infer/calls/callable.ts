/** Seeing any value as the function that calling it amounts to. */

import type { Engine } from '../../program/engine.js';
import { gradualCallable } from '../../types/construct.js';
import { isFunctionLike, isGradual, isInstanceOf } from '../../types/predicates.js';
import type { FunctionType, OverloadedType, Type } from '../../types/type.js';
import { upperBoundOf } from '../annotations/type-variables.js';
import { readSpecialMember } from '../classes/access.js';
import { constructorAsCallable } from './constructor-signatures.js';
import { CallLimit } from './limits.js';

export function callableOf(engine: Engine, type: Type): FunctionType | OverloadedType | undefined {
  let current: Type | undefined = type;
  for (let i = 0; current && i < CallLimit.callChain; i++) {
    if (isFunctionLike(current)) return current;
    if (current.kind === 'class') return constructorAsCallable(engine, current);
    if (isGradual(current)) return gradualCallable(engine, current, current);
    current = delegateOf(engine, current);
  }
  return undefined;
}

/** What is called in the place of a value that is neither a function nor a class. */
export function delegateOf(engine: Engine, type: Type): Type | undefined {
  if (type.kind === 'typeVar') return upperBoundOf(engine, type);
  if (type.kind !== 'instance') return undefined;
  if (type.carries && isInstanceOf(type, 'functools.partial')) return type.carries;
  return readSpecialMember(engine, type, '__call__');
}
