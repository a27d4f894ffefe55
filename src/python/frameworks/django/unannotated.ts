/** Django without its stubs: the type parameters and the results that its source leaves unsaid. */

import { typeParametersOf } from '../../infer/annotations/type-variables.js';
import { withTraits } from '../../infer/classes/descriptors.js';
import type { Member } from '../../infer/classes/members.js';
import { genericTypeOf, writtenMemberOf } from '../../infer/classes/members.js';
import { boolType, intType, standardInstance, strType, tupleOf } from '../../infer/standard.js';
import type { MemberMaker, MemberMakers, MethodShape } from '../../infer/synthesis/methods.js';
import { method } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { classObject, functionOf, instanceOf, selfTypeOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { hasTrait, parameter, Trait } from '../../types/signature.js';
import { classOfInstances } from '../../types/substitute.js';
import type { FunctionType, InstanceType, Type } from '../../types/type.js';
import { handleIn, instanceNamed, moduleNamed } from '../library.js';
import { attribute, coroutineOf, listOf, orNone, standardUnion } from '../making.js';
import { managerMembers, plainManager } from './managers.js';
import { managerMember } from './models.js';
import { QUERY_SET } from './querysets.js';

const QUERY = 'django.db.models.query';
const MANAGERS = 'django.db.models.manager';

const GENERIC: Readonly<Record<string, readonly string[]>> = {
  [`${QUERY}.QuerySet`]: ['Model', 'Row'],
  [`${QUERY}.RawQuerySet`]: ['Model'],
  [`${MANAGERS}.BaseManager`]: ['Model'],
  [`${MANAGERS}.Manager`]: ['Model'],
};

export function customaryParametersOf(cls: Handle): readonly string[] | undefined {
  if (moduleOf(cls).isStub || cls.parent) return undefined;
  // Code that is written for the stubs gives these an argument too.
  return (
    GENERIC[cls.fullName] ??
    (/^(\w*UserManager|ModelAdmin|ModelForm|ModelSerializer)$/.test(cls.name) ? ['Model'] : undefined)
  );
}

export function customaryBasesOf(engine: Engine, cls: Handle): InstanceType[] | undefined {
  if (moduleOf(cls).isStub) return undefined;
  const base = { Manager: 'BaseManager', BaseUserManager: 'Manager', UserManager: 'BaseUserManager' }[cls.name];
  const home = base === 'Manager' ? moduleNamed(engine, MANAGERS) : moduleOf(cls);
  const handle = typeof base === 'string' ? handleIn(engine, home, base) : undefined;
  return handle && [instanceOf(engine, handle, typeParametersOf(engine, cls))];
}

const CHAINING =
  /^(all|filter|exclude|none|complex_filter|union|intersection|difference|select_\w+|prefetch_related|annotate|alias|order_by|distinct|extra|reverse|defer|only|using|fetch_mode|db_manager|_chain|_clone|__(and|or|xor)__)$/;

export function annotatedSignature(engine: Engine, fn: FunctionType): FunctionType | undefined {
  const { declaration, name, returnType } = fn.of;
  if (returnType || !declaration) return undefined;
  const isAsync = hasTrait(fn.of, Trait.Async) && name !== 'aiterator';
  const plainName = isAsync ? name.slice(1) : name;
  const holder = declaration.parent;
  const result = holder ? resultOfMethod(engine, holder, plainName) : resultOfFunction(engine, declaration.fullName);
  return result && functionOf(engine, { ...fn.of, returnType: isAsync ? coroutineOf(engine, result) : result });
}

function resultOfFunction(engine: Engine, fullName: string): Type | undefined {
  switch (fullName) {
    case 'django.utils.timezone.now':
    case 'django.utils.timezone.localtime':
    case 'django.utils.timezone.make_aware':
      return standardUnion(engine, 'datetime.datetime');
    case 'django.urls.base.reverse':
    case 'django.utils.translation.gettext':
      return strType(engine);
    default:
      return undefined;
  }
}

function resultOfMethod(engine: Engine, holder: Handle, name: string): Type | undefined {
  const { any, unknown } = engine.types;
  // The client gives each response more attributes than its class has.
  if (/^(Async|API)?Client$/.test(holder.name)) return name.startsWith('_') ? undefined : unknown;
  if (name === 'is_valid' || name === 'check_password') return boolType(engine);
  if (name === 'delete' && /^(Model|QuerySet)$/.test(holder.name))
    return tupleOf(engine, [
      intType(engine),
      standardInstance(engine, 'builtins.dict', [strType(engine), intType(engine)]),
    ]);
  const isManagers = /Manager$/.test(holder.name);
  const [model, row = model] = GENERIC[holder.fullName] || isManagers ? typeParametersOf(engine, holder) : [];
  if (!model || !row) return undefined;
  const generic = (cls: string, ...args: Type[]): Type => standardInstance(engine, cls, args);
  const queryset = (of: Type): Type => instanceNamed(engine, QUERY_SET, [model, of]);
  if (isManagers && name !== 'db_manager') {
    if (name === 'all' || name === 'get_queryset') return queryset(model);
    return /^(create_(super)?user|get_by_natural_key)$/.test(name) ? model : undefined;
  }
  if (CHAINING.test(name)) return selfTypeOf(engine, holder);
  switch (name) {
    case 'get':
    case 'earliest':
    case 'latest':
      return row;
    case 'first':
    case 'last':
      return orNone(engine, row);
    case 'create':
      return model;
    case 'get_or_create':
    case 'update_or_create':
      return tupleOf(engine, [model, boolType(engine)]);
    case 'bulk_create':
      return listOf(engine, model);
    case 'in_bulk':
      return generic('builtins.dict', any, model);
    case 'aggregate':
      return generic('builtins.dict', strType(engine), any);
    case 'count':
    case 'update':
    case 'bulk_update':
      return intType(engine);
    case 'exists':
    case 'contains':
      return boolType(engine);
    case '__iter__':
    case 'iterator':
      return generic('typing.Iterator', row);
    case '__aiter__':
    case 'aiterator':
      return generic('typing.AsyncIterator', row);
    case 'values':
    case 'values_list':
      return queryset(unknown);
    case 'dates':
    case 'datetimes':
      return queryset(standardUnion(engine, `datetime.${name.slice(0, -1)}`));
    case 'raw':
      return instanceNamed(engine, `${QUERY}.RawQuerySet`, [model]);
    default:
      return undefined;
  }
}

const OPTIONS_OF_FORMSETS =
  'form extra can_order can_delete can_delete_extra min_num max_num absolute_max validate_min validate_max renderer';

/** Of the classes of Django's source, those members that it sets from outside or that one signature cannot describe. */
export function unannotatedMembers(engine: Engine, cls: Handle): MemberMakers | undefined {
  const named = (name: string, type: () => Type): [string, MemberMaker] => [
    name,
    () => attribute(engine, cls, name, type()),
  ];
  const unknowns = (...names: string[]): MemberMakers =>
    new Map(names.map((name) => named(name, () => engine.types.unknown)));
  const model = named('model', () => classObject(engine, typeParametersOf(engine, cls)[0]!));
  switch (cls.fullName) {
    case `${MANAGERS}.Manager`:
      return managerMembers(engine, cls);
    case `${MANAGERS}.BaseManager`:
      return new Map([model, named('_queryset_class', () => engine.types.unknown)]);
    case `${QUERY}.QuerySet`:
    case `${QUERY}.RawQuerySet`:
      return new Map([
        model,
        ['__getitem__', () => indexing(engine, cls)],
        ['as_manager', () => asClassMethod(engine, cls, 'as_manager')],
      ]);
    // It holds others of its kind, to any depth.
    case 'django.core.exceptions.ValidationError':
      return new Map([
        ...unknowns('message', 'code', 'params', 'error_list', 'error_dict', 'message_dict', '__iter__'),
        named('messages', () => listOf(engine, strType(engine))),
      ]);
    case 'django.forms.forms.BaseForm':
      return unknowns('_meta', 'base_fields', 'declared_fields');
    // The factories put these on the classes that they make.
    case 'django.forms.formsets.BaseFormSet':
      return unknowns(...OPTIONS_OF_FORMSETS.split(' '));
    case 'django.forms.models.BaseInlineFormSet':
      return unknowns('fk');
    case 'django.forms.models.BaseModelFormSet':
      return unknowns('edit_only');
    case 'rest_framework.serializers.BaseSerializer':
    case 'rest_framework.serializers.Serializer':
    case 'rest_framework.serializers.ListSerializer':
      return unknowns('_meta', '_declared_fields', 'data', 'errors', 'validated_data', 'initial_data');
    case 'django.db.models.base.Model': {
      const exception = (name: string): Type =>
        classOfInstances(engine, instanceNamed(engine, `django.core.exceptions.${name}`));
      return new Map([
        named('DoesNotExist', () => exception('ObjectDoesNotExist')),
        named('MultipleObjectsReturned', () => exception('MultipleObjectsReturned')),
        named('NotUpdated', () => exception('ObjectNotUpdated')),
        named('_meta', () => instanceNamed(engine, 'django.db.models.options.Options')),
        ...['_default_manager', '_base_manager'].map((name): [string, MemberMaker] => [
          name,
          () => managerMember(engine, cls, name, plainManager(engine)),
        ]),
      ]);
    }
    default:
      return undefined;
  }
}

function indexing(engine: Engine, cls: Handle): Member {
  const shape = (key: string, returnType: Type): MethodShape => ({
    parameters: [parameter('positionalOnly', 'key', standardUnion(engine, key))],
    returnType,
  });
  return method(
    engine,
    cls,
    '__getitem__',
    shape('builtins.int', typeParametersOf(engine, cls).at(-1)!),
    shape('builtins.slice', selfTypeOf(engine, cls)),
  );
}

/** For `name = classmethod(name)` after the `def`. */
function asClassMethod(engine: Engine, cls: Handle, name: string): Member | undefined {
  const member = writtenMemberOf(engine, cls, name);
  const type = member && genericTypeOf(engine, member);
  return type?.kind === 'function'
    ? { ...member!, synthesized: withTraits(engine, type, Trait.ClassMethod) }
    : undefined;
}
