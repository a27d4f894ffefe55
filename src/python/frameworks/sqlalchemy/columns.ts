/** The attributes of the older style, whose types follow from calls of `Column` and `relationship`. */

import { meaningOf } from '../../infer/annotations/meaning.js';
import { typeSpelledBy } from '../../infer/annotations/spelling.js';
import { headerOf } from '../../infer/classes/header.js';
import { classNodeOf } from '../../infer/classes/source.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { booleanOf, keywordArgument, lastNameOf } from '../../syntax/idioms.js';
import type { Call, Expression } from '../../syntax/tree.js';
import { asInstance, isGradual } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { handleCalledBy, handleNamed, isFrom } from '../library.js';
import { orNone, standardUnion } from '../making.js';
import { argumentsOf, calleeOf, classesIn, textOf, valueInClass } from '../source.js';
import { tableNameOf } from './mapped-classes.js';

export const COLUMN = /^(Column|mapped_column)$/;

/** By the names of SQLAlchemy's types, for the versions in which they do not say so themselves. */
const VALUES: Readonly<Record<string, string>> = {
  String: 'builtins.str',
  Integer: 'builtins.int',
  Boolean: 'builtins.bool',
  Float: 'builtins.float',
  Numeric: 'decimal.Decimal',
  DateTime: 'datetime.datetime',
  Date: 'datetime.date',
  Time: 'datetime.time',
  Interval: 'datetime.timedelta',
  LargeBinary: 'builtins.bytes',
};

/** What instances hold for a column whose call has the type `Column[solved]`. */
export function columnValueOf(engine: Engine, module: Module, node: Call, solved: Type | undefined): Type {
  const isSolved = solved && !membersOf(solved).some(isGradual);
  const known =
    valueOfType(engine, module, node, isSolved ? solved : undefined) ?? valueOfForeignKey(engine, module, node);
  return isGradual(known) || !isNullable(node) ? known : orNone(engine, known);
}

function valueOfType(engine: Engine, module: Module, { args }: Call, solved: Type | undefined): Type | undefined {
  const written =
    keywordArgument(args, 'type_') ?? args.find(({ name, value }) => !name && value.kind !== 'String')?.value;
  // It holds a `MutableDict` or the like, which plain values are turned into.
  if (written?.kind === 'Call' && lastNameOf(written.callee) === 'as_mutable') return engine.types.any;
  const cls = written && handleCalledBy(engine, module, calleeOf(written));
  if (!cls || !classNodeOf(engine, cls)) return solved;
  const [first] = argumentsOf(written);
  // `Enum(Colour)` holds members, though its class derives from `String`.
  if (cls.name.toLowerCase() === 'enum')
    return (
      (first && asInstance(typeSpelledBy(engine, operandTypeOf(engine, module.frame, first.value)))) ??
      engine.types.unknown
    );
  // Its code knows the shape of what it holds.
  if (headerOf(engine, cls).mro.some(({ of }) => /^(JSON|PickleType)$/.test(of.name) && isFrom(of, 'sqlalchemy')))
    return engine.types.any;
  if (/^uuid$/i.test(cls.name) && isFrom(cls, 'sqlalchemy') && handleNamed(engine, 'sqlalchemy.Uuid') && !first)
    return standardUnion(engine, 'uuid.UUID');
  const name = isFrom(cls, 'sqlalchemy')
    ? headerOf(engine, cls).mro.find(({ of }) => Object.hasOwn(VALUES, of.name))?.of.name
    : undefined;
  return solved ?? (name ? standardUnion(engine, VALUES[name]!) : undefined);
}

export function isNullable({ args }: Call): boolean {
  const given = keywordArgument(args, 'nullable');
  return given ? booleanOf(given) === true : !keywordArgument(args, 'primary_key') && !args.some(({ star }) => star);
}

/** The table in a column's `ForeignKey("table.id")` or `ForeignKey(Table.id)`. */
export function tableReferredToBy(engine: Engine, module: Module, column: Call): string | undefined {
  const key = foreignKeyOf(column);
  const holder = key?.kind === 'Attribute' ? meaningOf(engine, module, key.value) : undefined;
  return holder?.kind === 'class' ? tableNameOf(engine, holder.handle) : textOf(key)?.split('.').at(-2);
}

/** The argument of its `ForeignKey`. */
export function foreignKeyOf({ args }: Call): Expression | undefined {
  const key = args.find(({ value }) => value.kind === 'Call' && lastNameOf(value.callee) === 'ForeignKey');
  return key && argumentsOf(key.value)[0]?.value;
}

/** `Column(ForeignKey("shelf.id"))` takes the type of the column that it refers to, if that is in the same file. */
function valueOfForeignKey(engine: Engine, module: Module, column: Call): Type {
  const [table, key] = [tableReferredToBy(engine, module, column), foreignKeyOf(column)];
  const name = key && (textOf(key)?.split('.').at(-1) ?? lastNameOf(key));
  const owner = table
    ? classesIn(module).find((cls) => textOf(valueInClass(engine, cls, '__tablename__')) === table)
    : undefined;
  const target = owner && name ? valueInClass(engine, owner, name) : undefined;
  const isPlain = target?.kind === 'Call' && !foreignKeyOf(target);
  return (isPlain && valueOfType(engine, module, target, undefined)) || engine.types.unknown;
}
