/** Assignability to a callable: the source must accept every call that the target does, and return what it promises. */

import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import { functionOf } from '../../types/construct.js';
import { isInstanceOf, signaturesOf } from '../../types/predicates.js';
import { hasTrait, Trait } from '../../types/signature.js';
import type { FunctionType, OverloadedType, Type } from '../../types/type.js';
import { callableOf } from '../calls/callable.js';
import { headerOf } from '../classes/header.js';
import { isPlaceholderBody, returnTypeOf } from '../declarations/returns.js';
import { printType } from '../print.js';
import { relate } from './assignable.js';
import { spreadGradual } from './bounds.js';
import { relateParameters } from './parameter-lists.js';
import { assuming, because, keepingLiterals, type Relation, refuse, relatePart, tentatively } from './relation.js';
import { partlySolved } from './solution.js';
import { Solver } from './solver.js';

export function relateToCallable(relation: Relation, source: Type, target: FunctionType | OverloadedType): boolean {
  const { engine } = relation;
  const callable = callableOf(engine, source);
  if (!callable) {
    if (source.kind !== 'instance' || !headerOf(engine, source.of).hasUnknownBase) return false;
    spreadGradual(relation, engine.types.unknown, target, 'lower');
    return true;
  }
  const decide = (): boolean => signaturesOf(target).every((wanted) => relateSomeOverload(relation, callable, wanted));
  return callable === source ? decide() : assuming(engine, 'assignable', source, target, decide);
}

function relateSomeOverload(relation: Relation, source: FunctionType | OverloadedType, target: FunctionType): boolean {
  if (source.kind === 'function') return relateFunction(relation, source, target);
  // The twin for `LiteralString` is a last resort, or `str.upper` would be taken to accept nothing else.
  const overloads = source.args.some(givesLiteralString)
    ? source.args.toSorted((a, b) => Number(givesLiteralString(a)) - Number(givesLiteralString(b)))
    : source.args;
  if (overloads.some((overload) => tentatively(relation, () => relateFunction(relation, overload, target)))) {
    return true;
  }
  return relateByCases(relation, source, target) || refuse(relation, () => 'none of its overloads fits');
}

function givesLiteralString({ of: { returnType } }: FunctionType): boolean {
  const isLiteralString = (type: Type): boolean => isInstanceOf(type, 'typing.LiteralString');
  return returnType !== undefined && (isLiteralString(returnType) || returnType.args.some(isLiteralString));
}

/** Overloads for `str` and for `bytes` together accept `str | bytes`. */
function relateByCases(relation: Relation, source: OverloadedType, target: FunctionType): boolean {
  const { engine, solver } = relation;
  const { parameters } = target.of;
  const types = parameters.map(({ type }) => (solver ? partlySolved(solver, type) : type));
  const index = types.findIndex((type) => type.kind === 'union');
  if (index < 0 || types.findLastIndex((type) => type.kind === 'union') !== index) return false;
  return types[index]!.args.every((type) => {
    const narrowed = functionOf(engine, {
      ...target.of,
      parameters: parameters.with(index, { ...parameters[index]!, type }),
    });
    return relateSomeOverload(relation, source, narrowed);
  });
}

function relateFunction(relation: Relation, generic: FunctionType, target: FunctionType): boolean {
  const { engine, solver } = relation;
  if (generic.of.typeParameters.length > 0) relation.solver ??= new Solver(engine);
  const source = relation.solver?.instantiate(generic, 'borrowed') ?? generic;
  const holds =
    keepingLiterals(relation, true, () => relateParameters(relation, source.of, target.of)) &&
    relateReturns(relation, source, target);
  relation.solver = solver;
  return holds;
}

function relateReturns(relation: Relation, source: FunctionType, target: FunctionType): boolean {
  const { engine } = relation;
  if (hasTrait(target.of, Trait.ParametersOnly) || promisesNoResult(engine, target)) return true;
  const wanted = returnTypeOf(engine, target);
  if (wanted.kind === 'any') return true;
  const given = returnTypeOf(engine, source);
  // The literal in `lambda: 0` is inferred.
  const isDeclared = source.of.returnType !== undefined && source.of.declaration !== undefined;
  return relatePart(
    relation,
    () => keepingLiterals(relation, isDeclared || relation.keepsLiterals, () => relate(relation, given, wanted)),
    (inner) => `it returns "${printType(engine, given)}", not "${printType(engine, wanted)}"${because(inner)}`,
  );
}

/** A protocol's `def read(self): ...` leaves the result open, though its own body gives `None`. */
function promisesNoResult(engine: Engine, { of: { returnType, declaration } }: FunctionType): boolean {
  const node = !returnType && declaration ? nodeOf(engine, declaration) : undefined;
  return node?.kind === 'FunctionDef' && isPlaceholderBody(engine, moduleOf(declaration!), node);
}
