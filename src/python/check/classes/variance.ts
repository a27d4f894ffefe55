/** A type parameter that is declared covariant or contravariant may be used only in positions of that variance. */

import { isMangled } from '../../binding/scope.js';
import { boundsOf, typeParametersOf } from '../../infer/annotations/type-variables.js';
import { report } from '../../infer/context.js';
import { signatureOf } from '../../infer/declarations/function.js';
import { declaredReturnOf, returnTypeOf } from '../../infer/declarations/returns.js';
import { hasReceiver } from '../../infer/declarations/traits.js';
import { varianceOf } from '../../infer/relations/variance.js';
import type { Engine } from '../../program/engine.js';
import type { FunctionDef, Span } from '../../syntax/tree.js';
import { contains, isTuple } from '../../types/predicates.js';
import { Contains, type Type, type TypeVarType } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { bodySymbolsOf, type CheckedClass, methodNodesOf } from './checked-class.js';

/** 1 for covariant, -1 for contravariant and 0 for invariant, so that nesting multiplies. */
type Polarity = number;

const POLARITIES: Readonly<Record<string, Polarity>> = { covariant: 1, contravariant: -1, invariant: 0 };

interface Variant {
  readonly variable: TypeVarType;
  readonly variance: string;
}

export function checkVariance(checked: CheckedClass): void {
  const { engine, cls } = checked;
  for (const variable of typeParametersOf(engine, cls)) {
    const { variance } = boundsOf(engine, variable);
    if (variance !== 'covariant' && variance !== 'contravariant') continue;
    checkInBases(checked, { variable, variance });
    for (const [name, symbol] of bodySymbolsOf(checked)) {
      if (name === '__init__' || name === '__new__' || isMangled(name)) continue;
      for (const method of methodNodesOf(symbol)) checkInMethod(checked, { variable, variance }, method);
    }
  }
}

function checkInBases({ cx, engine, node, header }: CheckedClass, variant: Variant): void {
  const base = header.bases.find((each) => isMisused(engine, variant, each, 1));
  if (!base) return;
  const message = `${variant.variable.of.name} is ${variant.variance}, but the base ${base.of.name} does not use it so`;
  report(cx, 'reportGeneralTypeIssues', node.name, message);
}

function checkInMethod({ cx, engine, module }: CheckedClass, variant: Variant, method: FunctionDef): void {
  const { variable, variance } = variant;
  const check = (type: Type | undefined, polarity: Polarity, node: Span | undefined, place: string): void => {
    if (!type || !node || !isMisused(engine, variant, type, polarity)) return;
    report(
      cx,
      'reportGeneralTypeIssues',
      node,
      `${variable.of.name} is ${variance}, so it cannot be used so in ${place}`,
    );
  };
  // Stubs commonly nest a plain type variable against its variance, as in `tuple.__add__`; that is let pass.
  const isPlain = variable.of.form === 'typeVar';
  const signature = signatureOf(engine, module, method).of;
  const { parameters, paramSpec } = signature;
  for (const { name, type } of parameters.slice(hasReceiver(method, signature) ? 1 : 0)) {
    const annotation = method.parameters.find((each) => each.name.name === name)?.annotation;
    if (!isPlain || type.kind === 'typeVar') check(type, -1, annotation, 'a parameter');
  }
  check(paramSpec, -1, method.parameters.at(-1), 'a parameter');

  const returned =
    declaredReturnOf(engine, module, method) ?? returnTypeOf(engine, signatureOf(engine, module, method));
  const judged = isPlain ? membersOf(returned).find((member) => member.of === variable.of) : returned;
  check(judged, 1, method.returns ?? method.name, 'a return type');
}

/** Whether `type`, in a position of some polarity, has the variable in a position that its variance forbids. */
function isMisused(engine: Engine, variant: Variant, type: Type, polarity: Polarity): boolean {
  if (!contains(type, Contains.TypeVar)) return false;
  const isIn = (part: Type | undefined, factor = 1): boolean =>
    part !== undefined && isMisused(engine, variant, part, polarity * factor);
  switch (type.kind) {
    case 'typeVar':
      return type.of === variant.variable.of && polarity !== POLARITIES[variant.variance];
    case 'class':
    case 'repeated':
      return isIn(type.of);
    case 'union':
      return type.args.some((member) => isIn(member));
    case 'function': {
      const { parameters, paramSpec, returnType } = type.of;
      return parameters.some((each) => isIn(each.type, -1)) || isIn(paramSpec, -1) || isIn(returnType);
    }
    case 'instance': {
      if (isTuple(type)) return type.args.some((element) => isIn(element));
      const parameters = typeParametersOf(engine, type.of);
      return parameters.some((each, index) => isIn(type.args[index], POLARITIES[varianceOf(engine, each)]));
    }
    default:
      return false;
  }
}
