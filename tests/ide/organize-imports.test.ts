import { expect, test } from 'vitest';
import { dedent } from '../literate.js';
import { CAPABLE, userIn } from './user.js';

const USE = '\nprint(os, sys, re, a, b, c, x, y)\n';
const INERT = {
  'a.py': 'import typing\nT = typing.TypeVar("T")\nx = 1',
  'b.py': 'x = y = 2',
  'c.py': 'def f(): print()',
};

/** Undefined if nothing is offered. Doing it again must offer nothing. */
async function organized(imports: string, files: Record<string, string> = {}, options = {}) {
  const user = await userIn({ 'main.py': '', ...INERT, ...files }, CAPABLE, options);
  const offered = async (text: string) => {
    const context = { diagnostics: [], only: ['source.organizeImports'] };
    const [action] = await user.type(text).ask('codeAction', { range: user.here(), context });
    return action && user.applied(action.edit)['main.py'];
  };
  const result = await offered(imports + USE);
  if (result) expect(await offered(result)).toBeUndefined();
  return result?.slice(0, -USE.length);
}

test('imports are sorted and grouped, and each comment stays with its own', async () => {
  const before = dedent(`
    # Copyright
    import b  # second
    from . import c
    # About sys
    import sys

    from typing import (
        cast,
        Any,
        TYPE_CHECKING,
    )
    import yaml as y
    from re import (sub,  # stays
        compile)
    import a
    import os`);
  expect(await organized(before)).toBe(
    dedent(`
      # Copyright
      import os
      # About sys
      import sys
      from re import (sub,  # stays
          compile)
      from typing import (
          TYPE_CHECKING,
          Any,
          cast,
      )

      import yaml as y

      import a
      import b  # second

      from . import c`),
  );
});

test('line breaks are kept, and so is code between imports', async () => {
  expect(await organized('import sys\r\nimport os\r\nsys.path.append("")\r\nimport b\r\nimport a')).toBe(
    'import os\r\nimport sys\r\nsys.path.append("")\r\nimport a\r\nimport b',
  );
});

test.each([
  ['two bind one name', 'from b import x\nfrom a import x', {}],
  ['one is a wildcard', 'from b import *\nfrom a import x', {}],
  ['one is there for its effect', 'import gevent.monkey\nimport os', {}],
  ['a module changes the search path', 'import b\nimport a', { 'b.py': 'import sys\nsys.path.insert(0, "lib")' }],
  ['a module patches another', 'import b\nfrom time import sleep as x', { 'b.py': 'import time\ntime.sleep = print' }],
  ['it does so through an import', 'import b\nimport os', { 'b.py': 'import c', 'c.py': 'if True:\n  print("hello")' }],
  ['its stub hides that', 'import b\nimport os', { 'b.py': 'print("hello")', 'b.pyi': '' }],
  ['both register', 'import b\nimport a', { 'a.py': 'import c\n@c.f\ndef g(): ...', 'b.py': 'import c\nx = c.f()' }],
  ['they import each other', 'import b\nimport a', { 'a.py': 'import b', 'b.py': 'x = 1\nfrom a import b' }],
  ['submodules register', 'from p import y, x', { 'p/x.py': 'import c\nz = c.f()', 'p/y.py': 'import c\nz = c.f()' }],
  ['a submodule would replace a name', 'from p import x\nimport p.x as y', { 'p/__init__.py': 'x = 1', 'p/x.py': '' }],
  ['they share a line', 'import sys; import os', {}],
  ['a comment says so', 'import sys  # isort: skip\nimport os', {}],
  ['sorting is off', '# isort: off\n\nimport sys\nimport os', {}],
  ['one is broken', 'from sys import (\nimport os', {}],
])('nothing moves when %s', async (_, imports, files) => {
  expect(await organized(imports, files)).toBeUndefined();
});

test('what runs only as a script does not count', async () => {
  expect(await organized('import b\nimport a', { 'b.py': 'if __name__ == "__main__":\n  print()' })).toBe(
    'import a\nimport b',
  );
});

test('pyright.disableOrganizeImports turns it off', async () => {
  const initializeParams = { initializationOptions: { pyright: { disableOrganizeImports: true } } };
  expect(await organized('import sys\nimport os', {}, { initializeParams })).toBeUndefined();
});
