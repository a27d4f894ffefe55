// Each folder of tests/cases is a small project, of a kind that checkers have got wrong.
// A line that ends in `# E` must have an error, and one that ends in `# E?` may.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { FileChecker } from '../../src/cli/check/findings.js';
import { nodeHost } from '../../src/node/host.js';
import { Workspace } from '../../src/python/workspace/workspace.js';

const CASES = fileURLToPath(new URL('../cases', import.meta.url));

test.each(readdirSync(CASES).filter((name) => !name.startsWith('.')))('%s has the errors that it marks', (name) => {
  const workspace = new Workspace({ ...nodeHost(), variables: {} }, { folders: [join(CASES, name)] });
  const { files, problems } = workspace.sourceFiles();
  const checker = new FileChecker(workspace);
  expect(files).not.toEqual([]);
  expect(problems).toEqual([]);
  for (const path of files) {
    const lines = readFileSync(path, 'latin1').split(/\r\n|\r|\n/);
    const errors = checker
      .check(path)
      .findings.filter(({ severity, start }) => severity === 'error' && !lines[start.line - 1].endsWith('# E?'));
    expect([...new Set(errors.map(({ start }) => lines[start.line - 1]))]).toEqual(
      lines.filter((line) => line.endsWith('# E')),
    );
  }
});
