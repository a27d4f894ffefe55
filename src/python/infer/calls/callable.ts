/** Seeing any value as the function that calling it amounts to. */

import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { noteLimit } from '../../program/marks.js';
import { gradualCallable } from '../../types/construct.js';
import { isFunctionLike, isGradual, isInstanceOf } from '../../types/predicates.js';
import type { FunctionType, OverloadedType, Type } from '../../types/type.js';
import { upperBoundOf } from '../annotations/type-variables.js';
import { readSpecialMember } from '../classes/access.js';
import { constructorAsCallable } from './constructor-signatures.js';

export function callableOf(engine: Engine, type: Type): FunctionType | OverloadedType | undefined {
  let current: Type | undefined = type;
  for (let i = 0; current && i < Limit.callChain; i++) {
    if (isFunctionLike(current)) return current;
    if (current.kind === 'class') return constructorAsCallable(engine, current);
    if (isGradual(current)) return gradualCallable(engine, current, current);
    current = delegateOf(engine, current);
  }
  return current && gradualCallable(engine, endOfChain(engine), engine.types.unknown);
}

/** What stands for the rest of a chain of `__call__` that is too long to follow. */
export function endOfChain(engine: Engine): Type {
  noteLimit(engine, 'callChain');
  return engine.types.unknown;
}

/** What is called in the place of a value that is neither a function nor a class. */
export function delegateOf(engine: Engine, type: Type): Type | undefined {
  if (type.kind === 'typeVar') {
    const bound = upperBoundOf(engine, type);
    // Read from the variable itself, a `__call__` that returns `Self` returns the variable.
    return (bound.kind === 'instance' && readSpecialMember(engine, type, '__call__')) || bound;
  }
  if (type.kind !== 'instance') return undefined;
  if (type.carries && isInstanceOf(type, 'functools.partial')) return type.carries;
  return readSpecialMember(engine, type, '__call__');
}
