/** One run of comparing two types, and the means to try, assume and refuse within it. */

import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { noteLimit } from '../../program/marks.js';
import type { Assumption } from '../../program/relation-state.js';
import type { Type } from '../../types/type.js';
import type { Solver } from './solver.js';

export interface Relation {
  readonly engine: Engine;
  /** Holds the type variables that may be solved, on either side. All others stand for themselves. */
  solver: Solver | undefined;
  /** Whether a literal that meets a variable was declared, as in `list[Literal[1]]`, and so is not to be widened. */
  keepsLiterals: boolean;
  /** Whether remembered refusals are decided again, to learn their cause. */
  explains: boolean;
  cause: (() => string) | undefined;
  depth: number;
  /** How often a loose union was let pass where it did not really fit. */
  excuses: number;
}

export function createRelation(engine: Engine, solver?: Solver): Relation {
  return { engine, solver, keepsLiterals: false, explains: false, cause: undefined, depth: 0, excuses: 0 };
}

export function refuse(relation: Relation, cause: () => string): false {
  relation.cause = cause;
  return false;
}

/** Decides for a part of two types. A refusal is worded with the cause that was found further in, if any. */
export function relatePart(
  relation: Relation,
  decide: () => boolean,
  word: (inner: string | undefined) => string,
): boolean {
  relation.cause = undefined;
  if (decide()) return true;
  const inner = relation.cause as Relation['cause'];
  return refuse(relation, () => word(inner?.()));
}

export function because(inner: string | undefined): string {
  return inner ? `: ${inner}` : '';
}

/** Tries one alternative. If it fails, what it told the solver is taken back. */
export function tentatively({ solver }: Relation, decide: () => boolean): boolean {
  if (!solver) return decide();
  const mark = solver.mark();
  if (decide()) return true;
  solver.rollBack(mark);
  return false;
}

export function keepingLiterals(relation: Relation, keepsLiterals: boolean, decide: () => boolean): boolean {
  const outer = relation.keepsLiterals;
  relation.keepsLiterals = keepsLiterals;
  const holds = decide();
  relation.keepsLiterals = outer;
  return holds;
}

/** Decides a question that may lead back to itself. */
export function assuming(
  engine: Engine,
  kind: Assumption['kind'],
  source: Type,
  target: Type,
  decide: () => boolean,
): boolean {
  const { relations, runner } = engine;
  const question: Assumption = { kind, source, target, queryHeight: runner.stack.length };
  const assumed = indexOfAssumption(engine, question);
  if (assumed >= 0) {
    relations.lowestUsed = Math.min(relations.lowestUsed, assumed);
    return true;
  }
  const { depth } = runner;
  const { assumptions, consequences } = relations;
  const firstConsequence = consequences.length;
  let holds = false;
  assumptions.push(question);
  runner.depth += STACK_WEIGHT;
  try {
    holds = decide();
    return holds;
  } finally {
    assumptions.pop();
    // What followed from this assumption now rests on the outer ones that it used, or else is of no more use.
    if (!holds || relations.lowestUsed >= assumptions.length) consequences.length = firstConsequence;
    for (let i = firstConsequence; i < consequences.length; i++) consequences[i]!.restsOn = relations.lowestUsed;
    runner.depth = depth;
  }
}

/** Whether the pair was already found assignable under the present assumptions. */
export function followsFromAssumptions({ relations, runner }: Engine, source: Type, target: Type): boolean {
  const known = relations.consequences.find(
    (one) => one.source === source && one.target === target && one.queryHeight === runner.stack.length,
  );
  if (known) relations.lowestUsed = Math.min(relations.lowestUsed, known.restsOn);
  return known !== undefined;
}

/** A structural comparison takes about as much of the stack as this many nested expressions. */
const STACK_WEIGHT = 3;

function indexOfAssumption(engine: Engine, { kind, source, target, queryHeight }: Assumption): number {
  const { assumptions } = engine.relations;
  let growth = 0;
  for (let i = assumptions.length - 1; i >= 0 && assumptions[i]!.queryHeight === queryHeight; i--) {
    const outer = assumptions[i]!;
    if (outer.kind !== kind || outer.source.of !== source.of || outer.target.of !== target.of) continue;
    if (outer.source === source && outer.target === target) return i;
    const isSmaller = source.depth < outer.source.depth || target.depth < outer.target.depth;
    if (!isSmaller && source.of && ++growth >= Limit.relationGrowth) return i;
  }
  if (assumptions.length < Limit.relationDepth) return -1;
  noteLimit(engine, 'relationDepth');
  return 0;
}
