/** Which argument of a call goes to a parameter. */

import type { Argument, Call, FunctionDef, Lambda, Parameter } from '../syntax/tree.js';

/** How a value may be passed. The index counts the arguments that are written, so it leaves out a bound `self`. */
export interface Position {
  readonly index: number | undefined;
  readonly name: string | undefined;
}

/** The argument at a position, or else the `*values` or `**values` that may hold it. */
export function argumentFor({ args }: Call, { index, name }: Position): Argument | undefined {
  const named = name === undefined ? undefined : args.find((each) => each.name?.name === name);
  if (named) return named;
  const positional = args.filter((each) => !each.name && each.star !== '**');
  const spread = positional.findIndex(({ star }) => star);
  const placed =
    index === undefined || index < 0 ? undefined : positional[spread >= 0 && spread <= index ? spread : index];
  return placed ?? (name === undefined ? undefined : args.find(({ star }) => star === '**'));
}

/** Among all of its function's parameters, `self` included. */
export function positionOf(parameter: Parameter): Position {
  const { form, name, parent } = parameter;
  const index = (parent as FunctionDef | Lambda).parameters.indexOf(parameter);
  return { index: form === 'keywordOnly' ? undefined : index, name: form === 'positionalOnly' ? undefined : name.name };
}

/** The parameter that an argument goes to, when the first `skipped` are bound. */
export function parameterFor(
  { parameters }: FunctionDef | Lambda,
  argument: Argument,
  skipped: number,
): Parameter | undefined {
  if (argument.star) return undefined;
  if (argument.name) return parameters.find(({ name }) => name.name === argument.name!.name);
  const positional = parameters.filter(({ form }) => form === 'standard' || form === 'positionalOnly');
  return (
    positional[(argument.parent as Call).args.indexOf(argument) + skipped] ??
    parameters.find(({ form }) => form === 'variadic')
  );
}

/** Whether the function could be called so, going by the number and the names of the arguments. */
export function accepts(node: FunctionDef | Lambda, call: Call, skipped: number): boolean {
  const takesAnyName = node.parameters.some(({ form }) => form === 'keywords');
  const isTaken = (argument: Argument): boolean =>
    argument.star !== '' ||
    (argument.name !== undefined && takesAnyName) ||
    parameterFor(node, argument, skipped) !== undefined;
  const isGiven = (parameter: Parameter): boolean => {
    if (parameter.defaultValue || parameter.form === 'variadic' || parameter.form === 'keywords') return true;
    return argumentFor(call, shifted(positionOf(parameter), -skipped)) !== undefined;
  };
  return call.args.every(isTaken) && node.parameters.slice(skipped).every(isGiven);
}

export function shifted({ index, name }: Position, by: number): Position {
  return { index: index === undefined ? undefined : index + by, name };
}
