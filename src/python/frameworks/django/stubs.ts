/** Where `django-stubs` list all that a value can be, though Django's docs show code that knows which it is. */

import { unfold } from '../../infer/annotations/aliases.js';
import type { Member } from '../../infer/classes/members.js';
import { genericTypeOf, writtenMemberOf } from '../../infer/classes/members.js';
import { annotatedNamesOf } from '../../infer/classes/source.js';
import type { MemberMakers } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { functionOf, instanceOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isInstanceOf, isTuple } from '../../types/predicates.js';
import type { FunctionType, Type } from '../../types/type.js';
import { loosened, mapUnion, membersOf } from '../../types/union.js';

export function correctedSignature(engine: Engine, fn: FunctionType): FunctionType | undefined {
  const { declaration, name, returnType } = fn.of;
  if (!returnType) return undefined;
  const holder = declaration?.parent?.name ?? '';
  const corrected =
    /^(MultiValue|Query)Dict$/.test(holder) && /^(__getitem__|dict)$/.test(name)
      ? withoutEmptyList(engine, returnType)
      : /ModelAdmin$/.test(holder) && eitherSequence(engine, returnType);
  return corrected ? functionOf(engine, { ...fn.of, returnType: corrected }) : undefined;
}

/** For `fieldsets = UserAdmin.fieldsets + (...)`. */
export function adminMembers(engine: Engine, cls: Handle): MemberMakers | undefined {
  if (!/^(Base|Inline)?ModelAdmin$/.test(cls.name)) return undefined;
  const option = (name: string): Member | undefined => {
    const member = writtenMemberOf(engine, cls, name);
    const synthesized = member?.isVariable ? eitherSequence(engine, genericTypeOf(engine, member)) : undefined;
    return synthesized && { ...member!, synthesized };
  };
  return new Map(annotatedNamesOf(engine, cls).map(({ name }) => [name, () => option(name)]));
}

function eitherSequence(engine: Engine, declared: Type): Type | undefined {
  const type = unfold(engine, declared);
  const members = membersOf(type);
  return members.some(isTuple) && members.some(isList) ? loosened(engine, type) : undefined;
}

/** A key may hold one, but none of a request's does. */
function withoutEmptyList(engine: Engine, type: Type): Type {
  return type.kind === 'instance' && isInstanceOf(type, 'builtins.dict')
    ? instanceOf(
        engine,
        type.of,
        type.args.map((each) => withoutEmptyList(engine, each)),
      )
    : mapUnion(engine, type, (each) => (isList(each) ? undefined : each));
}

function isList(type: Type): boolean {
  return isInstanceOf(type, 'builtins.list');
}
