/** One thing that may be typed at a cursor. */

import type { NewImport } from '../../edit/imports/statements.js';
import type { Edit } from '../../edit/text.js';
import type { Kind } from '../../inspect/kinds.js';
import type { Span } from '../../syntax/tree.js';
import type { File } from '../file.js';
import type { Description } from '../hover.js';

/** Among names that match what was typed equally well, a lower tier comes first. */
export const Tier = {
  Expected: 0,
  Keyword: 1,
  Local: 2,
  Outer: 3,
  Reserved: 4,
  Builtin: 5,
  Private: 6,
  Special: 7,
  Unimported: 8,
} as const;

export interface Candidate {
  readonly label: string;
  readonly kind: Kind | 'keyword' | 'value';
  readonly tier: number;
  /** It is a member of a type that is only observed. */
  readonly isObserved?: boolean;
  /** What to insert, if not the label. */
  readonly text?: string;
  /** What to replace, if not the word before the cursor. */
  readonly span?: Span;
  /** Where within `text` lies a stand-in, which the user will want to type over. */
  readonly placeholder?: Span;
  /** The import that it needs. */
  readonly import?: NewImport;
  /** What must change elsewhere: an import, or a decorator. */
  readonly sideEdit?: Edit;
  /** It costs more than the rest, so it is asked only of the one that the user looks at. */
  describe?(): Description;
}

/** The cursor, and the word that is being typed there. */
export interface Prompt extends File {
  readonly start: number;
  readonly offset: number;
  /** Whether a name is worth offering, given what was typed. */
  wants(name: string): boolean;
}

export function tierOf(name: string, tier: number): number {
  if (!name.startsWith('_')) return tier;
  return name.startsWith('__') && name.endsWith('__') ? Tier.Special : Math.max(tier, Tier.Private);
}

export function keywordCandidates(prompt: Prompt, words: readonly string[], tier: number = Tier.Reserved): Candidate[] {
  return words.filter(prompt.wants).map((label) => ({ label, kind: 'keyword', tier }));
}
