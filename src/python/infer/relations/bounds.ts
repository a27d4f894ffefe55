/** What it means for a variable that is being solved to be assigned a type, or to be assigned to one. */

import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { gradualParameters, instanceOf, withOrigin } from '../../types/construct.js';
import { isGradual, isInstanceOf, isTuple } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import { typeVariablesIn } from '../../types/substitute.js';
import { Contains, type Type, type TypeVarType } from '../../types/type.js';
import { isLoose, mapUnion, membersOf, tightened, unionOf, widenLiterals } from '../../types/union.js';
import { boundsOf } from '../annotations/type-variables.js';
import { nominalInstanceOf } from '../classes/generics.js';
import { headerOf, isSubclass } from '../classes/header.js';
import { printType } from '../print.js';
import { homogeneousTuple, strType } from '../standard.js';
import { isAssignable, relate } from './assignable.js';
import { type Relation, refuse, tentatively } from './relation.js';
import type { Bounds } from './solver.js';

/** `source` is assigned to the variable. */
export function addLowerBound(relation: Relation, bounds: Bounds, source: Type): boolean {
  const { engine } = relation;
  const { variable } = bounds;
  if (source === engine.types.unsolved) return true;
  if (source.flags & Contains.TypeVar && typeVariablesIn(engine, source).includes(variable)) return true;

  // `list[T | None]`, while `T` is open, asks for `None` and whatever else comes.
  const known =
    source.kind === 'union' && source.flags & Contains.Unknown
      ? mapUnion(engine, source, (member) => (member === engine.types.unsolved ? undefined : member))
      : source;
  const value = admitted(relation, bounds, known);
  if (!value) return false;
  const lower = bounds.lower ? joined(relation, variable, bounds.lower, value) : value;
  if (!lower) {
    const earlier = bounds.lower!;
    return refuse(relation, () => `"${variable.of.name}" is already "${printType(engine, earlier)}"`);
  }
  const wide = relation.keepsLiterals ? value : withoutInferredLiterals(engine, value);
  const isPlain = wide === value && bounds.widened === bounds.lower;
  const widened = isPlain ? lower : bounds.widened ? joined(relation, variable, bounds.widened, wide) : wide;
  if (lower === bounds.lower && widened === bounds.widened) return true;
  // Joining thousands of literals one by one would take quadratic time, and they would be widened in the end.
  const isCrowded = lower.kind === 'union' && lower.args.length > Limit.literalMembers && bounds.uppers.length === 0;
  relation.solver!.update(variable, {
    lower: (isCrowded && bounds.lower && widened) || lower,
    widened: widened ?? lower,
  });
  return bounds.uppers.every((upper) => relate(relation, value, upper));
}

/** The variable is assigned to `target`. */
export function addUpperBound(relation: Relation, bounds: Bounds, target: Type): boolean {
  const solver = relation.solver!;
  const { variable, lower } = bounds;
  if (target === relation.engine.types.unsolved || bounds.uppers.includes(target)) return true;
  solver.update(variable, { uppers: [...bounds.uppers, target] });
  const above = solver.boundsOf(target);
  if (above) solver.update(above.variable, { below: [...above.below, variable] });
  if (!lower) return above !== undefined || mayLieBelow(relation, bounds, target);
  if (variable.of.form === 'paramSpec' && !above) return addLowerBound(relation, solver.boundsOf(variable)!, target);
  return relate(relation, lower, target);
}

/** `Any` fits every shape, and makes each variable within that shape `Any`. */
export function spreadGradual(relation: Relation, gradual: Type, shape: Type, side: 'lower' | 'upper'): void {
  const { engine, solver } = relation;
  if (!solver || !(shape.flags & Contains.TypeVar) || gradual === engine.types.unsolved) return;
  for (const variable of typeVariablesIn(engine, shape)) {
    const bounds = solver.boundsOf(variable);
    if (!bounds || bounds.lower) continue;
    if (side === 'lower') addLowerBound(relation, bounds, gradual);
    else addUpperBound(relation, bounds, gradualValueFor(engine, variable, gradual));
  }
}

function gradualValueFor(engine: Engine, variable: TypeVarType, gradual: Type): Type {
  if (variable.of.form === 'paramSpec') return gradualParameters(engine, gradual);
  return variable.of.form === 'typeVarTuple' ? homogeneousTuple(engine, gradual) : gradual;
}

/** Whether a value lies within the bound that the variable was declared with. */
export function fitsDeclaredBound(engine: Engine, variable: TypeVarType, value: Type): boolean {
  if (variable.of.form === 'self') return membersOf(value).every((member) => mayBeSelf(engine, variable, member));
  const bound = variable.of.form === 'typeVar' ? boundsOf(engine, variable).bound : undefined;
  return !bound || isAssignable(engine, value, bound);
}

export function constraintsOf(engine: Engine, variable: TypeVarType): readonly Type[] {
  return variable.of.form === 'typeVar' ? boundsOf(engine, variable).constraints : [];
}

function mayBeSelf(engine: Engine, self: TypeVarType, value: Type): boolean {
  const cls = nominalInstanceOf(engine, value)?.of;
  const owner = self.of.declaration;
  if (!cls || isSubclass(engine, cls, owner)) return true;
  return headerOf(engine, cls).hasUnknownBase || headerOf(engine, owner).isProtocol;
}

/** The value that the variable takes for `source`, if its declaration allows one. */
function admitted(relation: Relation, { original }: Bounds, source: Type): Type | undefined {
  const { engine } = relation;
  if (isGradual(source)) return gradualValueFor(engine, original, source);
  const constraints = constraintsOf(engine, original);
  if (constraints.length > 0 && isLoose(source))
    return constraintFor(engine, constraints, tightened(engine, source)) ?? engine.types.unknown;
  const value = constraints.length > 0 ? constraintFor(engine, constraints, source) : source;
  if (value && fitsDeclaredBound(engine, original, value)) return value;
  relation.cause = () => {
    const allowed = constraints.length > 0 ? constraints : [boundsOf(engine, original).bound ?? original];
    return `"${original.of.name}" must be ${allowed.map((type) => `"${printType(engine, type)}"`).join(' or ')}`;
  };
  return undefined;
}

function constraintFor(engine: Engine, constraints: readonly Type[], source: Type): Type | undefined {
  const members = membersOf(source);
  const originOf = (member: Type): TypeVarType | undefined => (member.kind === 'typeVar' ? member : member.origin);
  const origin = members[0] && originOf(members[0]);
  const isWholeVariable = source === origin || (members.length > 1 && members.every((m) => originOf(m) === origin));
  if (origin && isWholeVariable) {
    const cases = constraintsOf(engine, origin);
    if (cases.length > 0 && cases.every((one) => narrowestAbove(engine, constraints, one))) return origin;
  }
  const constraint = narrowestAbove(engine, constraints, source);
  return constraint?.kind === 'instance' ? withOrigin(engine, constraint, source.origin) : constraint;
}

function narrowestAbove(engine: Engine, candidates: readonly Type[], source: Type): Type | undefined {
  let best: Type | undefined;
  for (const candidate of candidates) {
    if (!isAssignable(engine, source, candidate)) continue;
    if (!best || (isAssignable(engine, candidate, best) && !isAssignable(engine, best, candidate))) best = candidate;
  }
  return best;
}

/** With nothing assigned yet, a variable can only be refused for its constraints. */
function mayLieBelow({ engine }: Relation, { original }: Bounds, target: Type): boolean {
  const constraints = constraintsOf(engine, original);
  if (constraints.length === 0 || target.flags & Contains.TypeVar) return true;
  return constraints.some((constraint) => isAssignable(engine, constraint, target));
}

/** A type that a variable must fit, though nothing was assigned to it and its declared bound is unrelated. */
export function upperOutsideBound(engine: Engine, { original, lower, uppers }: Bounds): Type | undefined {
  if (lower || uppers.length === 0 || original.of.form !== 'typeVar') return undefined;
  const { bound } = boundsOf(engine, original);
  const isApart = (one: Type): boolean =>
    one.kind === 'instance' &&
    !(one.flags & Contains.TypeVar) &&
    !headerOf(engine, one.of).isProtocol &&
    membersOf(bound!).every((member) => !isAssignable(engine, one, member) && !isAssignable(engine, member, one));
  return bound && uppers.find((upper) => upper.kind !== 'never' && membersOf(upper).every(isApart));
}

/** The least value that covers both, or undefined if the variable cannot stand for both at once. */
function joined(relation: Relation, variable: TypeVarType, known: Type, added: Type): Type | undefined {
  const { engine } = relation;
  if (known === added || added.flags & Contains.Pending) return known;
  if (known.flags & Contains.Pending) return added;
  if (variable.of.form === 'paramSpec') return commonParameters(relation, known, added);
  const isConstrained = constraintsOf(engine, variable).length > 0;
  if (isGradual(added)) return known;
  if (isGradual(known)) return known.kind === 'any' && !isConstrained ? known : added;

  if (isLoose(known) || isLoose(added)) return unionOf(engine, [known, added]);

  const covers = (wide: Type, narrow: Type): boolean => tentatively(relation, () => relate(relation, narrow, wide));
  if (covers(known, added)) {
    const isBetterKnown = known.flags & Contains.Unknown && !(added.flags & Contains.Unknown);
    return isBetterKnown && covers(added, known) ? added : known;
  }
  if (covers(added, known)) return added;
  if (variable.of.form === 'typeVarTuple') return joinedElements(engine, known, added);
  if (!isConstrained) return unionOf(engine, [known, added]);
  // `concat(text, "!")`, once `text: AnyStr` is known to be a `str`.
  return known.kind === 'typeVar' || added.kind === 'typeVar' ? undefined : sameConstraint(engine, known, added);
}

function sameConstraint(engine: Engine, known: Type, added: Type): Type | undefined {
  const plain = withOrigin(engine, known, undefined);
  return plain === withOrigin(engine, added, undefined) ? plain : undefined;
}

function joinedElements(engine: Engine, known: Type, added: Type): Type | undefined {
  if (known.kind !== 'instance' || known.args.length !== added.args.length) return undefined;
  const isFixed = (element: Type): boolean => element.kind !== 'repeated' && element.kind !== 'typeVar';
  if (!known.args.every(isFixed) || !added.args.every(isFixed)) return undefined;
  const elements = known.args.map((element, i) => unionOf(engine, [element, added.args[i]!]));
  return instanceOf(engine, known.of, elements);
}

/** The parameter list that both functions can be called with. */
function commonParameters(relation: Relation, known: Type, added: Type): Type | undefined {
  if (known.kind === 'function' && hasTrait(known.of, Trait.Gradual) && known.of.parameters.length === 2) return added;
  if (tentatively(relation, () => relate(relation, added, known))) return known;
  return tentatively(relation, () => relate(relation, known, added)) ? added : undefined;
}

function withoutInferredLiterals(engine: Engine, type: Type): Type {
  return mapUnion(engine, widenLiterals(engine, type), (member) => {
    if (isInstanceOf(member, 'typing.LiteralString')) return strType(engine);
    if (member.kind !== 'instance' || !isTuple(member) || !(member.flags & Contains.Literal)) return member;
    const elements = member.args.map((element) => withoutInferredLiterals(engine, element));
    return instanceOf(engine, member.of, elements);
  });
}
