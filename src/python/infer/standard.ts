/** The classes of the standard library that the language itself uses. Naming one parses nothing. */

import { type Engine, standardModule } from '../program/engine.js';
import { topLevelHandle } from '../program/handles.js';
import { instanceOf, literalOf, repeated } from '../types/construct.js';
import type { Handle } from '../types/handle.js';
import type { InstanceType, Type } from '../types/type.js';

/** `fullName` is by the stub that declares the class: `typing.Sequence`, `types.NoneType`. */
export function standardClass(engine: Engine, fullName: string): Handle {
  let handle = engine.standardHandles.get(fullName);
  if (!handle) {
    const dot = fullName.lastIndexOf('.');
    handle = topLevelHandle(standardModule(engine, fullName.slice(0, dot)), fullName.slice(dot + 1));
    engine.standardHandles.set(fullName, handle);
  }
  return handle;
}

export function standardInstance(engine: Engine, fullName: string, args?: readonly Type[]): InstanceType {
  return instanceOf(engine, standardClass(engine, fullName), args);
}

export function noneType(engine: Engine): InstanceType {
  return standardInstance(engine, 'types.NoneType');
}

export function objectType(engine: Engine): InstanceType {
  return standardInstance(engine, 'builtins.object');
}

export function boolType(engine: Engine): InstanceType {
  return standardInstance(engine, 'builtins.bool');
}

export function intType(engine: Engine): InstanceType {
  return standardInstance(engine, 'builtins.int');
}

export function strType(engine: Engine): InstanceType {
  return standardInstance(engine, 'builtins.str');
}

export function booleanLiteral(engine: Engine, value: boolean): InstanceType {
  return literalOf(engine, standardClass(engine, 'builtins.bool'), value);
}

export function integerLiteral(engine: Engine, value: number | bigint): InstanceType {
  const isSafe = Number.isSafeInteger(Number(value));
  // Adding zero turns -0 into 0.
  return literalOf(engine, standardClass(engine, 'builtins.int'), isSafe ? Number(value) + 0 : value);
}

export function stringLiteral(engine: Engine, value: string): InstanceType {
  return literalOf(engine, standardClass(engine, 'builtins.str'), value);
}

export function bytesLiteral(engine: Engine, value: string): InstanceType {
  return literalOf(engine, standardClass(engine, 'builtins.bytes'), value);
}

export function tupleOf(engine: Engine, elements: readonly Type[]): InstanceType {
  return standardInstance(engine, 'builtins.tuple', elements);
}

export function homogeneousTuple(engine: Engine, element: Type): InstanceType {
  return tupleOf(engine, [repeated(engine, element)]);
}
