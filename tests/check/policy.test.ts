import { describe, expect, test } from 'vitest';
import { diagnosticsOf } from '../../src/python/check/diagnostics.js';
import { MemoryAllowance } from '../../src/python/check/memory.js';
import { policyProblemsOf } from '../../src/python/check/policy.js';
import { moduleAt } from '../../src/python/program/engine.js';
import { attempt } from '../../src/python/program/query.js';
import { dedent } from '../literate.js';
import { projectWith, workspaceWith } from './project.js';

function found(python: string, settings = {}) {
  const diagnosticsIn = projectWith({ 'main.py': dedent(python), 'pyrightconfig.json': JSON.stringify(settings) });
  return diagnosticsIn('main.py').map(({ line, severity, rule }) => `${line} ${severity} ${rule}`);
}

describe('settings', () => {
  const python = `
    count: int = ""
    print(missing)
  `;

  test('give a rule its severity, over that of the mode', () => {
    expect(found(python, { typeCheckingMode: 'off' })).toEqual(['2 warning reportUndefinedVariable']);
    expect(found(python, { reportAssignmentType: 'information', reportUndefinedVariable: false })).toEqual([
      '1 information reportAssignmentType',
    ]);
  });

  test('can make some paths strict, and ignore others', () => {
    expect(found('names: list = []', { strict: ['main.py'] })).toContain('1 error reportMissingTypeArgument');
    expect(found(python, { ignore: ['main.py'] })).toEqual([]);
  });

  test('can give an execution environment a mode of its own', () => {
    const diagnosticsIn = projectWith({
      'pyrightconfig.json': '{"executionEnvironments": [{"root": "inner", "typeCheckingMode": "strict"}]}',
      'inner/a.py': 'names: list = []',
      'b.py': 'names: list = []',
    });
    expect(diagnosticsIn('inner/a.py').map(({ rule }) => rule)).toContain('reportMissingTypeArgument');
    expect(diagnosticsIn('b.py')).toEqual([]);
  });

  test('can leave out functions without annotations', () => {
    expect(found('def run():\n    missing()', { analyzeUnannotatedFunctions: false })).toEqual([]);
  });

  test('that are mistaken are named', () => {
    const settings = {
      typeCheckingMode: 'all',
      reportCalIssue: false,
      reportAny: true,
      reportExplicitAny: false,
      reportCallIssue: 'loud',
      useLibraryCodeForTypes: true,
      verboseOutput: true,
      strictness: 3,
    };
    const project = workspaceWith({ 'pyrightconfig.json': JSON.stringify(settings) }).projectOf('/project');
    expect(policyProblemsOf(project.settings).map(({ key, message }) => `${key}: ${message}`)).toEqual([
      'typeCheckingMode: must be "off", "basic", "standard" or "strict"',
      'reportCalIssue: no such rule; did you mean "reportCallIssue"?',
      'reportAny: no such rule',
      'reportCallIssue: must be true, false, "none", "information", "warning" or "error"',
      'strictness: no such setting',
    ]);
  });
});

describe('comments', () => {
  test('silence a line, or some rules on it', () => {
    const python = `
      a: int = ""  # type: ignore[assignment]
      b: int = ""  # noqa # pyright: ignore
      c: int = ""  # typewell: ignore[reportCallIssue, reportAssignmentType]
      d: int = ""  # pyright: ignore[reportCallIssue]
      e: int = "# type: ignore"
      f: int = ""  # type: ignored
      g: int = [
      ]  # type: ignore
    `;
    expect(found(python).filter((each) => each.includes('Assignment'))).toEqual(
      [4, 5, 6].map((line) => `${line} error reportAssignmentType`),
    );
  });

  test('silence a file only from before its code', () => {
    expect(found('#!/bin/python\n# type: ignore\nlen()')).toEqual([]);
    expect(found('"""Title."""\n# type: ignore\nlen()')).toEqual(['3 error reportCallIssue']);
    expect(found('len()  # type: ignore', { enableTypeIgnoreComments: false })).toEqual(['1 error reportCallIssue']);
  });

  test('set the mode and rules of their file', () => {
    expect(found('# pyright: reportMissingTypeArgument=warning, strict\nnames: set')).toContain(
      '2 warning reportMissingTypeArgument',
    );
    expect(found('len()  # typewell: reportCallIssue=false')).toEqual([
      '1 error reportCallIssue',
      '1 warning reportInvalidDirective',
    ]);
  });

  test('that silence nothing can be reported, except where code is not checked', () => {
    const python = `
      len()  # type: ignore
      len("")  # type: ignore
      if False:
          len("")  # type: ignore
    `;
    expect(found(python, { reportUnnecessaryTypeIgnoreComment: true })).toEqual([
      '2 error reportUnnecessaryTypeIgnoreComment',
      '4 hint reportUnreachable',
    ]);
  });
});

test('one needless rule in a comment is reported by itself', () => {
  const diagnostics = projectWith({
    'main.py': 'len()  # pyright: ignore[reportCallIssue, reportReturnType, reportAny]',
    'pyrightconfig.json': '{"reportUnnecessaryTypeIgnoreComment": true}',
  })('main.py');
  expect(diagnostics.map(({ marked }) => marked)).toEqual(['reportReturnType']);
});

test('from 3.14, nothing may leave a finally block', () => {
  const python = `
    def run(items: list[int]):
        for _ in items:
            try: pass
            finally:
                for _ in items: break
                else: continue
                def inner(): return
                return inner
  `;
  expect(found(python, { pythonVersion: '3.14' })).toEqual(
    [6, 8].map((line) => `${line} error reportGeneralTypeIssues`),
  );
  expect(found(python, { pythonVersion: '3.13' })).toEqual([]);
});

test('unused, unreachable and deprecated code gives tagged hints', () => {
  const python = dedent(`
    import os, sys, json as json
    from decimal import Decimal
    from warnings import deprecated
    @deprecated("no longer")
    def old(price: "Decimal"):
        spare = sys.argv
        first, _ = 1, 2
        return
        len()
        len()
    old
  `);
  const hints = projectWith({ 'main.py': python })('main.py').filter(({ severity }) => severity === 'hint');
  expect(hints.map(({ marked, tag }) => [marked, tag])).toEqual([
    ['os', 'unnecessary'],
    ['spare', 'unnecessary'],
    ['first', 'unnecessary'],
    ['len()\n    len()', 'unnecessary'],
    ['old', 'deprecated'],
  ]);
});

test.each([
  ['if TYPE_CHECKING: pass\nelse: len("")', 'hint undefined'],
  ['if not typing.TYPE_CHECKING: len("")', 'hint undefined'],
  ['if sys.version_info < (3, 8): len("")', 'hint undefined'],
  ['if sys.platform == "aix" and input(): len("")', 'hint undefined'],
  ['if sys.platform == "aix" or sys.platform.startswith("sunos"): len("")', 'hint undefined'],
  ['if sys.platform != "aix": raise OSError\nlen("")', 'hint undefined'],
  ['assert sys.platform == "aix"\nlen("")', 'hint undefined'],
  ['if False: len("")', 'error reportUnreachable'],
  ['while True: pass\nlen("")', 'error reportUnreachable'],
  ['if sys.platform != "aix":\n raise OSError\n len("")', 'error reportUnreachable'],
  ['sys.exit()\nlen("")', 'error reportUnreachable'],
])('with reportUnreachable, the end of %j is a %s', (code, expected) => {
  const imports = 'import sys as sys, typing as typing; from typing import TYPE_CHECKING as TYPE_CHECKING';
  for (const python of [`${imports}\n${code}`, `${imports}\ndef run():\n${code.replace(/^/gm, '  ')}`])
    expect(found(python, { reportUnreachable: true })).toEqual([`${python.split('\n').length} ${expected}`]);
});

test('syntax errors have no rule, and reveal_type informs', () => {
  const python = 'type Name = str\nreveal_type(len(""))';
  expect(found(python, { pythonVersion: '3.11' })).toEqual(['1 error undefined', '2 information undefined']);
});

describe('the result stays the same', () => {
  const files = {
    'shapes.py': 'class Square:\n    side = 1\n',
    'main.py': `from shapes import Square\n${'print(Square().side + "", Square().area)\n'.repeat(200)}`,
  };
  const expected = projectWith(files)('main.py').map(({ start, message }) => ({ start, message }));

  test('when the check is paused again and again', () => {
    const { engine, settings } = workspaceWith(files).projectOf('/project');
    const work = () => diagnosticsOf(engine, moduleAt(engine, '/project/main.py'), settings);
    for (let pauses = 0, patience = 0; ; pauses++) {
      let asked = 0;
      const outcome = attempt(engine, work, () => asked++ >= patience);
      if (outcome.kind === 'done') {
        expect(pauses).toBeGreaterThan(3);
        expect(outcome.value).toMatchObject(expected);
        return;
      }
      patience = outcome.madeProgress ? 0 : patience + 1;
    }
  });

  test('when memory is given back between files', () => {
    const { engine, settings } = workspaceWith(files).projectOf('/project');
    const shapes = moduleAt(engine, '/project/shapes.py');
    diagnosticsOf(engine, shapes, settings);
    new MemoryAllowance(1).charge(engine, shapes);
    expect(engine.modules.has(shapes.path)).toBe(false);
    expect(diagnosticsOf(engine, moduleAt(engine, '/project/main.py'), settings)).toMatchObject(expected);
  });
});
