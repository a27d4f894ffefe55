/** What every check starts from. */
import type { Context, Note, Rule } from '../infer/context.js';
import type { Module } from '../infer/module.js';
import type { Policy } from './policy.js';

export interface Checker extends Context {
  readonly module: Module;
  readonly policy: Policy;
}

/** For checks that are costly and usually off. Others may report regardless. */
export function isEnabled({ policy }: Checker, rule: Rule): boolean {
  return policy.levels.get(rule) !== 'none';
}

export function adoptProblems(cx: Context, { notes }: { readonly notes: readonly Note[] }): void {
  for (const note of notes) if (note.kind === 'problem') cx.notes.push(note);
}
