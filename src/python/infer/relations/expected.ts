/** Working back from a type that is wanted or known to the arguments of a generic class. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import type { Handle } from '../../types/handle.js';
import { isGradual, isTuple } from '../../types/predicates.js';
import { substitute, substitutionOf } from '../../types/substitute.js';
import type { InstanceType, Type, TypeVarType } from '../../types/type.js';
import { typeParametersOf, unknownValueFor } from '../annotations/type-variables.js';
import { selfInstanceOf, typeArgumentsOf, upcast } from '../classes/generics.js';
import { relate } from './assignable.js';
import { relateBothWays } from './instances.js';
import { createRelation, keepingLiterals, type Relation, tentatively } from './relation.js';
import { partlySolved, replacingOpen, solved } from './solution.js';
import { Solver } from './solver.js';

/** For `list` and `Iterable[int]`, `[int]`. Undefined if no instance of the class can fit. */
export function argumentsExpectedBy(
  engine: Engine,
  cls: Handle,
  expected: Type,
): readonly (Type | undefined)[] | undefined {
  const { unsolved } = engine.types;
  const wanted = (argument: Type): Type | undefined => (argument === unsolved ? undefined : argument);
  if (expected.kind === 'instance' && expected.of === cls) return typeArgumentsOf(engine, expected).map(wanted);
  return remember(engine, 'expectedArguments', selfInstanceOf(engine, cls), expected, () => {
    const { solver, relation, variables, instance } = openInstanceOf(engine, cls);
    if (!relateToExpected(relation, instance, expected)) return undefined;
    return variables.map((variable) => wanted(replacingOpen(solver, partlySolved(solver, variable), () => unsolved)));
  });
}

/** Bounds the variables of a value that is yet to be made, so that it will fit. */
export function relateToExpected(relation: Relation, open: Type, expected: Type): boolean {
  const solver = relation.solver!;
  if (!tentatively(relation, () => keepingLiterals(relation, true, () => relate(relation, open, expected))))
    return false;
  // A protocol's `count(self, value: Any)` does not ask for a `list[Any]`, if its `__iter__` asks for something else.
  for (const { variable, lower, uppers } of [...solver.all]) {
    if (lower && isGradual(lower) && !uppers.every(isGradual))
      solver.update(variable, { lower: undefined, widened: undefined });
  }
  return true;
}

/** The instance of `cls` that a value of the type `known` would be: `Sequence[int]` and `list` give `list[int]`. */
export function specializeFrom(engine: Engine, cls: Handle, known: InstanceType): InstanceType {
  return remember(engine, 'specialized', selfInstanceOf(engine, cls), known, () => {
    const inherited = upcast(engine, known, cls);
    if (inherited) return inherited;
    const { solver, relation, instance } = openInstanceOf(engine, cls);
    const base = upcast(engine, instance, known.of);
    if (!base || isTuple(base)) tentatively(relation, () => relate(relation, instance, known));
    else for (const [i, argument] of base.args.entries()) equate(relation, known.args[i], argument);
    const unknown = ({ original }: { original: TypeVarType }): Type => unknownValueFor(engine, original);
    return replacingOpen(solver, partlySolved(solver, instance), unknown) as InstanceType;
  });
}

function equate(relation: Relation, known: Type | undefined, open: Type): void {
  if (known) tentatively(relation, () => relateBothWays(relation, known, open));
}

interface OpenInstance {
  readonly solver: Solver;
  readonly relation: Relation;
  readonly variables: readonly TypeVarType[];
  readonly instance: InstanceType;
}

/** An instance of the class whose arguments are all to be solved. */
export function openInstanceOf(engine: Engine, cls: Handle): OpenInstance {
  const solver = new Solver(engine);
  const parameters = typeParametersOf(engine, cls);
  const variables = solver.introduce(parameters, 'own');
  const instance = substitute(engine, selfInstanceOf(engine, cls), substitutionOf(parameters, variables));
  return { solver, relation: createRelation(engine, solver), variables, instance: instance as InstanceType };
}

/** The arguments with which a value is an instance of `cls`, which may be a protocol. */
export function argumentsGivenTo(engine: Engine, cls: Handle, value: Type): readonly Type[] | undefined {
  return remember(engine, 'givenArguments', selfInstanceOf(engine, cls), value, () => {
    const { solver, relation, variables, instance } = openInstanceOf(engine, cls);
    return relate(relation, value, instance) ? variables.map((variable) => solved(solver, variable)) : undefined;
  });
}
