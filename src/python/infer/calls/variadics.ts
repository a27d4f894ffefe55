/** The arguments that are taken together: by `*args: *Ts`, or by the `*args` and `**kwargs` of a ParamSpec. */
import { repeated } from '../../types/construct.js';
import {
  isFunctionLike,
  isGradual,
  isTuple,
  isTypeVarTuple,
  isVariadic,
  signaturesOf,
} from '../../types/predicates.js';
import type { Parameter } from '../../types/signature.js';
import type { Type, TypeVarType } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { printType } from '../print.js';
import { tentatively } from '../relations/relation.js';
import { asWritten, partlySolved } from '../relations/solution.js';
import { relateElements } from '../relations/tuples.js';
import { tupleOf } from '../standard.js';
import type { Match } from './matching.js';
import { evaluationFor, passArguments, type Solving, singleValueOf } from './passing.js';
import { type Actual, problemAt } from './site.js';

export function passPacked(solving: Solving, { packed, layout }: Match): void {
  const { site, relation } = solving;
  const { engine } = relation;
  const variadic = layout.variadic as Parameter;
  const wanted = isTuple(variadic.type) ? variadic.type.args : [variadic.type];
  const open = wanted.findIndex(isVariadic);
  const wantedAt = (i: number): Type | undefined => {
    const fromEnd = i - packed.length + wanted.length;
    const part = wanted[i < open ? i : Math.max(fromEnd, open)];
    return part?.kind === 'repeated' ? part.of : part && !isVariadic(part) ? part : undefined;
  };
  const given = packed.map((actual, i) => {
    const evaluation = evaluationFor(solving, actual, actual.type ? undefined : wantedAt(i));
    const type = evaluation?.type ?? singleValueOf(engine, actual);
    solving.passed.push({ actual, type, evaluation, expected: undefined });
    return actual.kind === 'spread' && !isTypeVarTuple(type) ? repeated(engine, type) : type;
  });
  const elements = given.filter(isVariadic).length > 1 ? [repeated(engine, engine.types.unknown)] : given;
  if (isGradual(variadic.type) || tentatively(relation, () => relateElements(relation, elements, wanted))) return;
  const shown = relation.solver
    ? asWritten(relation.solver, partlySolved(relation.solver, variadic.type))
    : variadic.type;
  const message = (): string =>
    `Expected "${printType(engine, shown)}" for "*${variadic.name}", but got "${printType(engine, tupleOf(engine, elements))}"`;
  solving.problems.push(problemAt('reportArgumentType', packed[0]?.argument.node ?? site.at, message));
}

/** `run(f, 1, b=2)` passes the arguments after `f` to the parameters that `f` gave the ParamSpec. */
export function passForwarded(solving: Solving, paramSpec: TypeVarType, forwarded: readonly Actual[]): void {
  const { site, relation } = solving;
  const { solver } = relation;
  const value = solver?.boundsOf(paramSpec)?.lower ?? (solver ? partlySolved(solver, paramSpec) : paramSpec);
  if (isFunctionLike(value)) {
    passArguments(solving, signaturesOf(value)[0]!, forwarded);
    return;
  }
  if (value.kind !== 'typeVar' || solver?.boundsOf(value)) return;
  const passes = (kind: Actual['kind'], part: string): boolean =>
    forwarded.some(({ type, ...actual }) => actual.kind === kind && isPartOf(type!, value, part));
  if (forwarded.length === 2 && passes('spread', 'args') && passes('mapping', 'kwargs')) return;
  const { name } = value.of;
  const message = `Expected exactly "*args: ${name}.args" and "**kwargs: ${name}.kwargs" for the parameters of "${name}"`;
  solving.problems.push(problemAt('reportCallIssue', site.at, message));
}

function isPartOf(type: Type, paramSpec: TypeVarType, part: string): boolean {
  return membersOf(type).some(isGradual) || (type.of === paramSpec.of && type.detail === part);
}
