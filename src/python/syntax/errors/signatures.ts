/** The order and the uniqueness of arguments, parameters and type parameters; the form of decorators. */

import type { Argument, ClassDef, Expression, FunctionDef, Identifier, Parameter, TypeAlias } from '../tree.js';
import type { Review } from './syntax-errors.js';

export function checkArguments(review: Review, args: readonly Argument[]): void {
  if (args.length < 2) return;
  const misplaced = findMisplacedArgument(args);
  if (misplaced) review.fail(misplaced.argument, misplaced.message);
  const keywords = args.flatMap(({ name }) => name ?? []);
  checkUnique(review, keywords, 'keyword argument');
}

function findMisplacedArgument(args: readonly Argument[]): { argument: Argument; message: string } | undefined {
  let hasKeyword = false;
  let hasMapping = false;
  for (const argument of args) {
    const isPositional = argument.star === '' && !argument.name;
    if (hasMapping && (isPositional || argument.star === '*')) {
      return { argument, message: 'A positional argument cannot follow "**"' };
    }
    if (hasKeyword && isPositional)
      return { argument, message: 'A positional argument cannot follow a keyword argument' };
    hasKeyword ||= argument.name !== undefined;
    hasMapping ||= argument.star === '**';
  }
  return undefined;
}

export function checkParameters(review: Review, parameters: readonly Parameter[]): void {
  for (const { form, defaultValue } of parameters) {
    if (defaultValue && (form === 'variadic' || form === 'keywords')) {
      review.fail(defaultValue, `A "${form === 'variadic' ? '*' : '**'}" parameter cannot have a default`);
    }
  }
  const positional = parameters.filter(({ form }) => form === 'positionalOnly' || form === 'standard');
  checkDefaultsComeLast(review, positional, 'parameter');
  checkUnique(review, parameters.map(nameOf), 'parameter');
}

export function checkTypeParameters(review: Review, owner: FunctionDef | ClassDef | TypeAlias): void {
  const { typeParameters } = owner;
  if (owner.kind === 'TypeAlias')
    review.needs(312, 'The "type" statement', { start: owner.start, end: owner.name.end });
  if (typeParameters.length === 0) return;
  const list = { start: typeParameters[0]!.start, end: typeParameters.at(-1)!.end };
  const firstDefault = typeParameters.find(({ defaultValue }) => defaultValue)?.defaultValue;
  if (firstDefault) review.needs(313, 'A default for a type parameter', firstDefault);
  else if (owner.kind !== 'TypeAlias') review.needs(312, 'A list of type parameters', list);
  for (const { star, bound } of typeParameters) {
    if (star && bound) review.fail(bound, `A type parameter with "${star}" cannot have a bound or constraints`);
  }
  checkDefaultsComeLast(review, typeParameters, 'type parameter');
  checkUnique(review, typeParameters.map(nameOf), 'type parameter');
}

export function checkDecorators(review: Review, decorators: readonly Expression[]): void {
  for (const decorator of decorators) {
    let root = decorator.kind === 'Call' ? decorator.callee : decorator;
    while (root.kind === 'Attribute') root = root.value;
    if (root.kind !== 'Name') review.needs(309, 'A decorator that is not a dotted name or a call of one', decorator);
  }
}

export function checkUnique(review: Review, names: readonly Identifier[], noun: string): void {
  if (names.length < 2) return;
  const seen = new Set<string>();
  for (const identifier of names) {
    if (seen.has(identifier.name)) review.fail(identifier, `The ${noun} "${identifier.name}" appears twice`);
    seen.add(identifier.name);
  }
}

function checkDefaultsComeLast(
  review: Review,
  parameters: readonly Pick<Parameter, 'name' | 'defaultValue'>[],
  noun: string,
): void {
  const late = parameters.find(({ defaultValue }, index) => !defaultValue && parameters[index - 1]?.defaultValue);
  if (late) review.fail(late.name, `The ${noun} "${late.name.name}" needs a default, since the one before it has one`);
}

function nameOf({ name }: { readonly name: Identifier }): Identifier {
  return name;
}
