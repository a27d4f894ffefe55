import type { Case, Cases } from '../perform.js';

const doing =
  (action: string) =>
  (files: Case['files'], rest: Partial<Case> = {}): Case => ({ files, action, ...rest });
const [variable, inline, fn, method] = ['Extract a variable', 'Inline', 'Extract a function', 'Extract a method'].map(
  doing,
);
const SAY = 'def say(x): print(x); return x\n';

export const VARIABLES: Cases = {
  'an operand': variable('def f(a):\n    return(«a + 1»)*2\nprint(f(1))', {
    gives: '    value = a + 1\n    return value*2',
  }),
  'a keyword names it': variable('print(1, end=«"!" * 2»)', { gives: 'print(1, end=_end)' }),
  'a generator': variable('print(sum«(x for x in [1, 2])»)', { gives: 'sum(_value)' }),
  'over several lines': variable('print(«1 +\n      2»)', { gives: 'value = (1 +' }),
  'what may be skipped': variable('def f(a): \n    return a and «a.size»', { refused: 'exactly once' }),
  "a loop's test": variable('a = [1]\nwhile «len(a)»: a.pop()', { refused: 'exactly once' }),
  'an elif': variable('if 1: pass\nelif «int("x")»: pass', { refused: 'exactly once' }),
  'in a module whose names are listed': variable(
    { 'a.py': 'print(«1 + 1»)', 'main.py': 'import a\nprint(len(vars(a)))' },
    { doubt: 'names are listed' },
  ),
  'past a call': variable(`${SAY}print(say(1), «say(2)»)`, { refused: 'before what now comes first' }),
  'past a read': variable(`${SAY}def f(a):\n    print(a.size, «say(a)»)`, { doubt: 'evaluated earlier' }),
  "in a class's body": variable('import enum\nclass E(enum.Enum):\n    A = «1 + 1»', {
    refused: 'member of the class',
  }),

  'a constant, wherever it is used': inline('def f():\n    ‸n = 1 + 2  # why\n    print(n * 2, -n, n.real)\nf()', {
    gives: ['    # why\n', '(1 + 2) * 2', '(1 + 2).real'],
  }),
  'a call, into the next statement': inline(`${SAY}def f():\n    a = say(1)\n    print(‸a, say(2))\nf()`, {
    gives: 'print(say(1), say(2))',
  }),
  'a tuple, into a call': inline('def f(a):\n    ‸t = a, 2\n    print(t)\nf(1)', { gives: 'print((a, 2))' }),
  'a call that is used twice': inline(`${SAY}def f():\n    ‸a = say(1)\n    print(a, a)`, {
    refused: 'another number of times',
  }),
  'a call, past another': inline(`${SAY}def f():\n    ‸a = say(1)\n    print(say(2), a)`, { refused: 'another time' }),
  'a list that is filled': inline('def f():\n    ‸a = []\n    a.append(1)\n    return a', {
    refused: 'another number of times',
  }),
  'a list, into a loop': inline('def f():\n    ‸a = []\n    for i in "ab": print(a.append(i))', {
    refused: 'another number of times',
  }),
  'an old value': inline('def f(a):\n    ‸old = a\n    a = 2\n    return old', { refused: '"a" changes' }),
  'a name that is hidden there': inline('def f(a):\n    ‸b = a\n    return [b for a in "x"]', {
    refused: 'something else',
  }),
  'an attribute, read later': inline('def f(a):\n    ‸b = a.size\n    a.grow()\n    return b', { doubt: 'read later' }),
  'a temporary file': inline(
    'import tempfile\ndef f():\n    ‸t = tempfile.TemporaryDirectory()\n    return open(t.name)',
    { doubt: 'freed sooner' },
  ),
  'a constant that another file uses': inline(
    { 'a.py': '‸N = 1\nprint(N)', 'main.py': 'from a import N' },
    { refused: 'Other files use' },
  ),
};

export const FUNCTIONS: Cases = {
  'statements, with their types': fn(
    `
    def f(words: list[str]):
        total = 0
        «longest = ""
        for word in words:
            total += len(word)
            longest = max(longest, word, key=len)»
        print(total, longest)
    f(["a", "bc"])`,
    {
      gives: [
        'def _extracted(words: list[str], total: int) -> tuple[str, int]:',
        '    longest, total = _extracted(words, total)\n',
      ],
    },
  ),
  'a variable that only some paths assign': fn(
    'def f(a):\n    b = 1\n    «if a:\n        b = 2»\n    print(b)\nf(0), f(1)',
    { gives: 'b = _extracted(a, b)' },
  ),
  'a variable that the next round reads': fn(
    'def f():\n    last = 0\n    for i in [1, 2]:\n        print(last)\n        «last = i»\nf()',
    { gives: 'last = _extracted(i)' },
  ),
  'returns on every path': fn('def f(a: int):\n    «if a:\n        return "y"\n    return None»\nprint(f(0), f(1))', {
    gives: ['-> str | None:', 'return _extracted(a)'],
  }),
  'a string over several lines': fn('def f():\n    if True:\n        «print("""a\n        b""")»\nf()'),
  'what yields': fn('def f():\n    «x = yield 1»\n    print(x)\ng = f()\nnext(g), next(g, 0)', {
    gives: 'x = yield from _extracted()',
  }),
  'what awaits': fn(
    'import asyncio\nasync def f():\n    print(«(await asyncio.sleep(0, "a")) * 2»)\nasyncio.run(f())',
    { gives: 'async def _extracted' },
  ),
  'an expression in a comprehension': fn('def f(n: int):\n    return [«i * n» for i in range(3)]\nprint(f(2))', {
    gives: '_extracted(n: int, i: int) -> int',
  }),
  'in a closure': fn('def f(a):\n    def g(b):\n        «print(a, b)»\n    g(2)\nf(1)', {
    gives: '    def _extracted(b) -> None:',
  }),
  "a module's own code": fn('def show(): print(a)\n«a = 1\nshow()»\nprint(a)', { gives: 'global a' }),
  'a method': method(
    'class A:\n    __n = 1\n    def f(self, k: int):\n        «m = self.__n + k»\n        return m, self\nprint(A().f(1)[0])',
    { gives: ['m = self._extracted(k)', '    def _extracted(self, k: int) -> int:'] },
  ),
  'a name that a subclass has': method({
    'a.py': 'class A:\n    def f(self): return «1 + 1»',
    'main.py': 'from a import A\nclass B(A):\n    def _extracted(self): ...\nprint(B().f())',
  }),
  'a method that another class calls as its own': method(
    'class A:\n    def f(self): return «1 + 1»\nclass B:\n    def g(self): return A.f(self)\nprint(B().g())',
    { refused: 'borrows this method' },
  ),
  'a method that another class takes': method(
    {
      'a.py': 'class A:\n    def f(self): return «1 + 1»',
      'main.py': 'from a import A\nclass B:\n    f = A.f\nprint(B().f())',
    },
    { refused: 'borrows this method' },
  ),
  'a method that a subclass calls by its class': method(
    'class A:\n    def f(self): return «1 + 1»\nclass B(A):\n    def f(self): return A.f(self)\nprint(B().f())',
  ),
  'a class method': method('class A:\n    @classmethod\n    def f(cls):\n        return «cls.__name__»\nprint(A.f())', {
    gives: '@classmethod\n    def _extracted(cls)',
  }),
  'a class that is not yet there': fn(
    'class A:\n    def f(self):\n        «other = A()»\n        return other\nA().f()',
    { gives: '-> "A"' },
  ),
  'super(), outside its class': fn('class A:\n    def f(self):\n        «super().__init__()»', {
    refused: 'within its class',
  }),
  'a return on one path': fn('def f(a):\n    «if a: return 1»\n    print(a)', { refused: 'some of its paths' }),
  'a break': fn('for i in "a":\n    «if i: break»', { refused: 'leaves a loop' }),
  'what a closure shares': fn('def f():\n    g = lambda: a\n    «a = 1»\n    return g()', { refused: 'closure' }),
  'what a handler reads': fn(
    'def f():\n    try:\n        «a = 1\n        int("x")»\n    except ValueError:\n        print(a)',
    { refused: 'After an exception' },
  ),
};
