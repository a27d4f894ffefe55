/** `@functools.total_ordering`: from one comparison method, the other three. */

import { ORDERING_METHODS, writtenComparisonsOf } from '../../infer/classes/comparisons.js';
import { selfInstanceOf } from '../../infer/classes/generics.js';
import type { Member } from '../../infer/classes/members.js';
import { memberTypeOf } from '../../infer/classes/members.js';
import { classNodeOf } from '../../infer/classes/source.js';
import { standardNameOf } from '../../infer/names/resolve.js';
import { boolType, objectType } from '../../infer/standard.js';
import type { MemberMakers } from '../../infer/synthesis/methods.js';
import { method } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { parameter } from '../../types/signature.js';

function isTotalOrdering(engine: Engine, module: Module, decorator: Expression): boolean {
  return standardNameOf(engine, module, decorator) === 'functools.total_ordering';
}

export function orderingMembers(engine: Engine, cls: Handle): MemberMakers {
  const isOrdered = classNodeOf(engine, cls)?.decorators.some((each) => isTotalOrdering(engine, moduleOf(cls), each));
  return new Map(isOrdered ? ORDERING_METHODS.map((name) => [name, () => derivedComparison(engine, cls, name)]) : []);
}

function derivedComparison(engine: Engine, cls: Handle, name: string): Member | undefined {
  const written = writtenComparisonsOf(engine, cls);
  if (!written[0] || written.some((member) => member.name === name)) return undefined;
  const model = memberTypeOf(engine, written[0], selfInstanceOf(engine, cls));
  const other = model.kind === 'function' ? model.of.parameters[1] : undefined;
  const parameters = [parameter('positionalOnly', 'other', other?.isDeclared ? other.type : objectType(engine))];
  return method(engine, cls, name, { parameters, returnType: boolType(engine) });
}
