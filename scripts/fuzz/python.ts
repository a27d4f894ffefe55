// Changes to Python that mostly keep its syntax and spoil its meaning, and so reach past the parser.
import { parseFile } from '../../src/python/syntax/parse.js';
import type { Node, Span } from '../../src/python/syntax/tree.js';
import { walk } from '../../src/python/syntax/walk.js';
import type { Random } from './random.js';

// biome-ignore format: a table
export const PYTHON_FRAGMENTS = [
  '(', ')', '[', ']', '{', '}', '"', "'", '"""', 'f"', 'f"{', 't"{', '\\', '\\\n', '\\N{', '#', '\n', '\r\n', '\n    ', '\n\t',
  ' ', ':', ',', ';', '.', '=', ':=', '->', '*', '**', '/', '@', '!', '-', '|', '_', '0', '1.', '0x', 'x', '.x', '()', '[0]',
  ' def ', 'class ', ' if ', ' else ', ' for ', ' in ', ' not ', ' and ', ' as ', 'lambda ', 'yield ', 'await ', 'async ',
  'return ', 'del ', 'match ', 'case ', 'type ', 'import ', 'global ', 'self.a', '# type: ', '# type: ignore[', '# pyright: ',
];

// biome-ignore format: a table
const ATOMS = [
  '...', 'None', '()', '[]', '{}', '""', 'b""', '0', '-1', '10 ** 30', '99999999999999999999', 'True', 'self', 'cls', 'super()',
  'type', 'object', 'tuple', 'property', '__class__', 'Any', 'Never', 'Self', 'Callable', 'Generic', 'Protocol', 'TypedDict',
  'NamedTuple', 'Enum', 'Flag', 'TypeVar', 'ParamSpec', 'TypeVarTuple', 'NewType', 'TypeAlias', 'TypeAliasType', 'Literal',
  'Union', 'Optional', 'Annotated', 'Concatenate', 'Unpack', 'Final', 'ClassVar', 'Required', 'TypeIs', 'overload', 'final',
  'dataclass', 'field', 'InitVar', 'partial', 'namedtuple', 'cast', 'isinstance', 'len', 'reveal_type', 'assert_type',
];

/** `$` stands for the expression that is replaced, and `§` for any other. */
// biome-ignore format: a table
const WRAPPERS = [
  '$()', '$(§)', '§($)', '§($, §)', '§(*$)', '§(**$)', '§(x=$)', '$[§]', '§[$]', '§[$, §]', '$[()]', '$[:]', '$[-1]', '*$', '[$]',
  '[*$]', '($, §)', '($, *§)', '{$: §}', '{**$}', '$ | §', '$ + §', '$ * §', '$ and §', '$ or §', 'not $', '$ is §', '$ == §',
  '$ in §', '($ if § else §)', '(lambda x=§: $)', '(x := $)', '[$ for x in §]', '[x for x in $]', '(await $)', '(yield $)', '"$"',
  'f"{$}"', '$.args', '$.value', '$.__class__', '$.__init__', '$.__call__', 'type($)', 'type[$]', 'list[$]', 'tuple[$, ...]',
  'Callable[[$], §]', 'Callable[$, §]', 'Optional[$]', 'isinstance($, §)', 'isinstance(§, $)', 'dict(a=$)', 'max($, 1)',
];

const IMPORTS = [
  'from typing import *',
  'from enum import Enum, Flag',
  'from dataclasses import dataclass, field, InitVar',
  'from functools import partial',
  'from collections import namedtuple\n',
].join('; ');

const EXPRESSION = /^(Name|Number|String|Constant|Attribute|Subscript|Call|Binary|Compare|List|Tuple|Dict|Lambda)$/;
const LONGEST_GROWTH = 60_000;

interface Parts {
  readonly text: string;
  readonly expressions: Node[];
  /** Names that are not expressions: of functions, classes, parameters and members. */
  readonly identifiers: Node[];
}

export function mutate(random: Random, original: string): string {
  const parts = partsOf(original);
  const { expressions, identifiers } = parts;
  if (expressions.length === 0 || identifiers.length === 0) return original;
  const edits = Array.from({ length: 1 + random.below(2 + expressions.length / 8) }, () => editOf(random, parts));
  let [text, limit] = [original, original.length];
  for (const [{ start, end }, replacement] of edits.sort(([a], [b]) => b.start - a.start)) {
    if (end > limit) continue;
    text = text.slice(0, start) + replacement + text.slice(end);
    limit = start;
  }
  return IMPORTS + text;
}

/** Wraps one expression in the same way again and again, or repeats a few lines. */
export function grow(random: Random, text: string): string {
  const parts = partsOf(text);
  if (parts.expressions.length === 0) return text;
  const times = random.pick([30, 90, 190, 3000]);
  if (random.oneIn(4)) {
    const lines = text.split(/^/m);
    const at = random.below(lines.length);
    const piece = lines.slice(at, at + 1 + random.below(3)).join('');
    return lines.toSpliced(at, 0, piece.repeat(Math.min(times, LONGEST_GROWTH / piece.length))).join('');
  }
  const { start, end } = random.pick(parts.expressions);
  const [before = '', after = ''] = random
    .pick(WRAPPERS)
    .split('$')
    .map((side) => side.replaceAll('§', () => otherOf(random, parts, start)));
  const count = Math.min(times, LONGEST_GROWTH / (before + after).length);
  const grown = before.repeat(count) + text.slice(start, end) + after.repeat(count);
  return IMPORTS + text.slice(0, start) + grown + text.slice(end);
}

function editOf(random: Random, parts: Parts): [Span, string] {
  const { text, expressions, identifiers } = parts;
  const node = random.pick(random.oneIn(6) ? identifiers : expressions);
  if (node.kind === 'Identifier') return [node, textOf(text, near(random, identifiers, node.start))];
  if (random.oneIn(12)) return [{ start: node.start, end: node.end + (text[node.end] === ',' ? 1 : 0) }, ''];
  const pattern = random.oneIn(2) ? '§' : random.pick(WRAPPERS);
  return [
    node,
    pattern.replace(/[$§]/g, (mark) => (mark === '$' ? textOf(text, node) : otherOf(random, parts, node.start))),
  ];
}

function otherOf(random: Random, { text, expressions, identifiers }: Parts, offset: number): string {
  const nodes = random.pick([expressions, expressions, identifiers, []]);
  return nodes.length > 0 ? textOf(text, near(random, nodes, offset)) : random.pick(ATOMS);
}

/** What is near is likely to be in scope, or to be the very thing that is being defined. */
function near(random: Random, nodes: readonly Node[], offset: number): Node {
  const here = nodes.findLastIndex(({ start }) => start <= offset);
  return nodes[here + random.below(16) - 10] ?? random.pick(nodes);
}

function partsOf(text: string): Parts {
  const parts: Parts = { text, expressions: [], identifiers: [] };
  walk(parseFile(text, { isStub: false, bodies: 'eager' }).module, (node) => {
    if (node.kind === 'Identifier') parts.identifiers.push(node);
    else if (EXPRESSION.test(node.kind) && node.end - node.start < 200) parts.expressions.push(node);
  });
  return parts;
}

function textOf(text: string, { start, end }: Span): string {
  return text.slice(start, end);
}
