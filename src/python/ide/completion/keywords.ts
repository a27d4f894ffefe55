/** Python's own words, where they can stand. */
import type { Scope } from '../../binding/scope.js';
import { type Candidate, keywordCandidates, type Prompt } from './candidate.js';

const IN_EXPRESSIONS = ['None', 'True', 'False', 'not', 'lambda', 'await'];
// biome-ignore format: a table
const OPENING_STATEMENTS = [
  'assert', 'async', 'break', 'class', 'continue', 'def', 'del', 'elif', 'else', 'except', 'finally', 'for', 'from',
  'global', 'if', 'import', 'pass', 'raise', 'try', 'while', 'with',
];
const ONLY_IN_FUNCTIONS = ['nonlocal', 'return', 'yield'];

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
