/** `Factory` is a class, which the stubs declare as a function so that `Factory(list)` may stand for a list. */

import { objectType } from '../../infer/standard.js';
import type { MemberMaker, MemberMakers } from '../../infer/synthesis/methods.js';
import { method } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { classObject } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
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
  return new Map([
    ['__new__', () => method(engine, cls, '__new__', ...shapes)],
    ...['factory', 'takes_self'].map((name): [string, MemberMaker] => [
      name,
      () => attribute(engine, cls, name, unknown),
    ]),
  ]);
}
