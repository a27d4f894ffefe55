// The playground's examples have the problems that they say they have, and no unknown type.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openProject } from '../../src/api/index.js';

const read = (name: string) => readFileSync(new URL(`../../playground/examples/${name}.py`, import.meta.url), 'utf8');

test.each([
  ['narrowing/main', [expect.stringContaining('"percent"')]],
  ['narrowing/orders', []],
  ['generics', []],
  ['patterns', []],
  ['decorators', []],
  ['protocols', []],
])('%s', (name, problems) => {
  const project = openProject({ files: { 'main.py': read(name), 'orders.py': read('narrowing/orders') } });
  expect(project.diagnosticsOf('main.py').map(({ message }) => message)).toEqual(problems);
  const unknown = project.expressionsOf('main.py').filter(({ type }) => type.text.includes('Unknown'));
  expect(unknown.map(({ location, type }) => `${location.start.line + 1}: ${type.text}`)).toEqual([]);
});

test('unannotated', () => {
  const project = openProject({ files: { 'main.py': read('unannotated') } });
  expect(project.diagnosticsOf('main.py')).toEqual([]);
  expect(['failure', 'busiest', 'favourite'].map((name) => project.resolveName(`main.${name}`).type.text)).toEqual([
    'tuple[datetime, str] | None',
    'tuple[int, int]',
    'tuple[str, int]',
  ]);
});
