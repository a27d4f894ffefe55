// What the build puts beside the playground.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { buildServedPackages } from '../../scripts/build-served-packages.mjs';
import { folderWith } from '../cli/run.js';
import { wheelOf } from './wheels.js';

function build(wheels: Record<string, Uint8Array> = {}) {
  const folder = folderWith({ 'stubs/six/six.pyi': 'import acme', ...wheels });
  const built = buildServedPackages(
    { stubs: join(folder, 'stubs'), wheels: join(folder, 'wheels') },
    join(folder, 'out'),
  );
  return {
    ...built,
    filesOf: (name) => JSON.parse(String(inflateSync(readFileSync(join(folder, `out/${name}.bin`))))),
  };
}

test('without wheels there are only stubs', () => {
  expect(build()).toMatchObject({ index: { six: { modules: ['six'], imports: [] } }, notices: {} });
});

test('of a wheel only the Python files and the licence are passed on', () => {
  const python = { 'acme/__init__.py': 'import core, six\nimport six', 'acme/py.typed': '' };
  const { index, notices, filesOf } = build({
    'wheels/acme-1.0-py3-none-any.whl': wheelOf('acme', {
      ...python,
      'acme/fast.so': 'ELF',
      'acme-1.0.dist-info/licenses/LICENSE': 'Free.',
    }),
    'wheels/core-1.0-py3-none-any.whl': wheelOf('core', { 'core.py': '', 'core-1.0.dist-info/LICENSE.txt': 'Also.' }),
  });
  expect([filesOf('acme'), index.acme]).toEqual([python, { modules: ['acme'], imports: ['core'] }]);
  expect(notices).toEqual({ acme: 'Free.', core: 'Also.' });
  expect(() => build({ 'wheels/a-1.0-py3-none-any.whl': wheelOf('a', { 'a.py': '' }) })).toThrow('has no licence');
});
