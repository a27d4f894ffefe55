/** The rules for patterns that go beyond their grammar: what they capture, and what they leave unreachable. */

import type { Expression, MappingPattern, Match, Name, Pattern } from '../tree.js';
import { checkUnique } from './signatures.js';
import type { Review } from './syntax-errors.js';

export function checkMatch(review: Review, { cases }: Match): void {
  for (const matchCase of cases) {
    const seen = new Set<string>();
    for (const capture of checkPattern(review, matchCase.pattern)) {
      if (seen.has(capture.name)) review.fail(capture, `This pattern captures "${capture.name}" twice`);
      seen.add(capture.name);
    }
    if (matchCase !== cases.at(-1) && !matchCase.guard) checkRefutable(review, matchCase.pattern, 'case');
  }
}

/** Gives the names that the pattern captures. */
function checkPattern(review: Review, pattern: Pattern): Name[] {
  const checkAll = (patterns: readonly Pattern[]): Name[] => patterns.flatMap((inner) => checkPattern(review, inner));
  switch (pattern.kind) {
    case 'ValuePattern':
      checkLiteral(review, pattern.value);
      return [];
    case 'StarPattern':
      return listOf(pattern.target);
    case 'CapturePattern':
      return [...checkAll(listOf(pattern.pattern)), ...listOf(pattern.target)];
    case 'SequencePattern': {
      const second = pattern.patterns.filter(({ kind }) => kind === 'StarPattern')[1];
      if (second) review.fail(second, 'A sequence pattern can have only one "*"');
      return checkAll(pattern.patterns);
    }
    case 'MappingPattern':
      checkKeys(review, pattern);
      return [...checkAll(pattern.patterns), ...listOf(pattern.rest)];
    case 'ClassPattern':
      checkUnique(review, pattern.keywords, 'attribute');
      return checkAll([...pattern.positional, ...pattern.keywordPatterns]);
    case 'OrPattern':
      return checkAlternatives(review, pattern.patterns);
  }
}

function checkAlternatives(review: Review, alternatives: readonly Pattern[]): Name[] {
  const captures = alternatives.map((alternative) => checkPattern(review, alternative));
  const spellings = captures.map((names) => String(names.map(({ name }) => name).sort()));
  const early = alternatives.slice(0, -1).find(catchAllOf);
  const odd = alternatives[spellings.findIndex((spelling) => spelling !== spellings[0])];
  if (early) checkRefutable(review, early, 'alternative');
  else if (odd) review.fail(odd, 'Every alternative must capture the same names');
  return captures[0]!;
}

function checkRefutable(review: Review, pattern: Pattern, noun: string): void {
  const catchAll = catchAllOf(pattern);
  if (catchAll) review.fail(catchAll, `This pattern matches everything, so no later ${noun} can be reached`);
}

function catchAllOf(pattern: Pattern): Pattern | undefined {
  if (pattern.kind === 'OrPattern') return catchAllOf(pattern.patterns.at(-1)!);
  if (pattern.kind !== 'CapturePattern') return undefined;
  return pattern.pattern ? catchAllOf(pattern.pattern) : pattern;
}

function checkKeys(review: Review, { keys }: MappingPattern): void {
  const seen = new Set<string>();
  for (const key of keys) {
    checkLiteral(review, key);
    const identity = identityOf(key);
    if (identity === undefined) continue;
    if (seen.has(identity)) review.fail(key, 'This key appears twice in the pattern');
    seen.add(identity);
  }
}

/** The same for keys that are equal in Python, as `1`, `1.0` and `True` are; undefined for a dotted name. */
function identityOf(key: Expression): string | undefined {
  switch (key.kind) {
    case 'String':
      return `${key.form} ${key.value}`;
    case 'Number':
      return key.form === 'complex' && key.value !== 0 ? `${key.value}j` : `${key.value}`;
    case 'Constant':
      return key.value === 'True' ? '1' : key.value === 'False' ? '0' : key.value;
    case 'Unary':
      if (key.operator === '+') return identityOf(key.operand);
      return identityOf(key.operand) === '0' ? '0' : `-${identityOf(key.operand)}`;
    case 'Binary':
      return `${identityOf(key.left)}${key.operator}${identityOf(key.right)}`;
    default:
      return undefined;
  }
}

function checkLiteral(review: Review, value: Expression): void {
  if (value.kind === 'FormattedString') review.fail(value, 'A pattern cannot hold an f-string or a t-string');
}

function listOf<Item>(item: Item | undefined): Item[] {
  return item === undefined ? [] : [item];
}
