/** The state of evaluating one root expression: what was noted of its parts, and what was tried. */

import type { Engine } from '../program/engine.js';
import type { Frame } from '../program/frame.js';
import type { Rule } from '../rules.js';
import type { Expression, Node, Span } from '../syntax/tree.js';
import type { Handle, ModuleIdentity } from '../types/handle.js';
import type { FunctionType, Type } from '../types/type.js';
import { isLoose } from '../types/union.js';

export interface Context {
  readonly engine: Engine;
  readonly frame: Frame;
  readonly notes: Note[];
  /** Shared by a root and all its trials in one frame. */
  readonly trials: Trials;
}

export interface Trials {
  /** How many of the trials under way are of calls. */
  openCalls: number;
  results: Map<Expression, Map<Type | undefined, Evaluation>> | undefined;
  readonly premises: Premises | undefined;
}

/** What to take as given in place of inferring it. No query has any: they are for evaluations that are not kept here. */
export interface Premises {
  typeOf(node: Expression): Type;
  /** For a function that does not say what it returns. */
  returnOf(fn: FunctionType, argumentTypes: readonly (Type | undefined)[]): Type;
}

/** The type of an expression with all that was noted on the way. A trial's is adopted or dropped. */
export interface Evaluation {
  readonly type: Type;
  readonly notes: readonly Note[];
}

export type Note = TypeNote | CallNote | Problem;

export interface TypeNote {
  /** `denoted` is what a type expression stands for. */
  readonly kind: 'computed' | 'expected' | 'denoted';
  readonly node: Node;
  readonly type: Type;
}

/** A signature that a call resolved to, before its type variables were solved. */
export interface CallNote {
  readonly kind: 'call';
  readonly node: Node;
  readonly type: FunctionType;
}

export interface Problem {
  readonly kind: 'problem';
  readonly rule: Rule;
  readonly node: Span;
  /** A function, where wording takes work: most problems arise in trials and are never shown. */
  readonly message: string | (() => string);
  /** The declaration that the code breaks. */
  readonly declared?: (() => Declared | undefined) | undefined;
}

/** A name in a class, a function or a module; with no `name`, the class or function itself. */
export interface Declared {
  readonly holder: Handle | ModuleIdentity;
  readonly name?: string | undefined;
}

export function createContext(engine: Engine, frame: Frame, premises?: Premises): Context {
  // V8 leaves a literal that holds another to its slow path.
  const notes: Note[] = [];
  const trials = { openCalls: 0, results: undefined, premises };
  return { engine, frame, notes, trials };
}

/** A context whose notes reach `cx` only if they are adopted. */
export function branchOf({ engine, frame, trials }: Context): Context {
  const notes: Note[] = [];
  return { engine, frame, notes, trials };
}

export function adopt(cx: Context, { notes }: { readonly notes: readonly Note[] }): void {
  for (let i = 0; i < notes.length; i++) cx.notes.push(notes[i]!);
}

export function noteType<T extends Type>(cx: Context, node: Node, type: T, kind: TypeNote['kind'] = 'computed'): T {
  cx.notes.push({ kind, node, type });
  return type;
}

export function report(
  cx: Context,
  rule: Rule,
  node: Span,
  message: Problem['message'],
  declared?: Problem['declared'],
): void {
  cx.notes.push({ kind: 'problem', rule, node, message, declared });
}

/** Whether something in the notes does not fit, as opposed to being merely worth a remark. */
export function hasMismatch({ notes }: { readonly notes: readonly Note[] }): boolean {
  return notes.some(
    (note) => note.kind === 'problem' && note.rule !== 'reportDeprecated' && note.rule !== 'revealType',
  );
}

/** The context in which to report on the members of `type`: for a loose union, one that nobody reads. */
export function accountableFor(cx: Context, type: Type): Context {
  return isLoose(type) ? branchOf(cx) : cx;
}
