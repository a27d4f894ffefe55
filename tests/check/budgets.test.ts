// A limit makes an answer less precise, says where, and causes no diagnostic.
import { expect, test } from 'vitest';
import { openProject } from '../../src/api/index.js';

const times = (count, make, separator = ', ') => Array.from({ length: count }, (_, i) => make(i)).join(separator);
const nested = (depth, open, inner, close) => `${open.repeat(depth)}${inner}${close.repeat(depth)}`;

function checked(code, mode = 'standard') {
  const settings = `[tool.typewell]\ntypeCheckingMode = "${mode}"\nreportUnnecessaryTypeIgnoreComment = true\n`;
  const project = openProject({ files: { 'main.py': code, 'pyproject.toml': settings } });
  const errors = project.diagnosticsOf('main.py').map(({ location, rule }) => `${location.start.line + 1} ${rule}`);
  const limits = project.warnings().map((warning) => warning.replace(/.*main.py:(\d+): the limit (\w+) .*/, '$1 $2'));
  return { errors, limits };
}

test.each([
  ['dataclasses', '@dataclass\nclass Row:\n    id: int\n    w: list[float]', (w) => `Row(1, [${w}])`],
  ['typed dicts', 'class Row(TypedDict):\n    id: int\n\n    w: list[float]', (w) => `{"id": 1, "w": [${w}]}`],
])(
  'a table of 50,000 %s is within every limit, and its one fault is found',
  (_, definition, row) => {
    const rows = times(50_000, (i) => row(i === 49_990 ? '""' : '1'), ',\n');
    const { errors, limits } = checked(
      `from dataclasses import dataclass\nfrom typing import TypedDict\n${definition}\nrows: list[Row] = [\n${rows}]\n`,
    );
    expect([errors.length, limits]).toEqual([1, []]);
  },
  120_000,
);

const PAST_A_LIMIT = {
  nestedCalls: `def f[T](x: T) -> T: return x\ny: list[float] = ${nested(49, 'f(', '[1]', ')')}`,
  typeDepth: `a = ${nested(20, '[', '1', ']')}\nprint(a)  # type: ignore`,
  selfNesting: 'a = 1\nwhile input():\n    a = (a, "")\nprint(a)',
  revisions:
    'from typing import Callable\ndef later[T](x: T) -> Callable[[], T]: return lambda: x\na = 1\nwhile input():\n    a = later(a)\nprint(a)',
  tupleLength: `from typing import Literal\nCODES = (${times(300, (i) => `"c${i}"`)})\nfirst: Literal["c0"] = CODES[0]`,
  literalMembers: `from typing import Literal\ndef f(a: Literal[${times(9, String)}]) -> Literal[${times(17, String)}]:\n    return a + a`,
  tupleExpansions: `from typing import Literal as L\ndef f(t: tuple[${times(7, () => 'bool')}]) -> tuple[L[True], ${times(6, () => 'bool')}] | tuple[L[False], ${times(6, () => 'bool')}]:\n    return t`,
  expectedMembers: `class Box[T]:\n    def __init__(self, item: T) -> None: self.item = item\n${times(40, (i) => `class C${i}: ...`, '\n')}\nclass Last(C39): ...\nbox: ${times(40, (i) => `Box[C${i}]`, ' | ')} = Box(Last())`,
  callChain: `from collections.abc import Callable\nclass C0:\n    def __call__(self) -> int: return 1\n${times(10, (i) => `class C${i + 1}:\n    __call__ = C${i}()`, '\n')}\nf: Callable[[], int] = C10()\nn = C10()()`,
  trials: `from typing import overload\n${times(300, (i) => `class C${i}: ...\n@overload\ndef f(x: list[C${i}]) -> int: ...`, '\n')}\ndef f(x: object) -> int: return 1\nclass Last(C299): ...\nf([Last()])`,
};

test.each(Object.entries(PAST_A_LIMIT))('%s causes no diagnostic in strict mode, and hides no other', (limit, code) => {
  const lines = code.split('\n').length;
  const { errors, limits } = checked(`${code}\nwrong: int = ""\n`, 'strict');
  expect(errors).toEqual([`${lines + 1} reportAssignmentType`]);
  expect(limits).toContainEqual(expect.stringMatching(`^\\d+ ${limit}$`));
});

test('a statement past a limit keeps the faults that the limit cannot explain', () => {
  const code = `def f[T](x: T) -> T: return x\n\ny: list[float] = ${nested(60, 'f(', '[absent]', ')')}\n`;
  expect(checked(code)).toEqual({ errors: ['3 reportUndefinedVariable'], limits: ['3 nestedCalls'] });
});

test('the items of a long tuple of several classes are a guess', () => {
  expect(checked(`MIXED = ("a", ${times(300, String)})\nMIXED[0].upper()\n`)).toEqual({ errors: [], limits: [] });
});

test('literals that a loop hands on stay literals', () => {
  const code = `
from typing import Literal
def take(letter: Literal["a", "b", "c", "d", "e"]) -> None: ...
def shift() -> None:
    a, b, c, d, e = "a", "b", "c", "d", "e"
    while input():
        a = b; b = c; c = d; d = e
    take(a)
`;
  expect(checked(code)).toEqual({ errors: [], limits: [] });
});

test('the library names the limit behind a type, until the code changes', () => {
  const project = openProject({ files: { 'main.py': `\na = ${nested(20, '[', '1', ']')}\n` } });
  project.typeAt('main.py', { line: 1, character: 0 });
  expect(project.warnings()).toEqual([expect.stringContaining('main.py:2: the limit typeDepth was reached')]);
  project.setOverlay('main.py', 'a = 1\n');
  expect(project.warnings()).toEqual([]);
});
