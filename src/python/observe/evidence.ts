/** What is found of a slot, and the clues that it was found from. */

import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Node } from '../syntax/tree.js';
import type { Type } from '../types/type.js';
import { isOpen, isTelling, merge } from './merge.js';
import { createSlot, keptFor, read, type Slot, type SlotRules, type View } from './rounds.js';

export type ClueKind =
  // Where values come from.
  | 'argument'
  | 'namesakeArgument'
  | 'default'
  | 'callback'
  | 'assignment'
  | 'store'
  | 'item'
  | 'return'
  | 'subclass'
  | 'dispatch'
  | 'family'
  // What is guessed where none is seen to come.
  | 'override'
  | 'docstring'
  | 'test'
  | 'passedTo'
  | 'members';

/** Code in some file. */
export interface Site<N extends Node = Node> {
  readonly module: Module;
  readonly node: N;
}

export interface Clue extends Site {
  readonly kind: ClueKind;
  readonly type: Type;
  /** It rests on more than the flow of values. */
  readonly isGuess: boolean;
  readonly basis: readonly Slot<Finding>[];
  /** What the wording needs besides the place, such as the members that are used. */
  readonly detail?: string;
}

export interface Finding {
  readonly type: Type;
  readonly isGuess: boolean;
  /** Those that the type was made from; for `Unknown`, those that led nowhere. */
  readonly clues: readonly Clue[];
  readonly subject: Subject | undefined;
}

/** What a slot stands for. An attribute that nothing declares has no place. */
export interface Subject {
  readonly kind: 'parameter' | 'variable' | 'attribute' | 'result' | 'expression';
  readonly name: string;
  readonly site: Site | undefined;
}

const FINDINGS: SlotRules<Finding> = {
  nothing: ({ types }) => ({ type: types.unknown, isGuess: false, clues: [], subject: undefined }),
  isSame: (a, b) => a.type === b.type && a.isGuess === b.isGuess,
  isEnough: ({ type, isGuess }) => !isGuess && !isOpen(type),
};

/** The type of the slot for a key and a variant, on which the view's present work then rests. */
export function consult(
  view: View,
  purpose: string,
  key: unknown,
  variant: unknown,
  find: (view: View) => Finding,
): Type {
  const slot = keptFor(view.engine, purpose, key, variant, () => createSlot(FINDINGS, find));
  const { type, isGuess } = read(view, slot);
  view.basis.push(slot);
  view.isGuess ||= isGuess;
  return type;
}

/** Works out a type apart from the view's other work, and notes what it rests on. */
export function clueFrom(view: View, kind: ClueKind, { module, node }: Site, work: () => Type): Clue {
  const { basis, isGuess } = view;
  view.basis = [];
  view.isGuess = false;
  const clue = { kind, module, node, type: work(), isGuess: view.isGuess, basis: view.basis };
  view.basis = basis;
  view.isGuess = isGuess;
  return clue;
}

/** A type that only helps to choose among clues, and so is no part of any. */
export function aside(view: View, site: Site, work: () => Type): Type {
  return clueFrom(view, 'assignment', site, work).type;
}

export function guess(kind: ClueKind, { module, node }: Site, type: Type, detail = ''): Clue {
  return { kind, module, node, type, isGuess: true, basis: [], detail };
}

export function tells(clues: readonly Clue[]): boolean {
  return clues.some(({ type }) => isTelling(type));
}

/** Guesses count only where the rest leaves something open. */
export function conclude(engine: Engine, subject: Subject, all: readonly Clue[]): Finding {
  const typeOf = (clues: readonly Clue[]): Type =>
    merge(
      engine,
      clues.map(({ type }) => type),
    );
  const firm = all.filter(({ isGuess }) => !isGuess);
  const type = typeOf(firm);
  const whole = firm.length < all.length && isOpen(type) ? typeOf(all) : type;
  return { type: whole, isGuess: whole !== type, clues: whole === type && isTelling(type) ? firm : all, subject };
}
