import { expect, test } from 'vitest';
import { openProject } from '../../src/api/index.js';
import { dedent } from '../literate.js';
import { SAMPLE } from './sample.js';

const project = openProject({ files: SAMPLE });

const spell = ({ match, arguments: args }) => `${match}(${args.map(({ parameter }) => parameter ?? '?').join(', ')})`;

/** Each call of `name` has its label and its parameters in a comment, and no other line has one. */
function checkCalls(name: string, python: string) {
  const text = dedent(python);
  project.setOverlay('scratch.py', text);
  const calls = project.findCalls(name).filter(({ location }) => location.path.endsWith('scratch.py'));
  project.removeOverlay('scratch.py');
  const found = text.split('\n').map((line, index) => {
    const here = calls.filter(({ nameLocation }) => nameLocation.start.line === index);
    return [line.replace(/ {2}# .*/, ''), ...here.map(spell)].join('  # ');
  });
  expect(found.join('\n')).toBe(text);
}

test('overrides, an unrelated method, an aliased import and an unannotated receiver', () => {
  const calls = project.findCalls('shop.Store.save');
  expect(calls.map((call) => [call.caller, String(call.receiver), spell(call), call.callee])).toEqual([
    ['main.run', 'Store[str]', 'exact(item, force)', 'shop.store.Store.save'],
    ['main.run', 'Numbers', 'inherited(item)', 'shop.store.Store.save'],
    ['main.run', 'Logged[int]', 'override(item)', 'shop.store.Logged.save'],
    ['main.run', 'Unknown', 'unknownReceiver(item)', undefined],
    ['shop.store.Logged.save', 'Store[T]', 'exact(item, force)', 'shop.store.Store.save'],
  ]);
  expect(calls[0]).toMatchObject({
    nameLocation: { path: '/project/main.py', start: { line: 4, character: 10 }, end: { line: 4, character: 14 } },
    arguments: [{ text: '"a"', type: { literal: 'a' } }, { text: 'force=True' }],
  });
});

test('a function, under any name', () => {
  checkCalls(
    'shop.store.audit',
    `
    import shop.store as s
    from shop import record as note
    other = note
    a = b
    b = a
    note("a", 1, 2, by="me")  # exact(event, details, details, tags)
    s.audit(event="a")  # exact(event)
    other("a", *[1], **{})  # exact(event, details, tags)
    note(*["a"], 1)  # exact(?, ?)
    a()
    def shadowed(note, holder):
        note("a")
        holder.audit("a")  # unknownReceiver(event)
    `,
  );
});

test('receivers of every kind', () => {
  checkCalls(
    'shop.Store.save',
    `
    import sys
    from typing import Any, Protocol
    from missing import Base
    from shop.store import *
    class Saves(Protocol):
        def save(self, item: Any) -> Any: ...
    class Mystery(Base): ...
    def f[S: Numbers](a: Numbers | None, b: Numbers | Logged[int], c: Numbers | Image, d: Saves, e: Mystery, s: S):
        a.save(1)  # inherited(item)
        b.save(1)  # override(item)
        c.save(1)  # unknownReceiver(item)
        d.save(1)  # unknownReceiver(item)
        e.save(1)  # unknownReceiver(item)
        s.save(1)  # inherited(item)
        Store.save(s, 1)  # exact(self, item)
        keep = s.save
        keep(1, 2)  # inherited(item, ?)
        if sys.platform == "none":
            s.save(1)  # inherited(item)
    `,
  );
});

test('a call on a base may reach an override, unless it says which class it means', () => {
  checkCalls(
    'shop.store.Logged.save',
    `
    from shop.store import *
    class Other(Store[int]):
        def save(self, item, *, force=False):
            return super().save(item)
    def f(store: Store[int], numbers: Numbers, other: Other):
        store.save(1)  # override(item)
        Store.save(store, 1)
        numbers.save(1)
        other.save(1)
    `,
  );
});

test('a class, and its __init__', () => {
  const python = (explicit: string) => `
    from shop.store import *
    class Own(Store[int]):
        def __init__(self, size: int):
            super().__init__("a")${explicit}
    Store[int]("a")  # exact(name)
    Numbers()  # inherited()
    Own(1)  # override(size)
    Image()
    `;
  checkCalls('shop.Store', python(''));
  checkCalls('shop.Store.__init__', python('  # exact(name)'));
});

test('a decorated function, overloads and a library', () => {
  checkCalls(
    'scratch.slow',
    `
    import functools
    @functools.cache
    def slow(n: int): ...
    slow(1)  # exact(n)
    `,
  );
  checkCalls('builtins.range', 'range(1)  # exact(stop)\nrange(1, 2)  # exact(start, stop)');
  checkCalls('os.path.join', 'from os import path\npath.join("a", "b")  # exact(a, paths)\n"".join([])');
});

test('across the projects of one repository', () => {
  const repository = openProject({
    files: {
      'lib/pyproject.toml': '',
      'lib/tools.py': 'def run(n): ...\nrun(1)',
      'app/pyrightconfig.json': '{"extraPaths": ["../lib"]}',
      'app/main.py': 'from tools import run\nrun(2)',
    },
  });
  expect(repository.findCalls('tools.run').map(({ location }) => location.path)).toEqual([
    '/project/app/main.py',
    '/project/lib/tools.py',
  ]);
});
