/** The check of one unit. Its findings are kept with the unit, in a form that survives edits to the rest of the file. */

import { createContext, type Problem } from '../infer/context.js';
import type { Engine } from '../program/engine.js';
import type { Unit } from '../program/graph.js';
import { Mark } from '../program/marks.js';
import type { Module } from '../program/module.js';
import { type Rule, tagOf } from '../rules.js';
import type { Span } from '../syntax/tree.js';
import type { Checker } from './checker.js';
import { isExcused } from './excuses.js';
import { marksThatExplain } from './imprecision.js';
import { withParentheses } from './parentheses.js';
import { levelOf, type Policy } from './policy.js';
import type { Link } from './related.js';
import { linkTo } from './related.js';

export interface Task {
  /** The statement that it checks, if it is about one. */
  readonly at?: Span;
  /** Reports into `cx`, and gives the tasks that are to follow it. It may be abandoned and run again. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most checks have nothing to follow them
  run(cx: Checker): readonly Task[] | void;
}

/** What a check found, before comments silence any of it. Each place is a `P`. */
export interface Findings<P> {
  readonly problems: {
    readonly at: P;
    readonly rule: Rule;
    readonly message: string;
    readonly link?: Link | undefined;
  }[];
  /** Statements that were not checked, or not in full. */
  readonly unchecked: P[];
  /** Statements that rest on limits. */
  readonly limits: { readonly at: P; readonly marks: number }[];
}

export function noFindings<P>(): Findings<P> {
  return { problems: [], unchecked: [], limits: [] };
}

export function addFindings<P, Q>(sum: Findings<Q>, more: Findings<P>, place: (at: P) => Q): Findings<Q> {
  for (const problem of more.problems) sum.problems.push({ ...problem, at: place(problem.at) });
  for (const at of more.unchecked) sum.unchecked.push(place(at));
  for (const { at, marks } of more.limits) sum.limits.push({ at: place(at), marks });
  return sum;
}

export function isEmpty({ problems, unchecked, limits }: Findings<unknown>): boolean {
  return problems.length + unchecked.length + limits.length === 0;
}

export function placesIn<P>({ problems, unchecked, limits }: Findings<P>): P[] {
  return [...problems.map(({ at }) => at), ...unchecked, ...limits.map(({ at }) => at)];
}

/** Tasks under way. When the engine pauses them, they go on from the same one. */
export class UnitCheck {
  readonly findings = noFindings<Span>();
  /** The last is next. */
  readonly #tasks: Task[];

  constructor(
    private readonly engine: Engine,
    private readonly module: Module,
    private readonly policy: Policy,
    readonly unit: Unit,
    tasks: readonly Task[],
  ) {
    this.#tasks = tasks.toReversed();
  }

  finish(): Findings<Span> {
    this.engine.graph.reading(this.unit, () => {
      while (this.#tasks.length > 0) this.#runNext();
    });
    return this.findings;
  }

  #runNext(): void {
    const { engine, module, policy } = this;
    const task = this.#tasks.at(-1)!;
    // Spelled out, since V8 is slow to add fields after a spread.
    const { frame, notes, trials } = createContext(engine, module.frame);
    const unchecked: Span[] = [];
    engine.runner.marks = 0;
    const cx = { engine, frame, notes, trials, module, policy, unchecked };
    const next = task.run(cx) ?? [];
    const { marks } = engine.runner;

    if (notes.length + unchecked.length > 0 || marks & Mark.noticed) this.#record(task, cx, marks);
    this.#tasks.pop();
    for (let i = next.length - 1; i >= 0; i--) this.#tasks.push(next[i]!);
  }

  #record({ at }: Task, cx: Checker, marks: number): void {
    const { notes, unchecked } = cx;
    let noticed = marks & Mark.noticed;
    const problems: Findings<Span>['problems'] = [];
    for (const note of notes) {
      if (note.kind !== 'problem' || !this.#isWanted(note) || isExcused(cx, note)) continue;
      const causes = marksThatExplain(note.rule, marks);
      if (causes === 0) problems.push(this.#worded(note));
      noticed |= causes;
    }

    // Wording may ask queries too, so nothing is recorded until it is done.
    const { findings } = this;
    for (const problem of problems) findings.problems.push(problem);
    for (const span of unchecked) findings.unchecked.push(span);
    if (noticed !== 0 && at) findings.limits.push({ at, marks: noticed });
  }

  #isWanted({ rule }: Problem): boolean {
    return levelOf(this.policy, rule) !== 'none' || (this.policy.showsHints && tagOf(rule) !== undefined);
  }

  #worded({ rule, node, message, declared }: Problem): Findings<Span>['problems'][number] {
    const { start, end } = levelOf(this.policy, rule) === 'none' ? node : withParentheses(this.module.file, node);
    const place = declared?.();
    return {
      at: { start, end },
      rule,
      message: typeof message === 'string' ? message : message(),
      link: place && linkTo(place),
    };
  }
}
