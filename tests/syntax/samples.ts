/** Python that uses every form of the grammar, and seeded ways to damage it. */

import fc from 'fast-check';

export const SAMPLES: readonly string[] = String.raw`
"""A docstring."""
from __future__ import annotations
import a.b.c as d, e
from ...pkg.mod import (f as g, h,)
from . import *
----
x = y = *a, b[1:2, ::3, *c], {**d, 'k': -1.5e3j}, {e, *f}, [0x_ff, 0o7, 0b1, 1_000], (), (g,)
x: list[int] = [i for i in j if k if (m := i)] if not z else lambda a, /, b=1, *c, d, **e: a @ b ** -c
x **= a < b <= c is not d not in e and f or g | h ^ i & j << k // l % ~m
----
lazy import a.b as c, d
lazy from .e import (f as g, h)
lazy = [*i for i in j], {*k for k in m if k}, {**n for n in p}, (*q for q in r), s(*t for t in u)
match lazy:
    case +1 | -2.5 | +3 - 4j: pass
----
@decorator(1, *a, key=2, **b)
async def function[T: int, *Ts, **P](self, a: int = 1, /, *args: *Ts, b, **kwargs) -> T:
    """Text with a ( and a # in it."""
    global counter
    async with a as (b, c), d as self.e:
        self.f, [self.g, *self.h] = await i(j for j in k)
    async for self.m in n:
        yield {p: q async for p, q in r}
    else:
        raise Error from None
----
class Child[T = int](Base, metaclass=Meta):
    field: int  # a comment

    def method(this, values):
        # type: (list[int]) -> None
        def inner(default=(yield)):
            nonlocal values
            yield from values
        this.total += sum(
            values,
        )
        this.items = []  # type: list[int]
        return lambda: (yield)

    def other(self): del self.a, b[0]; assert c, "d"
----
def loops():
	while a:
		if b: break
		elif c:
			continue
		else: pass
	try:
		x = 1 + \
2
	except (A, B) as error: raise
	except C, D: pass
	except: pass
	else: pass
	finally: pass
	try: pass
	except* E: pass
	with (a as b, c,): return
----
def strings():
    a = f"{b!r:>{width}.{c['d']}} {e = } {{ {f"{g:#x}"} \t" 'plain' rf'\{h}'
    i = t'''{j
        + k} "quoted" ''' t"{l:{m}}"
    return b'\x00\n' Rb"\d", u"é\u00e9", """
def not_code():
""", ñ
----
def soft(match, case, type):
    match(case).x = type(match)
    match[0]: int = 1
    type Alias[T] = list[T]
    match a, *b:
        case 1 | -2 | 3 + 4j | 'a' 'b' | None | c.d: pass
        case [e, *_, (f, g)] | (e, f, g) if e:
            pass
        case {'k': Point(0, y=h) as i, **rest}: pass
        case _:
            return
`.split('----\n');

// biome-ignore format: a table
const FRAGMENTS = [
  '(', ')', '[', ']', '{', '}', '"', "'", '"""', 'f"', 'f"{', '\\', '\\\n', '#', '\n', '\r\n', '\n    ', '\n\t', ' ', '\f',
  ':', ',', ';', '.', '=', ':=', '*', '**', '/', '@', '!', '-', '|', '_', '0', '1.', 'x', 'é', '😀', '$', ' def ', 'class ',
  ' if ', ' else ', ' for ', ' in ', ' not ', ' as ', 'lambda ', 'yield ', 'await ', 'async ', 'return ', 'del ', 'match ',
  'case ', 'type ', 'self.a', '# type: int',
];

const edit = fc.record({
  place: fc.noBias(fc.nat(9999)),
  removed: fc.constantFrom(0, 0, 0, 1, 1, 2, 5, 30),
  inserted: fc.oneof(fc.constant(''), fc.constantFrom(...FRAGMENTS), fc.constantFrom(...FRAGMENTS)),
});

/** One of `sources` after up to `maxEdits` edits. */
export function mutants(sources: readonly string[], maxEdits: number): fc.Arbitrary<string> {
  const editLists = fc.array(edit, { minLength: 1, maxLength: maxEdits });
  return fc.tuple(fc.constantFrom(...sources), editLists).map(([source, edits]) => {
    const characters = [...source];
    for (const { place, removed, inserted } of edits)
      characters.splice(place % (characters.length + 1), removed, inserted);
    return characters.join('');
  });
}
