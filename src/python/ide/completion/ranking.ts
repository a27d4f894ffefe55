/** The order of candidates: by how they match what was typed, how they suit the place, and how near they were last used. */
import { matchQuality, Quality } from '../matching.js';
import { type Candidate, Tier } from './candidate.js';

/** What sort of name the syntax calls for. */
export type Role = 'type' | 'exception' | 'decorator';

export interface Setting {
  readonly typed: string;
  readonly role: Role | undefined;
  /** Higher for a label that is used often and close by. */
  readonly familiarity: ReadonlyMap<string, number>;
}

/** A keyword that opens a statement counts as much as one use a few lines away. */
const FAMILIARITY_OF_KEYWORDS = 0.3;

export function ranked(candidates: readonly Candidate[], { typed, role, familiarity }: Setting): Candidate[] {
  const scored = candidates.map((candidate, index) => {
    const { label, tier } = candidate;
    const quality = candidate.span ? Quality.Prefix : (matchQuality(typed, label) ?? Quality.Prefix);
    const usual = tier === Tier.Reserved ? FAMILIARITY_OF_KEYWORDS : 0;
    // Keywords, builtins and private names are not put forward before a letter asks for them.
    const isHeldBack = !typed && tier >= Tier.Reserved;
    // These come in a telling order already: that of their declarations, or of the search for imports.
    const isOrdered = tier <= Tier.Keyword || tier === Tier.Unimported;
    const scores = [
      fitOf(candidate, quality),
      Math.min(tier, Tier.Local),
      unsuitability(candidate, role),
      isOrdered || isHeldBack ? 0 : -(familiarity.get(label) ?? usual),
      tier,
    ];
    return { candidate, index, scores, key: isOrdered ? '' : label.toLowerCase() };
  });
  scored.sort((a, b) => compare(a.scores, b.scores) || (a.key === b.key ? a.index - b.index : a.key < b.key ? -1 : 1));
  return scored.map(({ candidate }) => candidate);
}

/** At one degree of match a name in scope beats one to import, but `Any` means `typing.Any` sooner than `any`. */
function fitOf({ tier }: Candidate, quality: number): number {
  return Math.max(quality, Quality.Prefix) + (tier === Tier.Unimported ? 0.5 : 0);
}

/** Told by kind and spelling alone, since a long list cannot wait for the type of each name. */
function unsuitability({ kind, label }: Candidate, role: Role | undefined): number {
  switch (role) {
    case 'type':
      return /^(class|enum|typeAlias|typeParameter|module)$/.test(kind) || /^_?[A-Z](?![A-Z_]{2})/.test(label) ? 0 : 1;
    case 'exception':
      return /(Error|Exception|Warning|Exit|Interrupt|Iteration)$/.test(label) ? 0 : 1;
    case 'decorator':
      return /^(function|module|property)$/.test(kind) || /^(property|staticmethod|classmethod)$/.test(label) ? 0 : 1;
    default:
      return 0;
  }
}

function compare(a: readonly number[], b: readonly number[]): number {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return a[index]! - b[index]!;
  return 0;
}
