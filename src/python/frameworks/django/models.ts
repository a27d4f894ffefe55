/** The members that Django gives a model. */

import { defaultInstanceOf, upcast } from '../../infer/classes/generics.js';
import { metaclassOf } from '../../infer/classes/header.js';
import type { Member } from '../../infer/classes/members.js';
import { classScopeOf, findMember, genericTypeOf, writtenMemberOf } from '../../infer/classes/members.js';
import type { DistantMembers } from '../../infer/framework.js';
import { strType } from '../../infer/standard.js';
import type { MemberMaker, MemberMakers, MethodShape } from '../../infer/synthesis/methods.js';
import { method, returningNone } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { isMentioned } from '../../program/surveys.js';
import { selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { asInstance, isGradual } from '../../types/predicates.js';
import { parameter, Trait } from '../../types/signature.js';
import type { Type } from '../../types/type.js';
import { handleNamed, instanceNamed, isFrom } from '../library.js';
import { attribute, optionalKeyword, orNone, standingAlone, writtenInitializerOf } from '../making.js';
import { isAbstractModel } from './apps.js';
import { acceptedBy, CONVERTING, columnOfField, keyOfModel, plainClassOf, valueOfField } from './field-values.js';
import type { Field } from './fields.js';
import {
  customizerOf,
  fieldsOf,
  hasColumnOfKeys,
  isNullableField,
  isRelation,
  isSetOnlyByManager,
  kindOfFieldClass,
  optionOfField,
  originOfField,
  primaryKeyOf,
} from './fields.js';
import { isGivenLoosely } from './loose-names.js';
import { boundManager, defaultManagerOf, managerIn, plainManager } from './managers.js';
import {
  ANY_NAME,
  fieldOfRelation,
  originOfRelation,
  reverseRelationsOf,
  valueOfRelation,
} from './reverse-relations.js';

export function modelMembers(engine: Engine, cls: Handle): MemberMakers {
  const makers = new Map(standingAlone(engine, cls, ['Meta']));
  const written = classScopeOf(engine, cls)?.symbols;
  const add = (name: string, make: MemberMaker): void => {
    if (!written?.has(name)) makers.set(name, make);
  };
  for (const name of written?.keys() ?? []) {
    if (!makers.has(name) && !name.startsWith('__'))
      makers.set(name, () => managerMember(engine, cls, name, managerIn(engine, cls, name)));
  }
  const isAbstract = isAbstractModel(engine, cls);
  for (const field of fieldsOf(engine, cls).values()) {
    // What an abstract model relates to may depend on which model inherits it.
    const isInherited = field.owner !== cls;
    if (
      isInherited &&
      !(isRelation(field) && !isAbstract && isAbstractModel(engine, field.owner) && !written?.has(field.name))
    )
      continue;
    makers.set(field.name, () => fieldMember(engine, cls, field));
    if (hasColumnOfKeys(field)) add(`${field.name}_id`, () => keyMember(engine, cls, field));
    if (!isInherited)
      for (const [name, returned] of methodsFor(engine, cls, field))
        add(name, () => ({ ...method(engine, cls, name, returned()), origin: originOfField(engine, field) }));
  }
  if (isAbstract) return makers;
  add('pk', () => {
    const key = primaryKeyOf(engine, cls);
    return attribute(engine, cls, 'pk', keyOfModel(engine, cls), {
      accepts: engine.types.any,
      onClass: () => engine.types.unknown,
      origin: key && originOfField(engine, key),
    });
  });
  add('_default_manager', () =>
    managerMember(engine, cls, '_default_manager', defaultManagerOf(engine, cls) ?? plainManager(engine)),
  );
  add('__init__', () => writtenInitializerOf(engine, cls, 'django') ?? modelInitializer(engine, cls));
  return makers;
}

export const MODEL_MEMBERS: DistantMembers = {
  find(engine, cls, name) {
    const { unknown } = engine.types;
    const isAbstract = isAbstractModel(engine, cls);
    if (name === 'objects' && !isAbstract && !defaultManagerOf(engine, cls))
      return managerMember(engine, cls, name, plainManager(engine));
    const relations = isAbstract ? [] : reverseRelationsOf(engine, cls);
    const relation = relations.find(({ accessor }) => accessor === name);
    if (relation) {
      const type = valueOfRelation(engine, relation);
      return attribute(engine, cls, name, type, {
        onClass: () => unknown,
        accepts: relation.kind === 'oneToOne' ? orNone(engine, type) : engine.types.any,
        origin: originOfRelation(engine, relation),
        isReadOnly: relation.kind !== 'oneToOne' && isFrom(fieldOfRelation(engine, relation)?.cls, 'django'),
      });
    }
    const mayExist = isAbstract
      ? mayBeOfSubclass(cls, name)
      : relations.some(({ accessor, target }) => target && accessor === ANY_NAME) ||
        [...fieldsOf(engine, cls).values()].some((field) => field.isContributor);
    return mayExist || mayBeAdded(engine, cls, name) || isGivenLoosely(engine, name, 'attribute')
      ? attribute(engine, cls, name, unknown, { isDeclared: false })
      : undefined;
  },
  names(engine, cls) {
    const accessors = reverseRelationsOf(engine, cls).flatMap(({ accessor, target }) =>
      target && /^\w+$/.test(accessor) ? accessor : [],
    );
    return defaultManagerOf(engine, cls) ? accessors : ['objects', ...accessors];
  },
};

/** Code of another library's may give the model this name. */
export function mayBeAdded(engine: Engine, cls: Handle, name: string): boolean {
  const metaclass = metaclassOf(engine, cls);
  if (metaclass.kind !== 'instance' || customizerOf(engine, metaclass.of, ['__new__', '__init__'])) return true;
  if (isGivenLoosely(engine, cls.name, 'model')) return true;
  if (/^_order$|^(get|set)_\w+_order$|^get_(next|previous)_in_order$/.test(name))
    return isMentioned(engine, ['order_with_respect_to']);
  return [...fieldsOf(engine, cls).values()].some(
    (field) =>
      name.includes(field.name) &&
      (field.kind === 'opaque' || (field.cls && customizerOf(engine, field.cls, ['contribute_to_class']))),
  );
}

/** An abstract model's methods use the key, the fields and the managers that only its subclasses have. */
function mayBeOfSubclass(cls: Handle, name: string): boolean {
  return name === 'id' || name === 'objects' || cls.fullName !== 'django.db.models.base.Model';
}

export function managerMember(
  engine: Engine,
  cls: Handle,
  name: string,
  manager: Type | undefined,
): Member | undefined {
  if (!manager) return undefined;
  const bound = (model: Type): Type => boundManager(engine, manager, model);
  // As no variable, it comes before a property of the metaclass.
  return attribute(engine, cls, name, bound(defaultInstanceOf(engine, cls)), {
    onClass: bound,
    standsAlone: true,
    isVariable: !name.startsWith('_'),
  });
}

function fieldMember(engine: Engine, cls: Handle, field: Field): Member | undefined {
  const written = writtenMemberOf(engine, field.owner, field.name);
  const declared = written?.isDeclared ? genericTypeOf(engine, written) : undefined;
  const isAnnotatedAsValue = declared && !(declared.kind === 'instance' && kindOfFieldClass(engine, declared.of));
  const describesItself = field.cls && customizerOf(engine, field.cls, ['__get__']);
  if (isAnnotatedAsValue || describesItself) return undefined;
  const type = valueOfField(engine, field, cls);
  // With the stubs, a field's own type arguments may say what we cannot tell.
  const given =
    isGradual(type) && written && field.kind === 'value' ? asInstance(genericTypeOf(engine, written)) : undefined;
  const base = given && handleNamed(engine, 'django.db.models.Field');
  const stated =
    base &&
    (declared || !isFrom(field.cls, 'django')) &&
    !plainClassOf(engine, field.cls) &&
    customizerOf(engine, given.of, CONVERTING) === undefined
      ? upcast(engine, given, base)?.args[1]
      : undefined;
  return attribute(engine, cls, field.name, stated ?? type, {
    accepts: acceptedBy(engine, field, type),
    onClass: () =>
      field.kind === 'value' && !isGradual(type)
        ? instanceNamed(engine, 'django.db.models.query_utils.DeferredAttribute')
        : engine.types.unknown,
    origin: field.owner === cls ? undefined : originOfField(engine, field),
    isReadOnly: isSetOnlyByManager(field),
    standsAlone: true,
  });
}

function keyMember(engine: Engine, cls: Handle, field: Field): Member {
  const type = columnOfField(engine, field, cls);
  return attribute(engine, cls, `${field.name}_id`, type, {
    accepts: acceptedBy(engine, field, type),
    onClass: () => engine.types.unknown,
    origin: originOfField(engine, field),
  });
}

function methodsFor(engine: Engine, cls: Handle, field: Field): [string, () => MethodShape][] {
  const methods: [string, () => MethodShape][] = [];
  const mayHaveChoices =
    optionOfField(field, 'choices') ||
    field.call?.node.args.some(({ star }) => star) ||
    (field.cls && customizerOf(engine, field.cls, ['__init__']));
  if (mayHaveChoices)
    methods.push([`get_${field.name}_display`, () => ({ parameters: [], returnType: strType(engine) })]);
  if (plainClassOf(engine, field.cls)?.startsWith('Date') && !isNullableField(field)) {
    const neighbour = (): MethodShape => ({
      parameters: [parameter('keywords', 'lookups', engine.types.any)],
      returnType: selfTypeOf(engine, cls),
    });
    methods.push([`get_next_by_${field.name}`, neighbour], [`get_previous_by_${field.name}`, neighbour]);
  }
  return methods;
}

/** It leaves the keywords that it does not name to `checkFieldValues`, which knows when a model may have more. */
function modelInitializer(engine: Engine, cls: Handle): Member {
  const { any } = engine.types;
  const names = [...fieldsOf(engine, cls).values()]
    .filter((field) => field.kind === 'value' || hasColumnOfKeys(field))
    .flatMap(({ name, kind }) => (kind === 'value' ? name : [name, `${name}_id`]));
  const keywords = names.map((name) => optionalKeyword(engine, name, findMember(engine, cls, name)?.accepts ?? any));
  const parameters = [parameter('variadic', 'args', any), ...keywords, parameter('keywords', 'kwargs', any)];
  return method(engine, cls, '__init__', { ...returningNone(engine, parameters), traits: Trait.Converting });
}
