/** Assignability: whether a value of one type may stand where another is declared. */

import { cacheRow, entryIn, keep, trace, use } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { noteLimit } from '../../program/marks.js';
import { step } from '../../program/query.js';
import { functionOf } from '../../types/construct.js';
import { asSelf, isGradual, isInstanceOf, isObject, isParamSpec } from '../../types/predicates.js';
import { Trait } from '../../types/signature.js';
import { Contains, type FunctionType, type Type, type TypeVarType } from '../../types/type.js';
import { isLoose } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import { valuesOfVariable } from '../classes/generics.js';
import { headerOf, isFinalClass, isSubclass } from '../classes/header.js';
import { addLowerBound, addUpperBound, spreadGradual } from './bounds.js';
import { relateToCallable } from './callables.js';
import { relateToClass } from './class-objects.js';
import { relateToInstance } from './instances.js';
import { relateToProtocol } from './protocols.js';
import { assuming, createRelation, followsFromAssumptions, type Relation, tentatively } from './relation.js';
import type { Solver } from './solver.js';
import { relateFromUnion, relateLoosely, relateToUnion } from './unions.js';

export function isAssignable(engine: Engine, source: Type, target: Type): boolean {
  return source === target || relate(createRelation(engine), source, target);
}

/** Whether it fits without the grace that a loose union is given. */
export function isPlainlyAssignable(engine: Engine, source: Type, target: Type): boolean {
  const relation = createRelation(engine);
  return relate(relation, source, target) && relation.excuses === 0;
}

/** Decides assignability, and on the way tells the relation's solver what its variables must be. */
export function relate(relation: Relation, source: Type, target: Type): boolean {
  if (source === target) return true;
  const { solver } = relation;
  const isOpen = solver !== undefined && ((source.flags | target.flags) & Contains.TypeVar) !== 0;
  if (isOpen) {
    const below = solver.boundsOf(source);
    if (below) return addUpperBound(relation, below, target);
    const above = solver.boundsOf(target);
    if (above) return addLowerBound(relation, above, source);
    if (isGradual(source)) spreadGradual(relation, source, target, 'lower');
    else if (isGradual(target)) spreadGradual(relation, target, source, 'upper');
  }
  if (isGradual(source) || isGradual(target) || source.kind === 'never' || isObject(target)) return true;
  if (target.kind === 'instance' && target.detail !== undefined && source.kind === 'instance') {
    return source.of === target.of
      ? isSameValue(relation, source, target)
      : isInstanceOf(source, 'types.NotImplementedType');
  }
  return isOpen ? relateOpen(relation, solver, source, target) : relateClosed(relation, source, target);
}

function isSameValue(relation: Relation, source: Type, literal: Type): boolean {
  // An enum with a single member is that member.
  return source.detail === undefined ? relateToUnion(relation, source, literal) : source.detail === literal.detail;
}

function relateOpen(relation: Relation, solver: Solver, source: Type, target: Type): boolean {
  if (solver.hasRelated(source, target)) return true;
  const holds = descend(relation, source, target);
  if (holds && source.depth > 1) solver.noteRelated(source, target);
  return holds;
}

function relateClosed(relation: Relation, source: Type, target: Type): boolean {
  const { engine } = relation;
  const row = cacheRow<boolean>(engine, 'assignable', target, source);
  const known = use(engine, entryIn(engine, row, source));
  if (known || (known === false && !relation.explains)) return known;

  const { relations, runner } = engine;
  if (relations.consequences.length > 0 && followsFromAssumptions(engine, source, target)) return true;
  const { lowestUsed } = relations;
  const { provisionalReads } = runner;
  const { excuses } = relation;
  relations.lowestUsed = Number.POSITIVE_INFINITY;
  const entry = trace(engine, () => descend(relation, source, target));
  const holds = use(engine, entry);
  const restsOnAssumption = relations.lowestUsed < relations.assumptions.length;
  if (holds && restsOnAssumption) {
    relations.consequences.push({ source, target, queryHeight: runner.stack.length, restsOn: relations.lowestUsed });
  } else if (runner.provisionalReads === provisionalReads && relation.excuses === excuses) {
    keep(engine, row, target, source, entry);
  }
  relations.lowestUsed = restsOnAssumption ? Math.min(lowestUsed, relations.lowestUsed) : lowestUsed;
  return holds;
}

function descend(relation: Relation, source: Type, target: Type): boolean {
  step(relation.engine);
  if (relation.depth >= Limit.relationDepth) {
    noteLimit(relation.engine, 'relationDepth');
    return true;
  }
  relation.depth++;
  const holds = relateByKind(relation, source, target);
  relation.depth--;
  return holds;
}

function relateByKind(relation: Relation, source: Type, target: Type): boolean {
  const { engine } = relation;
  if (source.kind === 'alias' || target.kind === 'alias') {
    return assuming(engine, 'assignable', source, target, () =>
      relate(relation, unfold(engine, source), unfold(engine, target)),
    );
  }
  if (isLoose(source) || isLoose(target)) return relateLoosely(relation, source, target);
  if (source.kind === 'union') return relateFromUnion(relation, source, target);
  if (target.kind === 'union') return relateToUnion(relation, source, target);
  if (isParamSpec(source) !== isParamSpec(target) && (source.kind === 'function' || target.kind === 'function')) {
    return relateToCallable(relation, asParameterList(engine, source), asParameterList(engine, target) as FunctionType);
  }
  if (target.kind === 'typeVar' && isValueOf(engine, source, target)) return true;
  if (source.kind === 'typeVar') return relateVariable(relation, source, target);

  switch (target.kind) {
    case 'instance':
      return relateToInstance(relation, source, target);
    case 'class':
      return relateToClass(relation, source, target);
    case 'function':
    case 'overloaded':
      return relateToCallable(relation, source, target);
    case 'property':
      return source.kind === 'property' || (source.kind === 'instance' && isSubclass(engine, source.of, target.of));
    case 'module':
      return source.of === target.of;
    case 'repeated':
      return source.kind === 'repeated' && relate(relation, source.of, target.of);
    default:
      return false;
  }
}

/** Where the bound's methods return `Self`, `abs(x)` and `next(x)` give the variable, and not merely its bound. */
function relateVariable(relation: Relation, source: TypeVarType, target: Type): boolean {
  const { engine } = relation;
  const values = valuesOfVariable(engine, source);
  if (values.kind !== 'instance' || source.detail || !(target.flags & Contains.TypeVar))
    return relate(relation, values, target);
  if (target.kind === 'function' && tentatively(relation, () => relateToCallable(relation, source, target)))
    return true;
  const isStructural =
    target.kind === 'instance' && headerOf(engine, target.of).isProtocol && !isSubclass(engine, values.of, target.of);
  return (
    (isStructural && tentatively(relation, () => relateToProtocol(relation, source, target))) ||
    relate(relation, values, target)
  );
}

function isValueOf(engine: Engine, source: Type, variable: TypeVarType): boolean {
  if (source.kind === 'typeVar') {
    if (source.of === variable.of) return source.detail === variable.detail;
    return asSelf(source) !== undefined && asSelf(variable) !== undefined;
  }
  if (source.origin?.of === variable.of) return true;
  if (source.kind === 'instance' && headerOf(engine, source.of).hasUnknownBase) return true;
  // A final class has no other `Self`.
  return (
    source.of === asSelf(variable)?.of.declaration && source.kind === 'instance' && isFinalClass(engine, source.of)
  );
}

function asParameterList(engine: Engine, type: Type): Type {
  if (type.kind !== 'typeVar') return type;
  return functionOf(engine, { paramSpec: type, returnType: engine.types.any, traits: Trait.ParametersOnly });
}
