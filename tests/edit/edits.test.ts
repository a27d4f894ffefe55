// What each edit writes, doubts or refuses. `e2e/edits.test.ts` runs the same programs in Python.
import { describe, test } from 'vitest';
import { CASES } from './cases/index.js';
import { perform } from './perform.js';

describe.each(Object.entries(CASES))('%s', (_, cases) => {
  test.each(Object.entries(cases))('%s', async (_, each) => void (await perform(each)));
});
