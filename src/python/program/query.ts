/**
 * Queries: memoised computations that may depend on each other in cycles, to any depth, and be abandoned at any time.
 *
 * A query that is asked while it runs answers with a supposed value. The queries that saw one form a group, found as
 * Tarjan finds strongly connected components, and the group's head reruns it until every supposition holds.
 * A computation must therefore have no effect but its result, and must let every exception pass.
 */

import { digestOfType } from '../types/digest.js';
import type { Type } from '../types/type.js';
import type { Engine } from './engine.js';
import type { Frame } from './frame.js';
import type { Forgettable, Unit } from './graph.js';
import { Limit } from './limits.js';
import { giveNotice, type LimitNotice, Mark, noteLimit } from './marks.js';
import { compareText, type Subject, type SubjectKind } from './subjects.js';

export interface Query<S extends Subject, V> {
  readonly name: string;
  compute(engine: Engine, frame: Frame, subject: S, variant: Type | undefined): V;
  readonly about: SubjectKind<S>;
  readonly cycle: CycleRules<V>;
}

export interface CycleRules<V> {
  /** What to suppose at first. It may not ask a query. */
  seed(engine: Engine): V;
  /**
   * What to suppose next, given that supposing `supposed` gave `computed`. Returning `supposed` accepts the result.
   * After endless `revisions`, it must be a value that is safe whatever the truth.
   */
  revise(engine: Engine, supposed: V, computed: V, revisions: number): V;
  /** What to take in place of `computed`, where that shows that the results would grow without end. */
  generalize?(engine: Engine, supposed: V, computed: V, revisions: number): V;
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

export class Memo<S extends Subject = Subject, V = unknown> implements Forgettable {
  state = State.Idle;
  value: V | undefined = undefined;
  marks = 0;
  /** Present until the value is final. */
  work: Work<S, V> | undefined = undefined;
  variants: Map<Type, Memo<S, V>> | undefined = undefined;

  constructor(
    readonly query: Query<S, V>,
    /** The reader of all that the query reads. It is read by whoever asks. */
    readonly unit: Unit,
    /** That of another query, for the same id. */
    readonly next?: Memo,
  ) {}

  forget(): void {
    this.state = State.Idle;
    this.value = this.work = undefined;
    this.marks = 0;
  }
}

class Work<S extends Subject = Subject, V = unknown> {
  /** Tarjan's index and low link. */
  index = 0;
  lowest = 0;
  /** The lengths of the runner's lists when the query began. */
  groupStart = 0;
  staleStart = 0;
  provisionalStart = 0;
  revisions = 0;
  /** As the head of a group. */
  rounds = 0;
  hasValue = false;
  wasSupposed = false;
  wasRevised = false;
  mayRestart = true;

  constructor(
    readonly memo: Memo<S, V>,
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
  /** The reads of values that are still not final, which tell caches what not to keep. */
  provisionalReads = 0;
  shouldPause: (() => boolean) | undefined = undefined;
  /** Those of the computation under way; see `marks.ts`. */
  marks = 0;
  notices = new Map<string, LimitNotice>();
}

const TOO_DEEP = Symbol('too deep');
const PAUSED = Symbol('paused');
/** Few, since one step may parse a whole module. */
const STEPS_BETWEEN_PAUSES = 16;
const STEPS_BETWEEN_WEIGHINGS = 256 * STEPS_BETWEEN_PAUSES;

/** The value of a query about a subject. A `variant` makes a separate memo for each type. */
export function ask<S extends Subject, V>(
  engine: Engine,
  query: Query<S, V>,
  frame: Frame,
  subject: S,
  variant?: Type,
): V {
  let known = frame.memos.get(subject.id);
  while (known && known.query !== query) known = known.next;
  let memo = (known as Memo<S, V> | undefined) ?? addMemo(engine, query, frame, subject);
  if (variant) memo = variantOf(memo, variant);
  engine.graph.read(memo.unit);
  if (memo.state !== State.Done) solve(engine, memo, frame, subject, variant);
  if (memo.marks !== 0) passOnMarks(engine, memo.marks, query, frame, subject);
  return memo.value as V;
}

function solve<S extends Subject, V>(
  engine: Engine,
  memo: Memo<S, V>,
  frame: Frame,
  subject: S,
  variant: Type | undefined,
): void {
  const { runner, graph } = engine;
  const { marks } = runner;
  const { reader } = graph;
  while (memo.state === State.Idle || memo.state === State.Stale) {
    memo.work ??= new Work(memo, frame, subject, variant);
    begin(runner, memo.work);
    if (runner.stack.length === 1) drive(engine);
    else if (runner.depth > Limit.stackDepth) throw TOO_DEEP;
    else run(engine);
  }
  runner.marks = marks;
  graph.reader = reader;
  if (memo.work) readProvisionally(engine, memo.work);
}

function passOnMarks<S extends Subject, V>(
  engine: Engine,
  marks: number,
  { about }: Query<S, V>,
  { module }: Frame,
  subject: S,
): void {
  engine.runner.marks |= marks;
  if (engine.runner.stack.length > 0 || !(marks & Mark.noticed)) return;
  giveNotice(engine, marks & Mark.noticed, {
    path: module.path,
    line: module.file.lines.lineAt(about.position(subject)),
  });
}

/**
 * Offers the running query a better supposition than its seed, as a loop offers the type on entry. In a later round it
 * is merged with the last result, so that a change reaches the innermost of many loops at once.
 */
export function suppose<V>(engine: Engine, value: V, merge: (earlier: V) => V): void {
  const work = engine.runner.stack.at(-1)!;
  if (work.hasValue && (work.wasSupposed || work.revisions >= Limit.freeRevisions)) return;
  work.memo.value = work.hasValue ? merge(work.memo.value as V) : value;
  work.hasValue = true;
}

/** Counts a unit of work. It is where a pause takes effect. */
export function step({ runner, host }: Engine): void {
  if (++runner.steps % STEPS_BETWEEN_PAUSES !== 0) return;
  const megabytes = runner.steps % STEPS_BETWEEN_WEIGHINGS === 0 ? host.exhaustedHeap?.() : undefined;
  if (megabytes) throw new OutOfMemory(megabytes);
  if (runner.shouldPause?.()) throw PAUSED;
}

/** Called between the parts of long work. If it throws, the work can be taken up again where it stopped. */
export type Pause = () => void;

/** For work outside queries that keeps what it has done so far. */
export function pauseOf({ runner }: Engine): Pause {
  let parts = 0;
  return () => {
    runner.finished++;
    if (++parts % STEPS_BETWEEN_PAUSES === 0 && runner.shouldPause?.()) throw PAUSED;
  };
}

/** Whoever catches it should unload the engine's modules, or the next work will fail too. */
export class OutOfMemory extends Error {
  constructor(megabytes: number) {
    super(
      `it needs more than the ${megabytes} MB of memory that Node allows. Exclude the file, or set NODE_OPTIONS=--max-old-space-size=${2 * megabytes}`,
    );
  }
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

/** For work that nobody asked for, outside any query. Its failure is left to whoever needs what it would have given. */
export function unlessItFails<T>({ runner }: Engine, work: () => T): T | undefined {
  const { depth } = runner;
  try {
    return work();
  } catch (error) {
    if (error === PAUSED) throw error;
    runner.depth = depth;
    return undefined;
  }
}

function addMemo<S extends Subject, V>(engine: Engine, query: Query<S, V>, frame: Frame, subject: S): Memo<S, V> {
  const { invocation, module, memos } = frame;
  const unit =
    invocation?.unit ?? (module.isLibrary ? engine.graph.libraries : query.about.unitOf(module, subject, query.name));
  const memo = new Memo(query, unit, memos.get(subject.id));
  memos.set(subject.id, memo);
  return memo;
}

function variantOf<S extends Subject, V>(plain: Memo<S, V>, variant: Type): Memo<S, V> {
  plain.variants ??= new Map();
  let memo = plain.variants.get(variant);
  if (!memo) {
    memo = new Memo(plain.query, plain.unit);
    plain.variants.set(variant, memo);
  }
  return memo;
}

function begin(runner: Runner, work: Work): void {
  work.memo.state = State.Running;
  work.index = work.lowest = runner.nextIndex++;
  work.groupStart = runner.group.length;
  work.staleStart = runner.stale.length;
  work.provisionalStart = runner.provisionalReads;
  work.wasSupposed = work.wasRevised = false;
  runner.stack.push(work);
}

function readProvisionally(engine: Engine, work: Work): void {
  const reader = engine.runner.stack.at(-1)!;
  reader.lowest = Math.min(reader.lowest, work.lowest);
  engine.runner.provisionalReads++;
  if (work.memo.state !== State.Running) return;
  work.wasSupposed = true;
  if (!work.hasValue) work.memo.value = work.memo.query.cycle.seed(engine);
  work.hasValue = true;
}

/** Empties the stack. When the JavaScript stack grows too deep it unwinds to here, and the deepest query goes first. */
function drive(engine: Engine): void {
  const { runner, graph } = engine;
  const { depth } = runner;
  const { reader } = graph;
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
      graph.reader = reader;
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
    runner.marks = 0;
    engine.graph.reader = work.memo.unit;
    const computed = work.memo.query.compute(engine, work.frame, work.subject, work.variant);
    runner.depth -= Limit.queryWeight;
    record(engine, work, computed);

    if (work.lowest < work.index) joinGroup(runner, work);
    else if (work.wasSupposed || runner.group.length > work.groupStart) endRound(engine, work);
    else settle(runner, work, work.memo.marks);
  }
}

function record(engine: Engine, work: Work, result: unknown): void {
  const { memo, wasSupposed, revisions } = work;
  const { cycle } = memo.query;
  const computed = wasSupposed && cycle.generalize ? cycle.generalize(engine, memo.value, result, revisions) : result;
  const next = wasSupposed ? cycle.revise(engine, memo.value, computed, revisions) : memo.value;
  work.wasRevised = next !== memo.value;
  if (work.wasRevised) work.revisions++;
  memo.value = work.wasRevised ? next : computed;
  memo.marks |= engine.runner.marks;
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
  const supposed = members.filter((member) => member.wasSupposed);
  const isStable = !members.some((member) => member.wasRevised);
  // Giving up may draw new members into the cycle, so that too must have an end.
  const isHopeless = ++head.rounds > 2 * Limit.rounds;
  if ((isStable || isHopeless) && (!conclude(engine, isHopeless ? members : supposed) || isHopeless)) {
    const marks = members.reduce((all, { memo }) => all | memo.marks, 0);
    for (const member of others) finish(member, marks);
    settle(runner, head, marks);
    return;
  }
  if (head.rounds > Limit.rounds) giveUp(engine, supposed);

  const earliest = head.mayRestart ? members.reduce((a, b) => (comesBefore(b, a) ? b : a)) : head;
  if (earliest !== head) {
    members.forEach(forget);
    runner.stack.pop();
    earliest.memo.work = new Work(earliest.memo, earliest.frame, earliest.subject, earliest.variant);
    earliest.memo.work.mayRestart = false;
    runner.provisionalReads = head.provisionalStart;
    begin(runner, earliest.memo.work);
    return;
  }

  for (const member of others) {
    member.memo.state = State.Stale;
    runner.stale.push(member);
  }
  head.wasSupposed = head.mayRestart = false;
}

function giveUp(engine: Engine, members: readonly Work[]): void {
  noteLimit(engine, 'rounds');
  for (const member of members) {
    const { memo } = member;
    member.revisions = Number.POSITIVE_INFINITY;
    memo.value = memo.query.cycle.revise(engine, memo.value, memo.value, member.revisions);
    memo.marks |= engine.runner.marks;
  }
}

/** Returns whether any value changed. */
function conclude(engine: Engine, members: readonly Work[]): boolean {
  let isChanged = false;
  for (const { memo } of members) {
    const { cycle } = memo.query;
    const concluded = cycle.conclude ? cycle.conclude(engine, memo.value) : memo.value;
    if (concluded !== memo.value) isChanged = true;
    memo.value = concluded;
  }
  return isChanged;
}

function comesBefore(a: Work, b: Work): boolean {
  if (a.frame.module !== b.frame.module) return a.frame.module.path < b.frame.module.path;
  const order =
    a.memo.query.about.position(a.subject) - b.memo.query.about.position(b.subject) ||
    compareText(a.memo.query.name, b.memo.query.name) ||
    a.memo.query.about.compare(a.subject, b.subject) ||
    compareText(circumstancesOf(a), circumstancesOf(b));
  return order < 0;
}

/** Tells apart the memos of one query about one subject. */
function circumstancesOf({ frame, variant }: Work): string {
  let text = variant ? String(digestOfType(variant)) : '';
  for (let { invocation } = frame; invocation; invocation = invocation.outer.invocation)
    text += ` ${invocation.callDepth} ${invocation.parameterTypes.map(digestOfType)}`;
  return text;
}

function finish({ memo, frame }: Work, marks: number): void {
  // The memos of an invocation go with its frame.
  if (!frame.invocation && !frame.module.isLibrary) memo.unit.hold(memo);
  memo.state = State.Done;
  memo.marks = marks;
  memo.work = undefined;
}

function settle(runner: Runner, head: Work, marks: number): void {
  runner.stack.pop();
  runner.finished++;
  runner.provisionalReads = head.provisionalStart;
  finish(head, marks);
  while (runner.stale.length > head.staleStart) {
    const leftOver = runner.stale.pop()!;
    if (leftOver.memo.state === State.Stale) forget(leftOver);
  }
}

function forget({ memo }: Work): void {
  if (memo.state !== State.Done) memo.forget();
}
