/** The fields of a model: those that it writes, inherits, or is given. Reading them follows no relation. */

import { headerOf, isSubclass } from '../../infer/classes/header.js';
import { classScopeOf, findMember } from '../../infer/classes/members.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { Located } from '../../infer/names/lookup.js';
import { declarationCalled } from '../../infer/synthesis/factories.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { argumentAt, booleanOf, keywordArgument, lastNameOf } from '../../syntax/idioms.js';
import type { Call, Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isGradual } from '../../types/predicates.js';
import { membersOf } from '../../types/union.js';
import { handleNamed, isFrom } from '../library.js';
import { makingOf } from '../making.js';
import { classFact } from '../project-facts.js';
import type { Written } from '../source.js';
import { locatedMember, valueInClass } from '../source.js';
import { isAbstractModel, isModel, isProxy, modelReferredTo, sourceOfModel, tablesOf } from './apps.js';
import { isManager } from './managers.js';

export interface Field {
  readonly name: string;
  readonly owner: Handle;
  /** An `opaque` one has a value that we cannot read, which may be a field. A `generic` one relates to any model. */
  readonly kind: 'value' | 'foreignKey' | 'oneToOne' | 'manyToMany' | 'genericRelation' | 'generic' | 'opaque';
  /** Its class. */
  readonly cls?: Handle | undefined;
  /** Absent for one that Django adds. */
  readonly call?: Written<Call> | undefined;
  /** For the link to a parent that has its own table. */
  readonly parent?: Handle;
  readonly isImplicit?: boolean;
  /** It is no field, and may give the model any attribute. */
  readonly isContributor?: boolean;
}

const KINDS: Readonly<Record<string, Field['kind']>> = {
  OneToOneField: 'oneToOne',
  ForeignKey: 'foreignKey',
  ManyToManyField: 'manyToMany',
  GenericRelation: 'genericRelation',
  GenericForeignKey: 'generic',
  RelatedField: 'opaque',
  Field: 'value',
};

export const fieldsOf = classFact<ReadonlyMap<string, Field>>('django fields', new Map(), (engine, cls) => {
  const fields = new Map<string, Field>();
  for (const { of } of headerOf(engine, cls).mro.toReversed()) {
    if (!isModel(engine, of)) continue;
    for (const field of ownModelFieldsOf(engine, of)) fields.set(field.name, field);
    if (makingOf(of) || isAbstractModel(engine, of) || isProxy(engine, of)) continue;
    for (const field of implicitFieldsOf(engine, of, [...fields.values()]))
      if (!fields.has(field.name)) fields.set(field.name, field);
  }
  return fields;
});

export const ownModelFieldsOf = classFact<readonly Field[]>('own django fields', [], (engine, cls) => {
  const source = sourceOfModel(engine, cls);
  const names =
    cls.fullName === 'django.db.models.base.Model' ? [] : [...(classScopeOf(engine, source)?.symbols.keys() ?? [])];
  return names.flatMap((name) => {
    const node = valueInClass(engine, source, name);
    return (node?.kind === 'Call' && fieldMadeBy(engine, cls, name, { module: moduleOf(source), node })) || [];
  });
});

export function kindOfFieldClass(engine: Engine, cls: Handle): Field['kind'] | undefined {
  const { mro, hasUnknownBase } = headerOf(engine, cls);
  const known = mro.find(
    ({ of }) => /^django\.(db|contrib\.contenttypes)\./.test(of.module.name) && Object.hasOwn(KINDS, of.name),
  );
  return known ? KINDS[known.of.name] : hasUnknownBase && !isManager(engine, cls) ? 'opaque' : undefined;
}

export function optionOfField({ call }: Field, name: string): Expression | undefined {
  return call && keywordArgument(call.node.args, name);
}

export function isNullableField(field: Field): boolean {
  return booleanOf(optionOfField(field, 'null')) === true || field.cls?.name === 'NullBooleanField';
}

export function isRelation({ kind }: Field): boolean {
  return hasColumnOfKeys({ kind }) || kind === 'manyToMany' || kind === 'genericRelation';
}

/** Django refuses `pie.toppings = [...]`, which another library's field may take. */
export function isSetOnlyByManager({ kind, cls }: Field): boolean {
  return kind === 'manyToMany' && isFrom(cls, 'django');
}

/** It has a `name_id`. */
export function hasColumnOfKeys({ kind }: Pick<Field, 'kind'>): boolean {
  return kind === 'foreignKey' || kind === 'oneToOne';
}

export function primaryKeyOf(engine: Engine, model: Handle): Field | undefined {
  return [...fieldsOf(engine, model).values()].find(
    (field) => isPrimaryKey(field) || (field.isImplicit && !field.parent),
  );
}

/** The model at the other end, for a field as `holder` has it. */
export function targetOfField(engine: Engine, field: Field, holder: Handle): Handle | undefined {
  if (field.parent) return field.parent;
  const node = field.call && argumentAt(field.call.node.args, 0, 'to');
  const home = isAbstractModel(engine, field.owner)
    ? (tablesOf(engine, holder).findLast((each) => isSubclass(engine, each, field.owner)) ?? holder)
    : field.owner;
  return node && modelReferredTo(engine, { module: field.call!.module, node }, home);
}

/** The nearest class of a field's that is not Django's and defines one of some names. */
export function customizerOf(engine: Engine, cls: Handle, names: readonly string[]): Handle | undefined {
  return headerOf(engine, cls).mro.find(
    ({ of }) =>
      !of.standardName && !isFrom(of, 'django') && names.some((name) => classScopeOf(engine, of)?.symbols.has(name)),
  )?.of;
}

export function originOfField(engine: Engine, { owner, name }: Field): Located | undefined {
  return locatedMember(engine, owner, name);
}

function isPrimaryKey(field: Field): boolean {
  return booleanOf(optionOfField(field, 'primary_key')) === true || field.name === 'pk';
}

function fieldMadeBy(engine: Engine, owner: Handle, name: string, call: Written<Call>): Field | undefined {
  const { module, node } = call;
  const callee = operandTypeOf(engine, module.frame, node.callee);
  if (/^(as_manager|from_queryset)$/.test(lastNameOf(node.callee)) || declarationCalled(callee)?.standardName)
    return undefined;
  const made = callee.kind === 'class' ? callee.of : operandTypeOf(engine, module.frame, node);
  if (made.kind !== 'instance')
    return membersOf(made).some(isGradual) ? { name, owner, kind: 'opaque', call } : undefined;
  const kind = kindOfFieldClass(engine, made.of);
  if (kind)
    return callee.kind === 'class' ? { name, owner, kind, cls: made.of, call } : { name, owner, kind: 'opaque', call };
  // Such an object replaces itself with something of its own choosing.
  const contributes = !isManager(engine, made.of) && findMember(engine, made.of, 'contribute_to_class');
  return contributes ? { name, owner, kind: 'opaque', call, isContributor: true } : undefined;
}

function implicitFieldsOf(engine: Engine, owner: Handle, present: readonly Field[]): Field[] {
  const parents = headerOf(engine, owner).bases.flatMap(({ of }) => tablesOf(engine, of)[0] ?? []);
  if (parents.length > 0)
    return parents.map((parent) => ({
      name: `${parent.name.toLowerCase()}_ptr`,
      owner,
      kind: 'oneToOne',
      parent,
      isImplicit: true,
    }));
  const mayHaveKey = present.some(isPrimaryKey) || headerOf(engine, owner).hasUnknownBase;
  return mayHaveKey
    ? []
    : [{ name: 'id', owner, kind: 'value', cls: handleNamed(engine, 'django.db.models.AutoField'), isImplicit: true }];
}
