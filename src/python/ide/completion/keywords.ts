/** Python's own words, where they can stand. */
import type { Scope } from '../../binding/scope.js';
import { type Candidate, keywordCandidates, type Prompt, Tier } from './candidate.js';

const IN_EXPRESSIONS = ['None', 'True', 'False', 'not', 'lambda', 'await'];
// biome-ignore format: a table
const OPENING_STATEMENTS = [
  'assert', 'async', 'break', 'class', 'continue', 'def', 'del', 'elif', 'else', 'except', 'finally', 'for', 'from',
  'global', 'if', 'import', 'pass', 'raise', 'try', 'while', 'with',
];
const ONLY_IN_FUNCTIONS = ['nonlocal', 'return', 'yield'];
const CONTINUATIONS = ['and', 'as', 'async', 'else', 'for', 'from', 'if', 'in', 'is', 'not', 'or'];

/** What may follow a finished expression. `line` is the text before the word. */
export function continuationCandidates(prompt: Prompt, line: string): Candidate[] {
  if (/\bfor\s(?!.*\sin\b)/.test(line)) return keywordCandidates(prompt, ['in']);
  const likeliest = /^\s*(?:async\s+)?(?:with|except|case)\b/.test(line) ? 'as' : undefined;
  return keywordCandidates(prompt, CONTINUATIONS).map((each) =>
    each.label === likeliest ? { ...each, tier: Tier.Expected } : each,
  );
}

/** `line` is the text before the word. */
export function reservedWordCandidates(prompt: Prompt, scope: Scope, line: string): Candidate[] {
  const opensStatement = /(?:^|;|^\s*(?:if|elif|else|for|while|with|try|except|finally|def|class)\b.*:)\s*$/.test(line);
  const isInFunction = scope.kind === 'function';
  const statements = [
    ...OPENING_STATEMENTS,
    ...(isInFunction ? ONLY_IN_FUNCTIONS : []),
    ...(prompt.engine.target.version >= 310 ? ['match', 'case'] : []),
  ];
  const others = [
    ...(isInFunction ? ['yield'] : []),
    ...(/\bnot\s+$/.test(line) ? ['in'] : []),
    ...(/\byield\s+$/.test(line) ? ['from'] : []),
  ];
  return keywordCandidates(prompt, [...IN_EXPRESSIONS, ...(opensStatement ? statements : others)]);
}
