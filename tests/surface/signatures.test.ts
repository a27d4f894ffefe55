// The signatures of both libraries, read from their sources: a name that stays can still break its callers.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8').replaceAll('\r', '');

/** Without imports and comments. */
const declarationsIn = (path: string) =>
  read(path)
    .replace(/\/\*\*.*?\*\/ ?/gs, '')
    .replace(/^(?:import|export type \{).*?;$/gms, '')
    .replace(/^\s*\n/gm, '');

/** Each class, field and public function on a line. */
function pythonSignaturesIn(name: string) {
  const code = read(`clients/python/src/typewell/${name}`).replace(/""".*?"""/gs, '');
  const found = code.match(
    /^class .*|^\w+: TypeAlias.*|^ *def [a-z][\s\S]*?\) -> .*|^ {4}[a-z]\w*: (?:Literal\[[^\]]*)?.*/gm,
  );
  return `${found.map((each) => each.replace(/\n\s*(?=[\])])|(?<=[[(])\n\s*/g, '').replace(/\n\s*/g, ' ')).join('\n')}\n`;
}

test('the methods, options and fields of the Node library', () =>
  expect(['src/api/model.ts', 'src/python/inspect/data.ts'].map(declarationsIn).join('')).toMatchFileSnapshot(
    'signatures-node.txt',
  ));

test('those of the Python library', () =>
  expect(['_project.py', '_model.py'].map(pythonSignaturesIn).join('')).toMatchFileSnapshot('signatures-python.txt'));
