/** Model forms, and the model serializers of REST framework: they save the model that their `Meta` names. */

import { defaultInstanceOf, nominalInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import type { Member } from '../../infer/classes/members.js';
import { classScopeOf, findMember } from '../../infer/classes/members.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { MemberMaker } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { assignedNameOf } from '../../syntax/idioms.js';
import type { Call } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import type { InstanceType, Type } from '../../types/type.js';
import { classHeldBy, derivesFrom, isFrom } from '../library.js';
import { attribute } from '../making.js';
import { classAround, innerClassOf, locatedMember } from '../source.js';
import { optionOf } from './apps.js';

export function formMembers(engine: Engine, cls: Handle): [string, MemberMaker][] {
  const base = formBaseOf(engine, cls);
  const namesModel = base?.name === 'BaseModelForm' && !cls.module.isLibrary && innerClassOf(engine, cls, 'Meta');
  if (!namesModel || classScopeOf(engine, cls)?.symbols.has('instance')) return [];
  const instance = (): Member | undefined => {
    const model = modelOfForm(engine, cls);
    return model && attribute(engine, cls, 'instance', model, { origin: locatedMember(engine, base, 'instance') });
  };
  return [['instance', instance]];
}

/** What the library's own `save`, `create` or `update` gives, through `super()` too. */
export function modelSavedBy(engine: Engine, receiver: Type, method: Handle | undefined): InstanceType | undefined {
  const saves = /^(save|create|update)$/.test(method?.name ?? '');
  const isOfLibrary = isFrom(method, 'django') || isFrom(method, 'rest_framework');
  const cls = saves && isOfLibrary ? nominalInstanceOf(engine, receiver)?.of : undefined;
  return cls && formBaseOf(engine, cls) && modelOfForm(engine, cls);
}

/** A serializer's `label = CharField()` is taken out of its class, and so is no value for the `label` of its base. */
export function hidesNothing(engine: Engine, module: Module, call: Call, called: Handle): boolean {
  const name = enclosingBody(call)?.kind === 'ClassDef' ? assignedNameOf(call) : undefined;
  const cls =
    name && derivesFrom(engine, called, 'rest_framework.fields.Field') ? classAround(module, call) : undefined;
  const hidden = cls && findMember(engine, cls, name!, { after: cls });
  return isFrom(hidden?.owner, 'rest_framework') && derivesFrom(engine, cls!, 'rest_framework.serializers.Serializer');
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
