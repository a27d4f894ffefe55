// Each folder of tests/cases is a small valid project, of a kind that checkers have got wrong.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { FileChecker } from '../../src/cli/check/findings.js';
import { nodeHost } from '../../src/node/host.js';
import { Workspace } from '../../src/python/workspace/workspace.js';

const CASES = fileURLToPath(new URL('../cases', import.meta.url));

test.each(readdirSync(CASES).filter((name) => !name.startsWith('.')))('%s has no error', (name) => {
  const workspace = new Workspace({ ...nodeHost(), variables: {} }, { folders: [join(CASES, name)] });
  const { files, problems } = workspace.sourceFiles();
  const checker = new FileChecker(workspace);
  expect(files).not.toEqual([]);
  expect(problems).toEqual([]);
  expect(files.flatMap((path) => checker.check(path)).filter(({ severity }) => severity === 'error')).toEqual([]);
});
