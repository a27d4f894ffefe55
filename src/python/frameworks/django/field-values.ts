/** What a field gives on an instance, and what may be stored in it. */

import { readMember } from '../../infer/classes/access.js';
import { defaultInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import { noneType, strType } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import { argumentAt, booleanOf } from '../../syntax/idioms.js';
import { selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { asInstance, isGradual, isNone } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { classHeldBy, instanceNamed, isFrom } from '../library.js';
import { listOf, orNone, standardUnion } from '../making.js';
import type { Written } from '../source.js';
import { textOf } from '../source.js';
import { isAbstractModel } from './apps.js';
import type { Field } from './fields.js';
import {
  customizerOf,
  fieldsOf,
  hasColumnOfKeys,
  isNullableField,
  isRelation,
  optionOfField,
  primaryKeyOf,
  targetOfField,
} from './fields.js';
import { relatedManagerOf } from './managers.js';

/** The class of a value, and the others that Django converts to it. */
const VALUES: Readonly<Record<string, readonly [gives: string, takes?: string]>> = {
  CharField: ['builtins.str', 'builtins.int uuid.UUID'],
  TextField: ['builtins.str', 'builtins.int uuid.UUID'],
  FilePathField: ['builtins.str', 'os.PathLike'],
  GenericIPAddressField: ['builtins.str', 'ipaddress.IPv4Address ipaddress.IPv6Address'],
  IntegerField: ['builtins.int', 'builtins.float builtins.str decimal.Decimal'],
  FloatField: ['builtins.float', 'builtins.str decimal.Decimal'],
  DecimalField: ['decimal.Decimal', 'builtins.float builtins.str'],
  BooleanField: ['builtins.bool', 'builtins.int'],
  DateTimeField: ['datetime.datetime', 'datetime.date builtins.str'],
  DateField: ['datetime.date', 'builtins.str'],
  TimeField: ['datetime.time', 'datetime.datetime builtins.str'],
  DurationField: ['datetime.timedelta'],
  UUIDField: ['uuid.UUID', 'builtins.str builtins.int'],
  BinaryField: ['builtins.bytes', 'builtins.bytearray builtins.memoryview'],
};

export const CONVERTING = [
  'from_db_value',
  'to_python',
  'descriptor_class',
  'contribute_to_class',
  'attr_class',
  'get_prep_value',
];
/** Keys that refer to keys. */
const LONGEST_CHAIN = 8;

/** The name of Django's own class that decides a field's values. Undefined if a subclass converts them. */
export function plainClassOf(engine: Engine, cls: Handle | undefined): string | undefined {
  if (!cls || customizerOf(engine, cls, CONVERTING)) return undefined;
  const isKnown = (name: string): boolean =>
    Object.hasOwn(VALUES, name) || /^(File|Image|JSON|Array|Generated)Field$/.test(name);
  return headerOf(engine, cls).mro.find(({ of }) => isFrom(of, 'django') && isKnown(of.name))?.of.name;
}

export function valueOfField(engine: Engine, field: Field, holder: Handle): Type {
  const { unknown } = engine.types;
  if (field.kind === 'value') return nullable(engine, field, plainValueOf(engine, field));
  const target = isRelation(field) ? targetOfField(engine, field, holder) : undefined;
  if (field.kind === 'manyToMany' || field.kind === 'genericRelation')
    return target ? relatedManagerOf(engine, target, 'ManyRelatedManager') : unknown;
  if (!target) return unknown;
  return nullable(
    engine,
    field,
    target === holder && isAbstractModel(engine, holder)
      ? selfTypeOf(engine, holder)
      : defaultInstanceOf(engine, target),
  );
}

/** What the database holds, which for a relation is a key. */
export function columnOfField(engine: Engine, field: Field, holder: Handle, depth = 0): Type {
  if (field.kind === 'value')
    return nullable(
      engine,
      field,
      /^(File|Image)Field$/.test(plainClassOf(engine, field.cls) ?? '') ? strType(engine) : plainValueOf(engine, field),
    );
  const target = isRelation(field) && depth < LONGEST_CHAIN ? targetOfField(engine, field, holder) : undefined;
  const named = textOf(optionOfField(field, 'to_field'));
  const key = target && (named ? fieldsOf(engine, target).get(named) : primaryKeyOf(engine, target));
  return key ? nullable(engine, field, columnOfField(engine, key, target, depth + 1)) : engine.types.unknown;
}

export function keyOfModel(engine: Engine, model: Handle): Type {
  const key = primaryKeyOf(engine, model);
  return key ? columnOfField(engine, key, model) : engine.types.unknown;
}

/** `value` is what the attribute gives: that of the field, or of its `name_id`. */
export function acceptedBy(engine: Engine, field: Field, value: Type): Type {
  const plain = field.kind === 'value' ? VALUES[plainClassOf(engine, field.cls) ?? ''] : undefined;
  if (
    membersOf(value).some(isGradual) ||
    (field.kind === 'value' && !plain) ||
    (field.kind !== 'value' && !hasColumnOfKeys(field))
  )
    return engine.types.any;
  const isKey = field.kind !== 'value' && membersOf(value).every((each) => asInstance(each)?.of.standardName);
  const others = isKey ? 'builtins.str builtins.int' : plain?.[1];
  const deferred = [
    'django.db.models.expressions.Combinable',
    ...(plain?.[0] === 'builtins.str' ? ['django.utils.functional.Promise'] : []),
    ...(field.kind === 'value' ? [] : ['django.utils.functional.SimpleLazyObject']),
  ];
  return unionOf(engine, [
    value,
    ...(others ? [standardUnion(engine, others)] : []),
    ...membersOf(value).flatMap((each) => standInsFor(engine, each)),
    ...deferred.map((name) => instanceNamed(engine, name)),
    ...(mayBeLeftEmpty(engine, field) ? [noneType(engine)] : []),
  ]);
}

/** A model that can be swapped goes by its abstract base: in that base's methods, and for users in the stubs. */
function standInsFor(engine: Engine, model: Type): InstanceType[] {
  const ancestors = model.kind === 'instance' ? headerOf(engine, model.of).mro : [];
  return ancestors.filter(({ of }) => of.name === 'AbstractBaseUser' || of.name === `Abstract${ancestors[0]!.of.name}`);
}

/** Saving fills it, or else we cannot tell whether it is nullable. */
function mayBeLeftEmpty(engine: Engine, field: Field): boolean {
  const { call, cls } = field;
  if (!call || (cls && customizerOf(engine, cls, ['__init__', 'pre_save']))) return true;
  return call.node.args.some(
    ({ star, name, value }) =>
      star || (/^(null|primary_key|auto_now|auto_now_add)$/.test(name?.name ?? '') && booleanOf(value) !== false),
  );
}

function nullable(engine: Engine, field: Field, type: Type): Type {
  // An empty file is still an object.
  const isFile = asInstance(type)?.of.name.endsWith('FieldFile');
  return isNullableField(field) && !isGradual(type) && !isFile ? orNone(engine, type) : type;
}

function plainValueOf(engine: Engine, { cls, call }: Pick<Field, 'cls' | 'call'>): Type {
  const name = plainClassOf(engine, cls);
  const inner = (option: string, position: number): Type => {
    const node = call && argumentAt(call.node.args, position, option);
    return node ? valueOfFieldCall(engine, { module: call.module, node }) : engine.types.unknown;
  };
  switch (name) {
    case undefined:
      return declaredValueOf(engine, cls);
    case 'JSONField':
      return engine.types.any;
    case 'FileField':
    case 'ImageField':
      return instanceNamed(engine, `django.db.models.fields.files.${name === 'FileField' ? '' : 'Image'}FieldFile`);
    case 'ArrayField':
      return listOf(engine, inner('base_field', 0));
    case 'GeneratedField':
      return inner('output_field', 1);
    default:
      return standardUnion(engine, VALUES[name]![0]);
  }
}

/** For a field that is an argument, as `output_field` is. */
export function valueOfFieldCall(engine: Engine, { module, node }: Written): Type {
  if (node.kind !== 'Call') return engine.types.unknown;
  return plainValueOf(engine, {
    cls: classHeldBy(operandTypeOf(engine, module.frame, node.callee)),
    call: { module, node },
  });
}

/** What a field of the user's says that it loads. */
function declaredValueOf(engine: Engine, cls: Handle | undefined): Type {
  const owner = cls && customizerOf(engine, cls, ['from_db_value']);
  const loader = owner && readMember(engine, defaultInstanceOf(engine, cls), 'from_db_value');
  const loaded = loader?.kind === 'function' ? loader.of.returnType : undefined;
  return loaded
    ? mapUnion(engine, loaded, (member) => (isNone(member) && member !== loaded ? undefined : member))
    : engine.types.unknown;
}
