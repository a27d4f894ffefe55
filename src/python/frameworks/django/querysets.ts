/** A queryset's model and rows, as its type arguments, and the models that `annotate` makes. */

import { nominalInstanceOf, upcast } from '../../infer/classes/generics.js';
import { printType } from '../../infer/print.js';
import { specializeFrom } from '../../infer/relations/expected.js';
import { tupleOf } from '../../infer/standard.js';
import type { MemberMaker, MemberMakers } from '../../infer/synthesis/methods.js';
import { acceptingAnything, method } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { compareText } from '../../program/subjects.js';
import type { Handle } from '../../types/handle.js';
import type { InstanceType, Type } from '../../types/type.js';
import { handleNamed, instanceNamed } from '../library.js';
import { attribute, madeInstance, makingOf, unmade } from '../making.js';
import { ANY_NAME } from './reverse-relations.js';

export const QUERY_SET = 'django.db.models.QuerySet';
export const ANNOTATED = { maker: 'django', kind: 'annotated' };
const REBOUND = { maker: 'django', kind: 'queryset' };

export interface Rows {
  readonly queryset: InstanceType;
  readonly model: Type;
  readonly row: Type;
}

export function rowsOf(engine: Engine, type: Type): Rows | undefined {
  const queryset = type.kind === 'class' ? undefined : nominalInstanceOf(engine, type);
  const base = handleNamed(engine, QUERY_SET);
  const [model, row = model] = (queryset && base && upcast(engine, queryset, base)?.args) ?? [];
  return model && { queryset: queryset!, model, row: row! };
}

/** A queryset of the same class with other rows. A class of the user's seldom has parameters to say so. */
export function withRows(engine: Engine, queryset: InstanceType, model: Type, row: Type): Type {
  const plain = instanceNamed(engine, QUERY_SET, [model, row]);
  const own = unmade(queryset);
  if (plain.kind !== 'instance' || own.of === plain.of) return plain;
  const specialized = own.args.length > 0 ? specializeFrom(engine, own.of, plain) : own;
  if (upcast(engine, specialized, plain.of) === plain) return specialized;
  const shown = row === model ? [model] : [model, row];
  return madeInstance(
    engine,
    `${own.of.name}[${shown.map((each) => printType(engine, each)).join(', ')}]`,
    [specialized, plain],
    REBOUND,
  );
}

/** `ANY_NAME` among them stands for those that are computed. */
export function annotationsOf(model: Type): ReadonlyMap<string, Type> {
  const making = model.kind === 'instance' ? makingOf(model.of) : undefined;
  return making?.kind === ANNOTATED.kind ? making.parts : new Map();
}

export function annotated(engine: Engine, model: Type, added: readonly (readonly [string, Type])[]): Type {
  if (model.kind !== 'instance' || added.length === 0) return model;
  const plain = unmade(model);
  const all = [...new Map([...annotationsOf(model), ...added])].sort(([a], [b]) => compareText(a, b));
  return madeInstance(engine, plain.of.name, [plain], ANNOTATED, all);
}

/** What `values_list(named=True)` gives. */
export function namedRow(engine: Engine, names: readonly string[], types: readonly Type[]): Type {
  const ofNamedTuples = ['_asdict', '_fields', '_replace'].map((name) => [name, engine.types.unknown] as const);
  const columns = names.map((name, index) => [name, types[index]!] as const);
  return madeInstance(engine, 'Row', [tupleOf(engine, types)], ANNOTATED, [...columns, ...ofNamedTuples]);
}

export function annotationMembers(engine: Engine, cls: Handle): MemberMakers {
  return new Map(
    [...makingOf(cls)!.parts].map(([name, type]): [string, MemberMaker] =>
      name === ANY_NAME
        ? ['__getattr__', () => method(engine, cls, '__getattr__', acceptingAnything(engine, type))]
        : [name, () => attribute(engine, cls, name, type)],
    ),
  );
}
