// Seeded edits to a Python project, of the kinds that people make. Most change some type; some break the file.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

export function seeded(seed) {
  let state = seed * 7919 + 1;
  const below = (count) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % count;
  };
  return { below, pick: (items) => items[below(items.length || 1)] };
}

/** The packages that `PACKAGES` names, each by its folder; without it, the sample beside this file. */
export function projectsToEdit() {
  const read = (folder, prefix) =>
    Object.fromEntries(
      readdirSync(folder, { recursive: true })
        .filter((name) => /\.pyi?$/.test(name))
        .map((name) => [prefix + name.replaceAll('\\', '/'), readFileSync(join(folder, name), 'utf8')]),
    );
  const named = process.env.PACKAGES?.split(' ').map((folder) => [
    basename(folder),
    read(folder, `${basename(folder)}/`),
  ]);
  return named ?? [['the sample', read(join(import.meta.dirname, 'sample'), '')]];
}

export const SITE = '.venv/lib/python3.13/site-packages';
const settings = (lines) => `[tool.typewell]\nreportUnnecessaryTypeIgnoreComment = true\n${lines}\n`;
export const SET_UP = {
  'pyproject.toml': settings('typeCheckingMode = "strict"'),
  '.venv/pyvenv.cfg': 'version = 3.13.0\n',
  [`${SITE}/other.py`]: '',
};

const VALUES = ['1', '"s"', 'None', '[1.5]', 'self', '(1, "")', 'object()'];
const TYPES = ['int', 'str', 'None', 'list[str]', 'int | None', '"NoReturn"', 'object'];
const DEF = /^\s*(async )?def /;
const CLASS = /^\s*class /;
const IMPORT = /^\s*(from \S+ import [\w*]|import )/;
const SIMPLE = /^\s*(return\b|raise\b|pass\b|[\w.]+(: [^=]+)? [+]?= |[\w.]+\()(?!.*[([{,:\\]$)/;
const indentOf = (line) => /^ */.exec(line)[0];

/** Each takes a file's lines, and changes them in place. */
function lineEdits({ below, pick }, files, lines) {
  const at = (pattern) => pick([...lines.keys()].filter((index) => pattern.test(lines[index])));
  const word = (pattern, text = lines.join('\n')) => pick([...text.matchAll(pattern)])?.[1] ?? 'extra';
  const anywhere = (pattern) => word(pattern, pick(Object.values(files)));
  const name = () => pick([word, anywhere])(/(?:def |class |^)([A-Za-z_]\w+)(?=[(:]| =)/gm);
  const attribute = () => pick([word, anywhere])(/\w\.([a-z_]\w+)/g);
  const value = () => pick([pick(VALUES), `${name()}()`, name(), `self.${attribute()}`]);
  const moduleName = () =>
    pick(Object.keys(files).filter(isOwn))
      .replace(/(\/__init__)?\.pyi?$/, '')
      .replaceAll('/', '.');
  const change = (pattern, from, to) => () => {
    const index = at(pattern);
    if (index !== undefined) lines[index] = lines[index].replace(from, () => to());
  };
  const insert = (pattern, make) => () => {
    const index = at(pattern) ?? 0;
    lines.splice(
      index,
      0,
      ...make()
        .split('\n')
        .map((line) => indentOf(lines[index]) + line),
    );
  };
  const takeBlock = (pattern) => {
    const start = at(pattern);
    if (start === undefined) return [0, []];
    const isInside = (line) =>
      !line.trim() || /^\s*\)/.test(line) || indentOf(line).length > indentOf(lines[start]).length;
    let end = start + 1;
    while (end < lines.length && isInside(lines[end])) end++;
    return [start, lines.splice(start, end - start)];
  };
  const BODY = new RegExp(`(?=^ {4})${SIMPLE.source}`);
  const MEMBER = /^( {4})?(def |class |\w+ = )/;
  return {
    body: [
      change(/^\s+return .*[^([{,]$/, /return .*/, () => `return ${value()}`),
      change(/^\s+self\.\w+ = .*[^([{,]$/, / = .*/, () => `${pick(['', `: ${pick(TYPES)}`])} = ${value()}`),
      insert(BODY, () => `self.${attribute()} = ${value()}`),
      insert(BODY, () => pick(['probe = 1', '# a note', '', `reveal_type(${value()})`, `${name()}()`])),
      insert(BODY, () => pick(['raise ValueError', `yield ${value()}`, `return ${value()}`, `import ${moduleName()}`])),
      insert(BODY, () => `global ${name()}`.replace(/\w+$/, (each) => `${each}; ${each} = ${value()}`)),
      change(BODY, /\S.*/, () => 'pass'),
      change(BODY, /$/, () => pick(['  # type: ignore', '(', ' +', '.'])),
    ],
    signature: [
      change(/^\s*(async )?def .*:$/, /\)( -> .*)?:$/, () => pick(['):', `) -> ${pick([...TYPES, name()])}:`])),
      change(/^\s*(async )?def .*\):$/, /\):$/, () => `, *, added${pick(['', ': int', '=None'])}):`),
      change(/^\s*(async )?def .*\w: \w/, /(?<=\w): \w+/, () => pick(['', `: ${pick([...TYPES, name()])}`])),
      change(DEF, /def \w+/, () => `def ${pick([name(), attribute(), '__getattr__', '__bool__'])}`),
      change(/^\s*def /, /def/, () => 'async def'),
      insert(DEF, () => `@${pick(['property', 'staticmethod', 'classmethod', name()])}`),
    ],
    base: [
      change(/^\s*class .*:$/, /(\(.*\))?:$/, () => pick([':', `(${name()}):`, '(dict):', `(${name()}, ${name()}):`])),
      insert(CLASS, () => 'import dataclasses\n@dataclasses.dataclass'),
    ],
    import: [
      change(IMPORT, /\S.*/, () => 'pass'),
      insert(IMPORT, () =>
        pick([`from ${moduleName()} import ${pick([name(), '*'])}`, `import ${moduleName()} as ${name()}`]),
      ),
      insert(IMPORT, () => pick(['import scales', 'from scales import weigh', 'import os as sys'])),
    ],
    definition: [
      () => takeBlock(MEMBER),
      () => {
        const [start, block] = takeBlock(MEMBER);
        const to = at(new RegExp(`^${indentOf(block[0] ?? '')}(def|class) `)) ?? start;
        if (below(2)) lines.splice(start, 0, ...block);
        lines.splice(Math.min(to, below(2) ? start : to), 0, ...block);
      },
      insert(MEMBER, () => `${pick([name(), attribute(), 'len'])}${pick(['', `: ${pick(TYPES)}`])} = ${value()}`),
      insert(MEMBER, () => `def ${attribute()}(self): return ${value()}`),
      insert(MEMBER, () =>
        pick([`del ${name()}`, `assert ${name()}`, `${name()}()`, 'exit()', `__all__ = ["${name()}"]`]),
      ),
      insert(MEMBER, () => `if ${value()}:\n    ${name()} = ${value()}`),
      insert(MEMBER, () => pick(['# a note', '', '# pyright: basic', 'x = 1  # type: str'])),
      change(/^( {4})?\w+(: \w+)? = .*[^([{,]$/, / = .*/, () => ` = ${value()}`),
    ],
  };
}

const isOwn = (name) => /\.pyi?$/.test(name) && !name.startsWith('.');
const KINDS = [
  ...Array(8).fill('body'),
  ...Array(4).fill('signature'),
  ...Array(5).fill('definition'),
  ...['base', 'import', 'import', 'file', 'file', 'settings', 'install', 'disguised', 'undo', 'undo', 'undo'],
];

/** The next edit to `files`: a file's new text, or undefined if it goes. A `disguised` one keeps the file's size. */
export function randomEdit(random, files, original) {
  const { pick } = random;
  const kind = pick(KINDS);
  const own = Object.keys(files).filter(isOwn);
  // Longer files are likelier, as they are to be edited.
  const name = [pick(own), pick(own)].sort((a, b) => files[b].length - files[a].length)[0];
  switch (kind) {
    case 'undo': {
      const changed = pick(Object.keys(original).filter((each) => files[each] !== original[each])) ?? name;
      return { kind, name: changed, text: original[changed] };
    }
    case 'file': {
      const beside = name.replace(/[^/]*$/, '');
      const added = pick([
        `${name.replace(/i$/, '')}i`,
        `${beside}__init__.py`,
        `${beside}json.py`,
        'scales.py',
        'enum.py',
        name,
      ]);
      return { kind, name: added, text: added in files ? undefined : files[pick(own)] };
    }
    case 'settings': {
      const line = pick([
        'typeCheckingMode = "strict"',
        'typeCheckingMode = "standard"',
        'pythonPlatform = "Windows"',
        'pythonVersion = "3.12"',
      ]);
      return { kind, name: 'pyproject.toml', text: settings(line) };
    }
    case 'install': {
      const imported = pick(own)
        .replace(/(\/__init__)?\.pyi?$/, '')
        .replaceAll('/', '.');
      const text = pick([
        undefined,
        `def weigh(x) -> ${pick(TYPES)}: ...\n`,
        `from ${imported} import *\ndef weigh(x): return x\n`,
      ]);
      return { kind, name: `${SITE}/scales.py`, text };
    }
    case 'disguised':
      return {
        kind,
        name,
        text: files[name].replace(
          /(?<=-> |: )(int|str)\b|(?<=return )self/,
          (old) => ({ int: 'str', str: 'int', self: 'None' })[old],
        ),
      };
    default: {
      const lines = files[name].split('\n');
      pick(lineEdits(random, files, lines)[kind])();
      return { kind, name, text: lines.join('\n') };
    }
  }
}
