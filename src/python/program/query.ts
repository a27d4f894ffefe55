/**
 * Queries: memoised computations that may depend on each other in cycles, to any depth, and be abandoned at any time.
 *
 * A query that is asked while it runs answers with a supposed value. The queries that saw one form a group, found as
 * Tarjan finds strongly connected components, and the group's head reruns it until every supposition holds.
 * A computation must therefore have no effect but its result, and must let every exception pass.
 */

import type { Type } from '../types/type.js';
import type { Engine } from './engine.js';
import { type Frame, sideTable } from './frame.js';
import { Limit } from './limits.js';

export interface Subject {
  /** Dense within the frame's module, among the subjects of one query. */
  readonly id: number;
}

export interface Query<S extends Subject, V> {
  readonly name: string;
  compute(engine: Engine, frame: Frame, subject: S, variant: Type | undefined): V;
  /** An offset in the file. A cycle is solved from its earliest query, whichever was asked first. */
  position(subject: S): number;
  readonly cycle: CycleRules<V>;
}

export interface CycleRules<V> {
  /** What to suppose at first. It may not ask a query. */
  seed(engine: Engine): V;
  /** What to suppose next, given that supposing `supposed` gave `computed`. Returning `supposed` accepts the result. */
  revise(engine: Engine, supposed: V, computed: V, revisions: number): V;
  /** Once nothing changes, the value with whatever is left of the seed taken out. */
  conclude?(engine: Engine, value: V): V;
}

enum State {
  Idle,
  Running,
  /** Computed in this round of its group. */
  Provisional,
  /** Computed in an earlier round: the value serves only as a supposition. */
  Stale,
  Done,
}

export class Memo<S extends Subject = Subject, V = unknown> {
  state = State.Idle;
  value: V | undefined = undefined;
  /** Present until the value is final. */
  work: Work<S, V> | undefined = undefined;
  variants: Map<Type, Memo<S, V>> | undefined = undefined;
}

class Work<S extends Subject = Subject, V = unknown> {
  /** Tarjan's index and low link. */
  index = 0;
  lowest = 0;
  /** The lengths of the runner's lists when the query began. */
  groupStart = 0;
  staleStart = 0;
  revisions = 0;
  /** As the head of a group. */
  rounds = 0;
  hasValue = false;
  wasSupposed = false;
  wasRevised = false;
  mayRestart = true;

  constructor(
    readonly memo: Memo<S, V>,
    readonly query: Query<S, V>,
    readonly frame: Frame,
    readonly subject: S,
    readonly variant: Type | undefined,
  ) {}
}

export class Runner {
  /** The queries in progress. Only the last few are also on the JavaScript stack. */
  readonly stack: Work[] = [];
  readonly group: Work[] = [];
  readonly stale: Work[] = [];
  nextIndex = 0;
  depth = 0;
  steps = 0;
  finished = 0;
  /** Rises whenever a value that is not final is read, which tells caches what not to keep. */
  provisionalReads = 0;
  shouldPause: (() => boolean) | undefined = undefined;
  /** How often each limit has fired. */
  readonly limitsReached = new Map<string, number>();
  /** A sentence for each limit in each file, and how many of them have been given out. */
  readonly limitNotices = new Set<string>();
  limitNoticesTaken = 0;
}

const TOO_DEEP = Symbol('too deep');
const PAUSED = Symbol('paused');
/** Few, since one step may parse a whole module. */
const STEPS_BETWEEN_PAUSES = 16;

/** The value of a query about a subject. A `variant` makes a separate memo for each type. */
export function ask<S extends Subject, V>(
  engine: Engine,
  query: Query<S, V>,
  frame: Frame,
  subject: S,
  variant?: Type,
): V {
  const memo = memoOf(query, frame, subject, variant);
  if (memo.state === State.Done) return memo.value as V;

  const { runner } = engine;
  while (memo.state === State.Idle || memo.state === State.Stale) {
    memo.work ??= new Work(memo, query, frame, subject, variant);
    begin(runner, memo.work);
    if (runner.stack.length === 1) drive(engine);
    else if (runner.depth > Limit.stackDepth) throw TOO_DEEP;
    else run(engine);
  }
  if (memo.work) readProvisionally(engine, memo.work);
  return memo.value as V;
}

/** Offers the running query a better first supposition than its seed, as a loop offers the type on entry. */
export function suppose<V>(engine: Engine, value: V): void {
  const work = engine.runner.stack.at(-1)!;
  if (work.hasValue) return;
  work.memo.value = value;
  work.hasValue = true;
}

/** Counts a unit of work. It is where a pause takes effect. */
export function step({ runner }: Engine): void {
  if (++runner.steps % STEPS_BETWEEN_PAUSES === 0 && runner.shouldPause?.()) throw PAUSED;
}

export function noteLimit({ runner }: Engine, limit: string): void {
  runner.limitsReached.set(limit, (runner.limitsReached.get(limit) ?? 0) + 1);
  const where = runner.stack.at(-1)?.frame.module.path;
  runner.limitNotices.add(`${where ? `${where}: ` : ''}the limit ${limit} was reached, so a type may be imprecise`);
}

/** The notices that no earlier call gave. */
export function takeLimitNotices({ runner }: Engine): string[] {
  if (runner.limitNoticesTaken === runner.limitNotices.size) return [];
  const notices = [...runner.limitNotices].slice(runner.limitNoticesTaken);
  runner.limitNoticesTaken += notices.length;
  return notices;
}

export type Attempt<T> =
  | { readonly kind: 'done'; readonly value: T }
  /** Finished queries are kept. With no progress, the next attempt needs a longer slice. */
  | { readonly kind: 'paused'; readonly madeProgress: boolean };

/** Runs `work` until it ends or `shouldPause` says so. To resume, attempt the same work again. */
export function attempt<T>({ runner }: Engine, work: () => T, shouldPause: () => boolean): Attempt<T> {
  const { finished, shouldPause: outer, depth } = runner;
  runner.shouldPause = shouldPause;
  try {
    return { kind: 'done', value: work() };
  } catch (error) {
    if (error !== PAUSED) throw error;
    return { kind: 'paused', madeProgress: runner.finished > finished };
  } finally {
    runner.shouldPause = outer;
    runner.depth = depth;
  }
}

function memoOf<S extends Subject, V>(query: Query<S, V>, frame: Frame, subject: S, variant?: Type): Memo<S, V> {
  const table = sideTable<Memo<S, V>>(frame, query);
  let memo = table.get(subject.id);
  if (!memo) {
    memo = new Memo();
    table.set(subject.id, memo);
  }
  if (!variant) return memo;
  memo.variants ??= new Map();
  if (!memo.variants.has(variant)) memo.variants.set(variant, new Memo());
  return memo.variants.get(variant)!;
}

function begin(runner: Runner, work: Work): void {
  work.memo.state = State.Running;
  work.index = work.lowest = runner.nextIndex++;
  work.groupStart = runner.group.length;
  work.staleStart = runner.stale.length;
  work.wasSupposed = work.wasRevised = false;
  runner.stack.push(work);
}

function readProvisionally(engine: Engine, work: Work): void {
  const reader = engine.runner.stack.at(-1)!;
  reader.lowest = Math.min(reader.lowest, work.lowest);
  engine.runner.provisionalReads++;
  if (work.memo.state !== State.Running) return;
  work.wasSupposed = true;
  if (!work.hasValue) work.memo.value = work.query.cycle.seed(engine);
  work.hasValue = true;
}

/** Empties the stack. When the JavaScript stack grows too deep it unwinds to here, and the deepest query goes first. */
function drive(engine: Engine): void {
  const { runner } = engine;
  const { depth } = runner;
  while (runner.stack.length > 0) {
    try {
      runner.depth = 0;
      run(engine);
    } catch (error) {
      if (error === TOO_DEEP) continue;
      for (const list of [runner.stack, runner.group, runner.stale]) list.splice(0).forEach(forget);
      throw error;
    } finally {
      runner.depth = depth;
    }
  }
  runner.nextIndex = 0;
}

/** Runs the top of the stack until it can be popped. */
function run(engine: Engine): void {
  const { runner } = engine;
  const height = runner.stack.length;
  while (runner.stack.length === height) {
    const work = runner.stack[height - 1]!;
    step(engine);
    runner.depth += Limit.queryWeight;
    const computed = work.query.compute(engine, work.frame, work.subject, work.variant);
    runner.depth -= Limit.queryWeight;
    record(engine, work, computed);

    if (work.lowest < work.index) joinGroup(runner, work);
    else if (work.wasSupposed || runner.group.length > work.groupStart) endRound(engine, work);
    else settle(runner, work, [work]);
  }
}

function record(engine: Engine, work: Work, computed: unknown): void {
  const { memo } = work;
  const next = work.wasSupposed ? work.query.cycle.revise(engine, memo.value, computed, work.revisions) : memo.value;
  work.wasRevised = next !== memo.value;
  if (work.wasRevised) work.revisions++;
  memo.value = work.wasRevised ? next : computed;
  work.hasValue = true;
}

function joinGroup(runner: Runner, work: Work): void {
  work.memo.state = State.Provisional;
  runner.group.push(runner.stack.pop()!);
  const reader = runner.stack.at(-1)!;
  reader.lowest = Math.min(reader.lowest, work.lowest);
}

function endRound(engine: Engine, head: Work): void {
  const { runner } = engine;
  const others = runner.group.splice(head.groupStart);
  const members = [head, ...others];
  const isOverdue = ++head.rounds > Limit.rounds;
  if (isOverdue) noteLimit(engine, 'rounds');
  const isStable = isOverdue || !members.some((member) => member.wasRevised);
  if (
    isStable &&
    (!conclude(engine, isOverdue ? members : members.filter((member) => member.wasSupposed)) || isOverdue)
  ) {
    settle(runner, head, members);
    return;
  }

  const earliest = head.mayRestart ? members.reduce((a, b) => (comesBefore(b, a) ? b : a)) : head;
  if (earliest !== head) {
    members.forEach(forget);
    runner.stack.pop();
    earliest.memo.work = new Work(earliest.memo, earliest.query, earliest.frame, earliest.subject, earliest.variant);
    earliest.memo.work.mayRestart = false;
    begin(runner, earliest.memo.work);
    return;
  }

  for (const member of others) {
    member.memo.state = State.Stale;
    runner.stale.push(member);
  }
  head.wasSupposed = head.mayRestart = false;
}

/** Returns whether any value changed. */
function conclude(engine: Engine, members: readonly Work[]): boolean {
  let isChanged = false;
  for (const { memo, query } of members) {
    const concluded = query.cycle.conclude ? query.cycle.conclude(engine, memo.value) : memo.value;
    if (concluded !== memo.value) isChanged = true;
    memo.value = concluded;
  }
  return isChanged;
}

function comesBefore(a: Work, b: Work): boolean {
  if (a.frame.module !== b.frame.module) return a.frame.module.path < b.frame.module.path;
  const distance = a.query.position(a.subject) - b.query.position(b.subject);
  if (distance !== 0) return distance < 0;
  return a.query === b.query ? a.subject.id < b.subject.id : a.query.name < b.query.name;
}

function settle(runner: Runner, head: Work, members: readonly Work[]): void {
  runner.stack.pop();
  runner.finished++;
  for (const { memo } of members) {
    memo.state = State.Done;
    memo.work = undefined;
  }
  while (runner.stale.length > head.staleStart) {
    const leftOver = runner.stale.pop()!;
    if (leftOver.memo.state === State.Stale) forget(leftOver);
  }
}

function forget({ memo }: Work): void {
  if (memo.state === State.Done) return;
  memo.state = State.Idle;
  memo.value = memo.work = undefined;
}
