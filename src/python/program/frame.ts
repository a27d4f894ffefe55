/**
 * A frame holds memos. Each module has one for its code as written. A function or lambda that is evaluated with
 * particular parameter types gets another, for everything inside it.
 */
import { IdTable } from '../syntax/id-table.js';
import type { FunctionDef, Lambda } from '../syntax/tree.js';
import type { Type } from '../types/type.js';
import type { Module } from './module.js';

export interface Frame {
  readonly module: Module;
  /** By query; see `query.ts`. */
  readonly memos: Map<object, SideTable<unknown>>;
  readonly invocation: Invocation | undefined;
}

export interface SideTable<V> {
  get(id: number): V | undefined;
  set(id: number, value: V | undefined): void;
}

export interface Invocation {
  readonly node: FunctionDef | Lambda;
  /** Parallel to the node's parameters, as the body sees them. */
  readonly parameterTypes: readonly Type[];
  /** The frame of the code around the node. */
  readonly outer: Frame;
  /** How many calls were followed to get here. */
  readonly callDepth: number;
}

export function createFrame(module: Module, invocation?: Invocation): Frame {
  return { module, memos: new Map(), invocation };
}

/** The frame that owns the code at `offset`, as seen from code in `frame`. */
export function frameAt(frame: Frame, offset: number): Frame {
  let owner = frame;
  while (owner.invocation && (offset < owner.invocation.node.start || offset >= owner.invocation.node.end)) {
    owner = owner.invocation.outer;
  }
  return owner;
}

/** The table that `key` has in a frame. Each key has one type of value. */
export function sideTable<V>(frame: Frame, key: object): SideTable<V> {
  let table = frame.memos.get(key);
  if (!table) {
    // An invocation touches few ids, which may lie far apart.
    table = frame.invocation ? new Map() : new IdTable();
    frame.memos.set(key, table);
  }
  return table as SideTable<V>;
}
