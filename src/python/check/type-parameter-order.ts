/** The order of the type parameters of a class or alias: it must be plain which one each argument is for. */

import { boundsOf } from '../infer/annotations/type-variables.js';
import type { Span, TypeParameter } from '../syntax/tree.js';
import { isTypeVarTuple } from '../types/predicates.js';
import { typeVariablesIn } from '../types/substitute.js';
import type { TypeVarType } from '../types/type.js';
import type { Checker } from './checker.js';
import { reject } from './checker.js';

interface Owner {
  readonly name: Span;
  /** Those in brackets, at which a fault is shown. */
  readonly typeParameters: readonly TypeParameter[];
}

export function checkParameterOrder(cx: Checker, owner: Owner, parameters: readonly TypeVarType[]): void {
  for (const [index, variable] of parameters.entries()) {
    const fault = faultOfPlace(cx, variable, parameters.slice(0, index));
    const written = owner.typeParameters.find(({ name }) => name.name === variable.of.name);
    if (fault) reject(cx, written ?? owner.name, fault);
  }
}

function faultOfPlace({ engine }: Checker, variable: TypeVarType, earlier: readonly TypeVarType[]): string | undefined {
  const { name, form } = variable.of;
  const { defaultType } = boundsOf(engine, variable);
  const pack = earlier.find(isTypeVarTuple);
  if (pack && form === 'typeVarTuple') return `${name} is a second TypeVarTuple, after ${pack.of.name}`;
  if (!defaultType) {
    const optional = earlier.find((each) => boundsOf(engine, each).defaultType);
    return optional && `${name} needs a default, since it follows ${optional.of.name}, which has one`;
  }
  if (pack && form === 'typeVar') return `${name} follows a TypeVarTuple, so it cannot have a default`;
  const stray = typeVariablesIn(engine, defaultType).find(
    ({ of }) => !earlier.some((each) => each.of.declaration === of.declaration),
  );
  return stray && `The default of ${name} uses ${stray.of.name}, which is not an earlier type parameter`;
}
