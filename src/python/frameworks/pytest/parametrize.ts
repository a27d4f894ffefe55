/** The values that `parametrize` gives to a test's parameters. */

import { assignedExpressionOf } from '../../infer/annotations/meaning.js';
import { tupleElementsOf } from '../../infer/classes/generics.js';
import { nameListOf } from '../../infer/classes/source.js';
import { widen } from '../../infer/declarations/widening.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import { iteratedTypeOf } from '../../infer/expressions/protocols.js';
import type { Injected } from '../../infer/framework.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { argumentAt, booleanOf, elementsOf, lastNameOf } from '../../syntax/idioms.js';
import type { Call, Expression, FunctionDef, Node } from '../../syntax/tree.js';
import { asInstance, isVariadic } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { loosened, mapUnion, unionOf } from '../../types/union.js';
import { isFrom } from '../library.js';
import { followed, textOf } from '../source.js';

/** The mark that gives a parameter its values: on the function, on a class around it, or in `pytestmark`. */
export function markGiving(engine: Engine, module: Module, test: FunctionDef, name: string): Call | undefined {
  return marksOn(engine, module, test).find((mark) => {
    const names = namesOfMark(engine, module, mark);
    return (!names || names.includes(name)) && !isIndirect(engine, module, mark, name);
  });
}

export function isParametrize(node: Node | undefined): node is Call {
  return node?.kind === 'Call' && lastNameOf(node.callee) === 'parametrize';
}

export function parametrizedTypeOf(engine: Engine, module: Module, mark: Call, name: string): Injected {
  const { unknown } = engine.types;
  const names = namesOfMark(engine, module, mark);
  const values = argumentAt(mark.args, 1, 'argvalues');
  if (!names || !values) return { type: unknown };
  const spelled = textOf(argumentAt(mark.args, 0, 'argnames'));
  const column = spelled !== undefined && !spelled.includes(',') ? undefined : names.indexOf(name);
  const cellOf = (row: Type): Type => {
    if (isFrom(asInstance(row)?.of, '_pytest')) return unknown;
    if (column === undefined) return row;
    const elements = tupleElementsOf(engine, row);
    return (elements?.some(isVariadic) ? undefined : elements?.[column]) ?? unknown;
  };

  const { module: home, node } = followed(engine, { module, node: values });
  const typeOf = (part: Expression | undefined): Type => (part ? operandTypeOf(engine, home.frame, part) : unknown);
  const cells = elementsOf(node)?.map((row) => {
    if (row.kind === 'Call' && lastNameOf(row.callee) === 'param') return typeOf(argumentAt(row.args, column ?? 0, ''));
    const parts = column === undefined ? undefined : elementsOf(row);
    return parts ? typeOf(parts[column!]) : cellOf(typeOf(row));
  });
  const exact = cells?.length
    ? unionOf(engine, cells)
    : mapUnion(engine, iteratedTypeOf(engine, typeOf(node)) ?? unknown, cellOf);
  // The test may tell by another parameter which of several it has, and some are there to be refused.
  return { type: loosened(engine, widen(engine, exact)), exact: loosened(engine, exact) };
}

function marksOn(engine: Engine, module: Module, test: FunctionDef): Call[] {
  const marks: Expression[] = [];
  for (let holder: Node | undefined = test; holder; holder = enclosingBody(holder)) {
    if (holder.kind === 'FunctionDef' || holder.kind === 'ClassDef') marks.push(...holder.decorators);
  }
  const declaration = module.bound.moduleScope.symbols.get('pytestmark')?.declarations.at(-1);
  const shared = declaration && assignedExpressionOf(declaration);
  // A mark may be given a name, to be used on several tests of the file.
  const named = marks.map((node) => followed(engine, { module, node })).filter((each) => each.module === module);
  return [...named.map(({ node }) => node), ...(elementsOf(shared) ?? [shared])].filter(isParametrize);
}

function namesOfMark(engine: Engine, module: Module, { args }: Call): string[] | undefined {
  return nameListOf(engine, module, argumentAt(args, 0, 'argnames'));
}

/** Its values go to the fixture of that name. */
function isIndirect(engine: Engine, module: Module, { args }: Call, name: string): boolean {
  const given = argumentAt(args, 2, 'indirect');
  return given !== undefined && (booleanOf(given) ?? nameListOf(engine, module, given)?.includes(name) ?? true);
}
