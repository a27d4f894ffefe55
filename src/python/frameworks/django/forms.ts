/** Model forms, and the model serializers of REST framework: they save the model that their `Meta` names. */

import { defaultInstanceOf, selfInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import type { Member } from '../../infer/classes/members.js';
import { classScopeOf, memberTypeOf, synthesizedMember, writtenMemberOf } from '../../infer/classes/members.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { MemberMaker } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { functionOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import type { InstanceType } from '../../types/type.js';
import { classHeldBy, isFrom } from '../library.js';
import { attribute } from '../making.js';
import { innerClassOf, locatedMember } from '../source.js';
import { optionOf } from './apps.js';

export function formMembers(engine: Engine, cls: Handle): [string, MemberMaker][] {
  const base = formBaseOf(engine, cls);
  if (!base || cls.module.isLibrary || !innerClassOf(engine, cls, 'Meta')) return [];
  const isForm = base.name === 'BaseModelForm';
  const names = (isForm ? ['save', 'instance'] : ['save', 'create', 'update']).filter(
    (name) => !classScopeOf(engine, cls)?.symbols.has(name),
  );
  return names.map((name) => [name, () => returningModel(engine, cls, name)]);
}

export function formBaseOf(engine: Engine, cls: Handle): Handle | undefined {
  return headerOf(engine, cls).mro.find(
    ({ of }) =>
      of.fullName === 'django.forms.models.BaseModelForm' ||
      of.fullName === 'rest_framework.serializers.ModelSerializer',
  )?.of;
}

export function modelOfForm(engine: Engine, cls: Handle): InstanceType | undefined {
  const written = optionOf(engine, cls, 'model');
  const model = written && classHeldBy(operandTypeOf(engine, written.module.frame, written.node));
  return model && defaultInstanceOf(engine, model);
}

function returningModel(engine: Engine, cls: Handle, name: string): Member | undefined {
  const model = modelOfForm(engine, cls);
  const owner = headerOf(engine, cls).mro.find(({ of }) => writtenMemberOf(engine, of, name))?.of;
  if (!model || !owner || !(isFrom(owner, 'django') || isFrom(owner, 'rest_framework'))) return undefined;
  const inherited = writtenMemberOf(engine, owner, name)!;
  const type = memberTypeOf(engine, inherited, selfInstanceOf(engine, cls));
  const origin = locatedMember(engine, owner, name);
  if (name === 'instance') return attribute(engine, cls, name, model, { origin });
  return type.kind === 'function'
    ? synthesizedMember(cls, name, functionOf(engine, { ...type.of, returnType: model }), { origin })
    : undefined;
}
