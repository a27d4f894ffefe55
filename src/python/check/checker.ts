/** What every check starts from. */

import type { Scope } from '../binding/scope.js';
import { computedTypeOf } from '../infer/answers.js';
import { type Context, type Note, report } from '../infer/context.js';
import { entryAtFault, explainDisplay } from '../infer/expressions/display-faults.js';
import { printType } from '../infer/print.js';
import { isAssignable } from '../infer/relations/assignable.js';
import { explainMismatch } from '../infer/relations/explain.js';
import { evaluationOf, rootOf } from '../infer/roots.js';
import type { Module } from '../program/module.js';
import { type Rule, tagOf } from '../rules.js';
import type { Node, Span } from '../syntax/tree.js';
import type { Type } from '../types/type.js';
import type { Policy } from './policy.js';

export interface Checker extends Context {
  readonly module: Module;
  readonly policy: Policy;
  /** Takes the code that is passed over. */
  readonly unchecked: Span[];
}

/** For checks that are costly or usually off. Others may report regardless. */
export function isEnabled({ policy }: Checker, rule: Rule): boolean {
  return policy.levels.get(rule) !== 'none' || (policy.showsHints && tagOf(rule) !== undefined);
}

export function adoptProblems(cx: Context, { notes }: { readonly notes: readonly Note[] }): void {
  for (const note of notes) if (note.kind === 'problem') cx.notes.push(note);
}

/** Reports a fault that has no rule of its own. */
export function reject(cx: Context, at: Span, message: string): void {
  report(cx, 'reportGeneralTypeIssues', at, message);
}

export function typeOf({ engine, module, frame }: Checker, node: Node): Type {
  const root = rootOf(node);
  if (root === node) return evaluationOf(engine, frame, root).type;
  return computedTypeOf(engine, module, node) ?? engine.types.unknown;
}

/** A type as messages show it. */
export function quoted({ engine }: Context, type: Type): string {
  return `"${printType(engine, type)}"`;
}

/** `subject` begins a sentence that ends with the two types, as in "The function must return". */
export function requireFit(cx: Context, rule: Rule, at: Node, given: Type, wanted: Type, subject: string): boolean {
  if (isAssignable(cx.engine, given, wanted)) return true;
  report(cx, rule, entryAtFault(cx, at, wanted) ?? at, () => {
    const cause = explainDisplay(cx, at, wanted) ?? explainMismatch(cx.engine, given, wanted);
    return `${subject} ${quoted(cx, wanted)}, not ${quoted(cx, given)}${cause ? `: ${cause}` : ''}`;
  });
  return false;
}

export function isLocalScope({ kind }: Scope): boolean {
  return kind !== 'module' && kind !== 'class';
}

export function isEllipsis(node: Node | undefined): boolean {
  return node?.kind === 'Constant' && node.value === '...';
}
