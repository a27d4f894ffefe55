import { expect, test } from 'vitest';
import { RULES } from '../../src/python/rules.js';
import { folderWith, typewell } from './run.js';

test('explain prints a rule, lists them all, and mends a spelling', async () => {
  const cwd = folderWith({});
  const { stdout } = await typewell(['explain', '[reportOptionalMemberAccess]'], { cwd });
  expect(stdout).toMatch(/^reportOptionalMemberAccess\n[\s\S]* {8}name\.upper\(\)\n\nTest it first/);
  expect((await typewell(['explain'], { cwd })).stdout.trimEnd().split('\n')).toHaveLength(RULES.size);
  const wrong = await typewell(['explain', 'reportCalIssue'], { cwd });
  expect(wrong).toMatchObject({ status: 2, stderr: expect.stringContaining('did you mean "reportCallIssue"') });
});

test('an error names the place of the declaration that it breaks', async () => {
  const cwd = folderWith({
    'shop.py': 'from dataclasses import dataclass\n@dataclass\nclass Item:\n    size: int\n',
    'main.py': 'from shop import Item\nItem("large")\n',
  });
  expect((await typewell(['check'], { cwd })).stdout).toContain('= "size" is declared here: shop.py:4:5\n');
  const printed = async (format: string) =>
    JSON.parse((await typewell(['check', '--output-format', format], { cwd })).stdout);
  const message = '"size" is declared here';
  expect((await printed('json')).diagnostics[0].related).toEqual([
    { path: 'shop.py', line: 4, column: 5, endLine: 4, endColumn: 9, message },
  ]);
  expect((await printed('sarif')).runs[0].results[0].relatedLocations).toMatchObject([
    {
      message: { text: message },
      physicalLocation: {
        artifactLocation: { uri: 'shop.py' },
        region: { startLine: 4, startColumn: 5, endColumn: 9 },
      },
    },
  ]);
});
