/** Managers: bound to the model that they are read on, with the methods of their querysets. */

import { typeParametersOf } from '../../infer/annotations/type-variables.js';
import { readMember } from '../../infer/classes/access.js';
import { defaultInstanceOf, nominalInstanceOf, upcast } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import type { Member } from '../../infer/classes/members.js';
import { classScopeOf, findMember, memberTypeOf, synthesizedMember } from '../../infer/classes/members.js';
import { returnTypeOf } from '../../infer/declarations/returns.js';
import { declaredTypeOfSymbol } from '../../infer/declarations/symbol-type.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import { printType } from '../../infer/print.js';
import { specializeFrom } from '../../infer/relations/expected.js';
import { noneType, standardInstance, strType } from '../../infer/standard.js';
import type { MemberMaker, MemberMakers } from '../../infer/synthesis/methods.js';
import { method } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { functionOf, overloadsOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { asInstance, isFunctionLike, signaturesOf } from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import { isPositional, parameter } from '../../types/signature.js';
import type { InstanceType, Type } from '../../types/type.js';
import { unionOf } from '../../types/union.js';
import { handleNamed, instanceNamed } from '../library.js';
import { attribute, coroutineOf, madeInstance, makingOf, optionalKeyword, unmade } from '../making.js';
import { textOf, valueInClass } from '../source.js';
import { optionOf } from './apps.js';
import { keyOfModel } from './field-values.js';
import { customizerOf, ownModelFieldsOf } from './fields.js';
import { QUERY_SET, rowsOf, withRows } from './querysets.js';

const MANAGER = 'django.db.models.Manager';
/** What `from_queryset` makes. Its part is the queryset. */
const FORWARDING = { maker: 'django', kind: 'manager class' };
/** A manager on a model. Its parts are the model and, if it adds to a relation, `related`. */
const BOUND = { maker: 'django', kind: 'manager' };
const QUERYSET_ONLY = /^(_|a?delete$|as_manager$|resolve_expression$)/;

export function isManager(engine: Engine, cls: Handle): boolean {
  return headerOf(engine, cls).mro.some(({ of }) => of.fullName === 'django.db.models.manager.BaseManager');
}

/** The instances of `base.from_queryset(queryset)`. */
export function forwardingManager(engine: Engine, base: Type, queryset: Type): Type {
  if (base.kind !== 'instance' || queryset.kind !== 'instance') return engine.types.unknown;
  return madeInstance(engine, `${base.of.name}From${queryset.of.name}`, [base], FORWARDING, [['queryset', queryset]]);
}

export function plainManager(engine: Engine, model?: Type): Type {
  return instanceNamed(engine, MANAGER, model ? [model] : []);
}

export function boundManager(engine: Engine, manager: Type, model: Type): Type {
  const plain = plainManager(engine, model);
  if (manager.kind !== 'instance' || plain.kind !== 'instance') return engine.types.unknown;
  if (manager.of === plain.of) return plain;
  const own = manager.args.length === 1 ? specializeFrom(engine, manager.of, plain) : manager;
  return madeInstance(engine, `${manager.of.name}[${printType(engine, model)}]`, [own, plain], BOUND, [
    ['model', model],
  ]);
}

/** The manager that a name of a class's own body holds. */
export function managerIn(engine: Engine, cls: Handle, name: string): InstanceType | undefined {
  const symbol = classScopeOf(engine, cls)?.symbols.get(name);
  if (
    symbol?.declarations[0]?.kind !== 'variable' ||
    ownModelFieldsOf(engine, cls).some((field) => field.name === name)
  )
    return undefined;
  const value = valueInClass(engine, cls, name);
  const { frame } = moduleOf(cls);
  const types = [
    value?.kind === 'Call' ? operandTypeOf(engine, frame, value) : undefined,
    declaredTypeOfSymbol(engine, frame, symbol),
  ];
  return types.map(asInstance).find((type) => type && isManager(engine, type.of));
}

/** Undefined for a model that declares none, and so is given `objects`. */
export function defaultManagerOf(engine: Engine, model: Handle): InstanceType | undefined {
  const named = textOf(optionOf(engine, model, 'default_manager_name')?.node);
  for (const { of } of headerOf(engine, model).mro) {
    const names =
      of.standardName || of.fullName === 'django.db.models.base.Model'
        ? []
        : [...(classScopeOf(engine, of)?.symbols.keys() ?? [])];
    for (const name of named ? [named] : names) {
      const manager = managerIn(engine, of, name);
      if (manager) return manager;
    }
  }
  return undefined;
}

/** What a relation to many gives: the default manager of `model`, which can also add and remove. */
export function relatedManagerOf(engine: Engine, model: Handle, name: 'RelatedManager' | 'ManyRelatedManager'): Type {
  const instance = defaultInstanceOf(engine, model);
  const plain = plainManager(engine, instance);
  if (plain.kind !== 'instance') return plain;
  const custom = defaultManagerOf(engine, model);
  const inStubs = asInstance(instanceNamed(engine, `django.db.models.fields.related_descriptors.${name}`, [instance]));
  const bases = [custom?.of === plain.of ? undefined : custom, inStubs, plain].filter((base) => base !== undefined);
  return madeInstance(engine, `${name}[${model.name}]`, bases, BOUND, [
    ['model', instance],
    ['related', instance],
  ]);
}

/** What `manager.all()` gives. */
export function querysetOfManager(engine: Engine, manager: Type): Type | undefined {
  const instance = manager.kind === 'class' ? undefined : nominalInstanceOf(engine, manager);
  const base =
    instance && isManager(engine, instance.of)
      ? handleNamed(engine, 'django.db.models.manager.BaseManager')
      : undefined;
  const model = base && upcast(engine, instance!, base)?.args[0];
  return model && querysetFor(engine, instance!.of, model);
}

export function managerMembers(engine: Engine, cls: Handle): MemberMakers {
  const parts = makingOf(cls)?.parts;
  const plain = asInstance(instanceNamed(engine, QUERY_SET));
  const forwarded = forwardedQuerysetOf(engine, cls) ?? plain;
  const model =
    parts?.get('model') ??
    (parts ? rowsOf(engine, forwarded ?? engine.types.unknown)?.model : typeParametersOf(engine, cls)[0]);
  if (!forwarded || !model) return new Map();
  const names = headerOf(engine, forwarded.of).mro.flatMap(({ of }) =>
    of.standardName ? [] : [...(classScopeOf(engine, of)?.symbols.keys() ?? [])],
  );
  const makers = new Map<string, MemberMaker>();
  const add = (name: string, make: MemberMaker): void => {
    makers.set(name, () => (customizerOf(engine, cls, [name]) ? undefined : make()));
  };
  for (const name of names.filter((each) => !QUERYSET_ONLY.test(each)))
    add(name, () => forwardedMethod(engine, cls, forwarded, model, name));
  add('get_queryset', () =>
    method(engine, cls, 'get_queryset', { parameters: [], returnType: querysetFor(engine, cls, model) }),
  );
  if (parts?.has('related'))
    for (const [name, make] of relatingMethods(engine, cls, model as InstanceType)) makers.set(name, make);
  return makers;
}

export function forwardedQuerysetOf(engine: Engine, cls: Handle): InstanceType | undefined {
  return headerOf(engine, cls)
    .mro.map(({ of }) => asInstance(makingOf(of)?.parts.get('queryset')))
    .find((each) => each);
}

function querysetFor(engine: Engine, cls: Handle, model: Type): Type {
  const overrider = customizerOf(engine, cls, ['get_queryset']);
  const getter = overrider && readMember(engine, defaultInstanceOf(engine, overrider), 'get_queryset');
  const given =
    getter && (getter.kind === 'function' ? rowsOf(engine, returnTypeOf(engine, getter))?.queryset : undefined);
  const plain = asInstance(instanceNamed(engine, QUERY_SET));
  const custom =
    given && unmade(given).of !== plain?.of ? given : (forwardedQuerysetOf(engine, cls) ?? (getter ? given : plain));
  return custom && !customizerOf(engine, cls, ['_queryset_class'])
    ? withRows(engine, custom, model, model)
    : engine.types.unknown;
}

function forwardedMethod(
  engine: Engine,
  cls: Handle,
  forwarded: InstanceType,
  model: Type,
  name: string,
): Member | undefined {
  const queryset = querysetFor(engine, cls, model);
  const holder = asInstance(queryset) ?? asInstance(withRows(engine, forwarded, model, model));
  const member = holder && findMember(engine, holder.of, name);
  if (!member?.isMethod) return undefined;
  const type = memberTypeOf(engine, member, holder!, queryset);
  if (type.kind === 'property') return undefined;
  const origin = member.symbol && { module: moduleOf(member.owner), symbol: member.symbol };
  if (!isFunctionLike(type)) return attribute(engine, cls, name, engine.types.unknown, { origin });
  const overloads = signaturesOf(type).map(({ of }) =>
    functionOf(engine, {
      ...of,
      parameters: of.parameters.map((each, index) =>
        index === 0 && isPositional(each) ? { ...each, type: engine.types.unknown, isDeclared: false } : each,
      ),
    }),
  );
  return synthesizedMember(cls, name, overloadsOf(engine, overloads), { origin });
}

function relatingMethods(engine: Engine, cls: Handle, model: InstanceType): [string, MemberMaker][] {
  const { any } = engine.types;
  const isToMany = cls.name.startsWith('Many');
  const item = (): Type => {
    const key = keyOfModel(engine, model.of);
    return isToMany ? unionOf(engine, [model, key, strType(engine)]) : model;
  };
  const options = (...names: string[]): Parameter[] => names.map((name) => optionalKeyword(engine, name, any));
  const shapes: Record<string, () => Parameter[]> = {
    add: () => [parameter('variadic', 'objs', item()), ...options('bulk', 'through_defaults')],
    remove: () => [parameter('variadic', 'objs', item()), ...options('bulk')],
    set: () => [
      parameter('standard', 'objs', standardInstance(engine, 'typing.Iterable', [item()])),
      ...options('bulk', 'clear', 'through_defaults'),
    ],
    clear: () => options('bulk'),
  };
  const none = noneType(engine);
  return [
    ...Object.entries(shapes).flatMap(([name, parameters]): [string, MemberMaker][] => [
      [name, () => method(engine, cls, name, { parameters: parameters(), returnType: none })],
      [
        `a${name}`,
        () => method(engine, cls, `a${name}`, { parameters: parameters(), returnType: coroutineOf(engine, none) }),
      ],
    ]),
    [
      '__call__',
      () => method(engine, cls, '__call__', { parameters: options('manager'), returnType: engine.types.unknown }),
    ],
    ...[
      'instance',
      'through',
      'field',
      'core_filters',
      'prefetch_cache_name',
      'source_field_name',
      'target_field_name',
    ].map((name): [string, MemberMaker] => [name, () => attribute(engine, cls, name, engine.types.unknown)]),
  ];
}
