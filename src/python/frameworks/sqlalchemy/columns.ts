/** The attributes of the older style, whose types follow from calls of `Column` and `relationship`. */

import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { booleanOf, keywordArgument } from '../../syntax/idioms.js';
import type { Call } from '../../syntax/tree.js';
import { asInstance, isGradual } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { orNone, unmade } from '../making.js';
import { classesIn, lastNameOf, textOf, valueInClass } from '../source.js';

export const COLUMN = /^(Column|mapped_column)$/;

/** What instances hold for a column whose call has the type `Column[value]`. */
export function columnValueOf(engine: Engine, module: Module, node: Call, value: Type): Type {
  const known = isGradual(value) ? valueOfForeignKey(engine, module, node) : value;
  return isGradual(known) || !isNullable(node) ? known : orNone(engine, known);
}

export function isNullable({ args }: Call): boolean {
  const given = keywordArgument(args, 'nullable');
  return given ? booleanOf(given) === true : !keywordArgument(args, 'primary_key') && !args.some(({ star }) => star);
}

/** The table in a column's `ForeignKey("table.id")`. */
export function tableReferredToBy(column: Call): string | undefined {
  return foreignKeyOf(column)?.at(-2);
}

function foreignKeyOf({ args }: Call): string[] | undefined {
  const key = args.find(({ value }) => value.kind === 'Call' && lastNameOf(value.callee) === 'ForeignKey')?.value as
    | Call
    | undefined;
  return textOf(key?.args[0]?.value)?.split('.');
}

/** `Column(ForeignKey("shelf.id"))` takes the type of the column that it refers to, if that is in the same file. */
function valueOfForeignKey(engine: Engine, module: Module, column: Call): Type {
  const [table, name] = foreignKeyOf(column)?.slice(-2) ?? [];
  const owner = table
    ? classesIn(module).find((cls) => textOf(valueInClass(engine, cls, '__tablename__')) === table)
    : undefined;
  const target = owner && name ? valueInClass(engine, owner, name) : undefined;
  const isPlain = target?.kind === 'Call' && !foreignKeyOf(target);
  const type = isPlain ? asInstance(operandTypeOf(engine, module.frame, target)) : undefined;
  return (type && unmade(type).args[0]) ?? engine.types.unknown;
}
