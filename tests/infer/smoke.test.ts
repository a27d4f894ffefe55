import { test } from 'vitest';
import { check } from '../literate.js';

test('smoke', () => {
  check(`
    from pathlib import Path
    from typing import Optional
    class A:
        def __init__(self, n: int):
            self.n = n
            self.xs = [n]
        @property
        def p(self): return self.xs
    reveal_type(Path("a").read_text().splitlines())  # revealed: list[str]
    reveal_type(A(1).p)  # revealed: list[int]
    def f(x: Optional[int], d: dict[str, list[int]]):
        if x is None: return
        reveal_type(x + 1)  # revealed: int
        for k, v in d.items():
            reveal_type(sorted(v, key=lambda a: -a))  # revealed: list[int]
        with open("a") as h:
            reveal_type(h.read())  # revealed: str
  `);
});
