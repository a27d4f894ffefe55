/**
 * Values flow in circles, from argument to attribute and back, through all of a project. So they are followed in rounds:
 * what a slot holds in one round follows from what others held in the round before. That has no cycle and a fixed depth,
 * and a finished round is never taken back, so it is the same whoever asks first and survives a pause.
 */

import { untilNextChange } from '../program/cache.js';
import type { Engine } from '../program/engine.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import { step } from '../program/query.js';
import type { FunctionDef } from '../syntax/tree.js';
import type { Type } from '../types/type.js';
import type { Finding } from './evidence.js';

/** Something that is filled from elsewhere: a parameter, a variable, an attribute, a result, or a function's calls. */
export interface Slot<V> {
  readonly rules: SlotRules<V>;
  readonly compute: (view: View) => V;
  /** By round, from the first. It ends with the first state that is final. */
  readonly states: State<V>[];
}

export interface SlotRules<V> {
  nothing(engine: Engine): V;
  isSame(a: V, b: V): boolean;
  /** Whether a value that has stopped changing may stand, though further rounds might add to it. */
  isEnough(value: V): boolean;
}

interface State<V> {
  readonly value: V;
  readonly reads: readonly Read[];
  /** The round since which it has had this value. */
  readonly since: number;
  /** It would have guessed, had that been allowed yet. */
  readonly isWaiting: boolean;
  /** The files in which it is still looking, itself or through others; or was, when they grew too many. */
  readonly front: ReadonlySet<Module>;
  readonly isFinal: boolean;
}

interface Read {
  readonly slot: Slot<unknown>;
  readonly lag: 0 | 1;
  readonly state: State<unknown>;
}

/** One computation within one round. */
export interface View {
  readonly engine: Engine;
  readonly round: number;
  readonly reads: Read[];
  /** Those whose code it has evaluated. */
  readonly files: Set<Module>;
  /** The search has spread too far for there to be another round. */
  readonly isLast: boolean;
  /** What the type that is being worked out rests on. */
  basis: Slot<Finding>[];
  isGuess: boolean;
  isWaiting: boolean;
  nesting: number;
  /** Present while a function is read for one call alone. */
  binding: Binding | undefined;
}

export interface Binding {
  readonly node: FunctionDef;
  /** A tuple, parallel to the parameters, with `Unknown` where the call says nothing. */
  readonly types: Type;
}

export function createView(engine: Engine, round: number = Limit.evidenceRounds + 1, isLast = false): View {
  return {
    engine,
    round,
    reads: [],
    files: new Set(),
    isLast,
    basis: [],
    isGuess: false,
    isWaiting: false,
    nesting: 0,
    binding: undefined,
  };
}

/** Any edit may add evidence, so nothing of this layer outlives one. Each purpose has one type of value. */
export function kept<V>(engine: Engine, purpose: string, key: unknown, compute: () => V): V {
  const table: Map<unknown, V> = untilNextChange<V>(engine, purpose);
  let value = table.get(key);
  if (value === undefined && !table.has(key)) {
    value = compute();
    table.set(key, value);
    engine.runner.finished++;
  }
  return value as V;
}

/** As `kept`, for each of a key's variants. */
export function keptFor<V>(engine: Engine, purpose: string, key: unknown, variant: unknown, compute: () => V): V {
  const variants = kept(engine, purpose, key, () => new Map<unknown, V>());
  if (!variants.has(variant)) variants.set(variant, compute());
  return variants.get(variant)!;
}

export function createSlot<V>(rules: SlotRules<V>, compute: (view: View) => V): Slot<V> {
  return { rules, compute, states: [] };
}

/** What a slot held in the last round. A `lag` of 0 reads this round: calls may so read expressions, and findings both. */
export function read<V>(view: View, slot: Slot<V>, lag: 0 | 1 = 1): V {
  const state = stateAt(view.engine, slot, view.round - lag);
  view.reads.push({ slot, lag, state });
  return state.value;
}

/** Whether the flow of values has had its time. If not, the computation is made again once it has. */
export function mayGuess(view: View): boolean {
  view.isWaiting ||= !view.isLast && view.round <= Limit.roundsBeforeGuessing;
  return !view.isWaiting;
}

/** What a slot holds when all rounds are over. */
export function outcomeOf<V>(engine: Engine, slot: Slot<V>): V {
  return stateAt(engine, slot, Limit.evidenceRounds).value;
}

function stateAt<V>(engine: Engine, slot: Slot<V>, round: number): State<V> {
  const { states } = slot;
  if (states.length === 0)
    states.push({
      value: slot.rules.nothing(engine),
      reads: [],
      since: 0,
      isWaiting: false,
      front: NO_FILES,
      isFinal: false,
    });
  while (states.length <= round && !states.at(-1)!.isFinal) {
    states.push(advance(engine, slot));
    engine.runner.finished++;
  }
  return states[Math.min(round, states.length - 1)]!;
}

const NO_FILES: ReadonlySet<Module> = new Set();

function advance<V>(engine: Engine, slot: Slot<V>): State<V> {
  step(engine);
  const round = slot.states.length;
  const last = slot.states[round - 1]!;
  if (last.front.size > Limit.evidenceFront) {
    // It makes do with what the last round saw.
    const state = last.isWaiting ? computed(createView(engine, round - 1, true), slot, last, round) : last;
    return { ...state, isFinal: true };
  }
  const now = (each: Read): State<unknown> => stateAt(engine, each.slot, round - each.lag);
  const isDue = round === 1 || (last.isWaiting && round > Limit.roundsBeforeGuessing);
  const isStale = isDue || last.reads.some((each) => now(each).since !== each.state.since);
  const state = isStale ? computed(createView(engine, round), slot, last, round) : last;
  const inputs = state.reads.map(now);
  const isSettled = round - state.since >= Limit.patience && slot.rules.isEnough(state.value);
  if (!state.isWaiting && (isSettled || inputs.every(({ isFinal }) => isFinal)))
    return { ...state, front: NO_FILES, isFinal: true };
  const front = inputs.reduce((files, each) => united(files, each.front), state.front);
  return front === state.front ? state : { ...state, front };
}

function computed<V>(view: View, { rules, compute }: Slot<V>, last: State<V>, round: number): State<V> {
  const value = compute(view);
  const since = rules.isSame(value, last.value) ? last.since : round;
  return {
    value,
    reads: view.reads,
    since,
    isWaiting: view.isWaiting,
    front: united(last.front, view.files),
    isFinal: false,
  };
}

/** One of the two, if it has all of the other or is past the limit already. */
function united(a: ReadonlySet<Module>, b: ReadonlySet<Module>): ReadonlySet<Module> {
  const [large, small] = a.size >= b.size ? [a, b] : [b, a];
  if (large === small || large.size > Limit.evidenceFront) return large;
  for (const file of small) if (!large.has(file)) return new Set([...large, ...small]);
  return large;
}
