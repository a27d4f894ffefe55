/**
 * A frame holds memos. Each module has one for its code as written. A function or lambda that is evaluated with
 * particular parameter types gets another, for everything inside it.
 */

import { IdTable } from '../syntax/id-table.js';
import type { FunctionDef, Lambda } from '../syntax/tree.js';
import type { Type } from '../types/type.js';
import type { Unit } from './graph.js';
import type { Module } from './module.js';

export interface Frame {
  readonly module: Module;
  /** By query; see `query.ts`. */
  readonly memos: Map<object, MemoTable<unknown>>;
  readonly invocation: Invocation | undefined;
}

export interface MemoTable<V> {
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
  /** It reads what its memos read, since those depend on the types that they were given. */
  readonly unit: Unit;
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

/** The table that a query has in a frame. */
export function memosOf<V>(frame: Frame, key: object): MemoTable<V> {
  let table = frame.memos.get(key);
  if (!table) {
    // An invocation touches few ids, which may lie far apart.
    table = frame.invocation ? new Map() : new IdTable();
    frame.memos.set(key, table);
  }
  return table as MemoTable<V>;
}
