// Each Python file here puts the statements of a part of the typing specification to the test, valid and invalid.
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'vitest';
import { check } from '../literate.js';

const HERE = new URL('.', import.meta.url);

test.each(readdirSync(HERE).filter((name) => name.endsWith('.py')))('%s', (name) => {
  check(readFileSync(new URL(name, HERE), 'utf8'));
});
