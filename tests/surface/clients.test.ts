// What the Python library and the VS Code extension offer, read from their sources so that no Python is needed.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import extension from '../../clients/vscode/package.json' with { type: 'json' };
import schema from '../../schema/output.json' with { type: 'json' };
import { openProject } from '../../src/api/index.js';

const read = (name: string) =>
  readFileSync(new URL(`../../clients/python/src/typewell/${name}`, import.meta.url), 'utf8').replaceAll('\r', '');
const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name]) => name);
const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const exportsOf = (name: string) => found(/^__all__ = \[.*?\]/ms.exec(read(name))[0], /"(\w+)"/g);

const methods = found(read('_project.py'), /^ {4}def ([a-z]\w*)/gm);

/** Each field of a dataclass, with the choices of a `Literal`. */
function fieldsOf(record: string): Record<string, string[]> {
  const [body] = new RegExp(`^class ${record}:\\n(?: .*\\n|\\n)*`, 'm').exec(read('_model.py'));
  const fields = [...body.matchAll(/^ {4}(\w+): (?:Literal\[([^\]]*))?/gm)];
  return Object.fromEntries(fields.map(([, name, choices = '']) => [name, found(choices, /"([\w*]+)"/g).sort()]));
}

test("the Python library has each of the Node one's methods: add a missing one to `_project.py`", () => {
  const names = Object.getOwnPropertyNames(Object.getPrototypeOf(openProject({ files: {} })));
  const wanted = names.filter((name) => name !== 'constructor').map((name) => snakeCase(name).replace(/_at$/, '_of'));
  expect(wanted.filter((name) => !methods.includes(name))).toEqual([]);
});

test.each(['Type', 'Signature', 'Parameter', 'Symbol', 'Call', 'Argument', 'Definition', 'Reference', 'CallGroup'])(
  "its %s has the schema's fields and choices: add a missing one to `_model.py`",
  (record) => {
    const fields = Object.entries(schema.$defs[record[0].toLowerCase() + record.slice(1)].properties);
    const wanted = fields.map(([name, { enum: choices = [] }]) => [snakeCase(name), choices.toSorted()]);
    expect(fieldsOf(record)).toEqual(Object.fromEntries(wanted));
  },
);

test('the names of both', async () => {
  const { commands, configuration } = extension.contributes;
  const lists = {
    'import typewell': exportsOf('__init__.py'),
    'import typewell.libcst': exportsOf('libcst.py'),
    'The methods of typewell.Project': methods.toSorted(),
    "The extension's commands": commands.map(({ command }) => command),
    "The extension's settings": Object.keys(configuration.properties),
  };
  const sections = Object.entries(lists).map(([title, items]) => [title, ...items].join('\n  '));
  await expect(`${sections.join('\n\n')}\n`).toMatchFileSnapshot('clients.txt');
});
