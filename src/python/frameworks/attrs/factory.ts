/** `Factory` is a class, which the stubs declare as a function so that `Factory(list)` may stand for a list. */

import { boolType, objectType } from '../../infer/standard.js';
import type { MemberMaker, MemberMakers } from '../../infer/synthesis/methods.js';
import { method } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { classObject, gradualCallable } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { parameter } from '../../types/signature.js';
import type { OverloadedType, Type } from '../../types/type.js';
import { attribute, madeInstance, makingOf } from '../making.js';

const FACTORY = { maker: 'attr', kind: 'factory' };

export function factoryClass(engine: Engine, declared: OverloadedType): Type {
  return classObject(
    engine,
    madeInstance(engine, 'Factory', [objectType(engine)], FACTORY, [['new', declared]]),
    'exact',
  );
}

export function factoryMembers(engine: Engine, cls: Handle): MemberMakers {
  const { unknown } = engine.types;
  const shapes = (makingOf(cls)!.parts.get('new') as OverloadedType).args.map(({ of }) => ({
    parameters: of.parameters,
    typeParameters: of.typeParameters,
    returnType: of.returnType ?? unknown,
  }));
  // The stubs take only a literal `True` or `False`.
  const undecided = {
    parameters: [
      parameter('standard', 'factory', gradualCallable(engine, unknown, unknown)),
      parameter('standard', 'takes_self', boolType(engine)),
    ],
    returnType: unknown,
  };
  return new Map([
    ['__new__', () => method(engine, cls, '__new__', ...shapes, undecided)],
    ...['factory', 'takes_self'].map((name): [string, MemberMaker] => [
      name,
      () => attribute(engine, cls, name, unknown),
    ]),
  ]);
}
