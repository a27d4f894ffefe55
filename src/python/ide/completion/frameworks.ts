/** The keywords, strings and parameters that only a framework knows of. */

import { frameworkSuggestionsAt } from '../../inspect/suggestions.js';
import type { Call, FunctionDef, StringLiteral } from '../../syntax/tree.js';
import type { Candidate, Prompt } from './candidate.js';
import { Tier } from './candidate.js';

export function frameworkCandidates(prompt: Prompt, place: Call | FunctionDef | StringLiteral): Candidate[] {
  const { text } = prompt.module;
  // The word may go on past the cursor, with its `=` already typed.
  const suffix = place.kind === 'Call' && !/^\w*\s*=/.test(text.slice(prompt.offset, place.end)) ? '=' : '';
  const typed = text.slice(prompt.start, prompt.offset);
  return frameworkSuggestionsAt(prompt, place, typed)
    .filter(prompt.wants)
    .map((name) => ({
      label: place.kind === 'Call' ? `${name}=` : name,
      text: name + suffix,
      kind: place.kind === 'String' ? 'attribute' : 'parameter',
      tier: Tier.Keyword,
    }));
}
