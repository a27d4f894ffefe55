/** An edit that is on offer. */
import { changeOf, editsIn, type Outcome } from './change.js';
import type { Codebase, File, Plan } from './plan.js';
import type { Edit } from './text.js';

export const ACTION_KINDS = [
  'quickfix',
  'refactor.extract',
  'refactor.inline',
  'refactor.move',
  'refactor.rewrite',
  'source.fixAll',
  'source.organizeImports',
] as const;

export type ActionKind = (typeof ACTION_KINDS)[number];

/** It keeps nothing of the file. */
export type Action = {
  readonly title: string;
  readonly kind: ActionKind;
  /** Nothing else is as likely to be wanted. */
  readonly isPreferred?: boolean;
} & (
  | { readonly outcome: Outcome }
  | {
      plan(codebase: Codebase): Plan;
      /** It searches the whole codebase, so it had better wait until it is chosen. */
      readonly isCostly?: boolean;
    }
);

export function actionFor({ module }: File, kind: ActionKind, title: string, edits: readonly Edit[]): Action {
  return { title, kind, outcome: changeOf({ edits: editsIn(module, edits) }) };
}
