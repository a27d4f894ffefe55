/**
 * A frame holds memos. Each module has one for its code as written. A function or lambda that is evaluated with
 * particular parameter types gets another, for everything inside it.
 */

import { IdTable } from '../syntax/id-table.js';
import type { FunctionDef, Lambda } from '../syntax/tree.js';
import type { Type } from '../types/type.js';
import type { Unit } from './graph.js';
import type { Module } from './module.js';
import type { Memo } from './query.js';

export interface Frame {
  readonly module: Module;
  readonly memos: MemoTable;
  readonly invocation: Invocation | undefined;
}

/** By the subject's id, the first of a chain. Subjects of different kinds may share an id, but never a query. */
interface MemoTable {
  get(id: number): Memo | undefined;
  set(id: number, first: Memo): void;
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
  // An invocation touches few ids, which may lie far apart.
  return { module, memos: invocation ? new Map() : new IdTable(), invocation };
}

/** The frame that owns the code at `offset`, as seen from code in `frame`. */
export function frameAt(frame: Frame, offset: number): Frame {
  let owner = frame;
  while (owner.invocation && (offset < owner.invocation.node.start || offset >= owner.invocation.node.end)) {
    owner = owner.invocation.outer;
  }
  return owner;
}
