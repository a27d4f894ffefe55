/**
 * Literate tests: Python with its expectations on the lines that they concern.
 *
 *     reveal_type(name)  # revealed: str
 *     name.upper()  # error: reportOptionalMemberAccess
 *
 * A bare `# error` accepts any rule. An error on any other line fails the test.
 */

import { expect } from 'vitest';
import { nodeHost } from '../src/node/host.js';
import { diagnosticsOf } from '../src/python/check/diagnostics.js';
import { switchesIn } from '../src/python/check/directives.js';
import { FRAMEWORKS } from '../src/python/frameworks/all.js';
import { computedTypeOf } from '../src/python/infer/answers.js';
import { printType } from '../src/python/infer/print.js';
import { FileCache } from '../src/python/modules/files/file-cache.js';
import { MemoryFileSystem } from '../src/python/modules/files/memory-file-system.js';
import { mountFolder } from '../src/python/modules/files/mounted-file-system.js';
import { ImportResolver } from '../src/python/modules/import-resolver.js';
import { fileChanged } from '../src/python/program/changes.js';
import { createEngine, moduleAt } from '../src/python/program/engine.js';
import { decodeSource } from '../src/python/syntax/decode.js';
import { walk } from '../src/python/syntax/walk.js';

const host = nodeHost();
const SNIPPET_RULES = { reportDeprecated: 'error' };

export function dedent(text) {
  const lines = text.replace(/^\n/, '').trimEnd().split('\n');
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return `${lines.map((line) => line.slice(indent)).join('\n')}\n`;
}

/** A fresh engine on files in memory, named relative to the project. `module` is `main.py`, or else the first. */
export function analyse(files, { version = 313, rules = {}, dialect = {} } = {}) {
  const texts = new Map(Object.entries(files).map(([name, text]) => [`/project/${name}`, dedent(text)]));
  const fileSystem = mountFolder(new MemoryFileSystem(Object.fromEntries(texts)), host.typeshed, host.fileSystem);
  const target = { version, platform: 'linux', ...dialect };
  const searchPaths = [
    { path: '/project', kind: 'project', reason: 'the root' },
    { path: `${host.typeshed}/stdlib`, kind: 'stdlib', reason: 'typeshed' },
    { path: `${host.typeshed}/stubs`, kind: 'bundledStubs', reason: 'typeshed' },
  ];
  const finder = new ImportResolver({ files: new FileCache(fileSystem), root: '/project', searchPaths, target });
  const readText = (path) => texts.get(path) ?? decodeSource(fileSystem.readFile(path)).text;
  const engine = createEngine({
    frameworks: FRAMEWORKS,
    finder,
    project: { root: '/project', files: () => [...texts.keys()].sort(), entryPoints: () => [] },
    readText,
    characterNames: host.parsers.characterNames,
    switchesOf: (module) => switchesIn(module, settingsWith(rules)),
  });
  const edit = (name, text) => {
    texts.set(`/project/${name}`, dedent(text));
    fileChanged(engine, `/project/${name}`);
  };
  const open = (name) => moduleAt(engine, `/project/${name}`);
  return { engine, module: open('main.py' in files ? 'main.py' : Object.keys(files)[0]), open, edit };
}

export function check(python, { files = {}, version = 313, name = 'main.py', rules = {}, dialect = {} } = {}) {
  const { engine, open } = analyse({ ...files, [name]: python }, { version, rules, dialect });
  const module = open(name);
  const lineOf = (node) => module.file.lines.positionAt(node.start).line;
  const revealed = new Map();
  walk(module.file.module, (node) => {
    if (node.kind !== 'Call' || node.callee.name !== 'reveal_type' || node.args.length !== 1) return;
    revealed.set(
      lineOf(node),
      printType(engine, computedTypeOf(engine, module, node.args[0].value), { expandAliases: true }),
    );
  });
  const errors = errorsOf(engine, module, { ...SNIPPET_RULES, ...rules });

  // The text is written out again with what was found, so that a failure shows as a difference on its line.
  const lines = module.file.text.split('\n');
  const actual = lines.map((line, index) => {
    const code = line.replace(/\s*# (revealed: .*|error(: \w+)?)$/, '');
    const found = errors.filter((error) => lineOf(error) === index);
    const wanted = /# error(?:: (\w+))?$/.exec(line);
    if (wanted && found.some(({ rule }) => !wanted[1] || rule === wanted[1])) return line;
    if (found.length > 0) return `${code}  # error: ${found[0].rule} (${found[0].message})`;
    return revealed.has(index) ? `${code}  # revealed: ${revealed.get(index)}` : code;
  });
  const normal = (text) => text.map((line) => line.replace(/\s+# (revealed|error)/, '  # $1')).join('\n');
  expect(normal(actual)).toBe(normal(lines));
}

function settingsWith(rules) {
  return {
    file: undefined,
    checkerOptions: Object.entries(rules).map(([key, value]) => ({ key, value, source: 'test' })),
  };
}

export function errorsOf(engine, module, rules) {
  return diagnosticsOf(engine, module, settingsWith(rules)).filter(({ severity }) => severity === 'error');
}
