import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { MODES, RULES } from '../../src/python/rules.js';
import { MINIATURES } from '../frameworks/miniatures.js';
import { projectWith } from './project.js';

const LIBRARIES = {
  ...MINIATURES,
  '.venv/lib/python3.13/site-packages/untyped_library.py': '',
  '.venv/lib/python3.13/site-packages/typed_library/py.typed': '',
  '.venv/lib/python3.13/site-packages/typed_library/__init__.py': 'from pathlib import Path\n',
};

const fileOf = (rule) => `${rule}.${RULES.get(rule).example.startsWith('# In a .pyi') ? 'pyi' : 'py'}`;

const diagnosticsIn = projectWith({
  'imports_this_module.py': 'import reportImportCycles\n',
  ...LIBRARIES,
  'pyrightconfig.json': JSON.stringify(Object.fromEntries([...RULES.keys()].map((rule) => [rule, 'error']))),
  ...Object.fromEntries([...RULES].map(([rule, { example }]) => [fileOf(rule), `${example}\n`])),
});

test.each([...RULES.keys()])('the example of %s breaks it', (rule) => {
  expect(diagnosticsIn(fileOf(rule)).map((each) => each.rule)).toContain(rule);
});

test('docs/rules.md follows the definitions; `npx vitest run tests/check/rules -u` writes it', async () => {
  const sections = [...RULES].map(([rule, { summary, levels, example, advice, tag }]) => {
    const severities = MODES.map((mode) => `${mode}: ${levels[mode]}`).join(', ');
    const hint = tag ? ' Where it is `none`, editors still show a hint.' : '';
    return `## ${rule}\n\n${summary}\n\n\`\`\`python\n${example}\n\`\`\`\n\n${advice ? `${advice}\n\n` : ''}By mode: ${severities}.${hint}\n`;
  });
  const introduction =
    '# Rules\n\nEach rule, with code that breaks it. [Checking](check.md#rules) tells how to change a severity.\n' +
    'This page is made from `src/python/rules.ts`.\n';
  const page = fileURLToPath(new URL('../../docs/rules.md', import.meta.url));
  await expect([introduction, ...sections].join('\n')).toMatchFileSnapshot(page);
});
