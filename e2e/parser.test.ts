/**
 * The parser against CPython: the same files accepted, and the same expressions with the same ranges and values.
 *
 * TYPEWELL_PYTHON names the interpreter (default: python3). A sample of its standard library is read;
 * TYPEWELL_PARSER_SWEEP=1 reads all of it, with the installed packages.
 */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { afterAll, expect, test } from 'vitest';
import { decodeSource } from '../src/python/syntax/decode.js';
import { parseFile, syntaxErrorsOf } from '../src/python/syntax/parse.js';
import { checkInvariants } from '../tests/syntax/invariants.js';
import { mutants, SAMPLES } from '../tests/syntax/samples.js';
import { differences, startCPython, type Verdict } from './parser/cpython.js';

const SAMPLE_SIZE = 250;
const isSweep = process.env.TYPEWELL_PARSER_SWEEP === '1';
const python = startCPython(process.env.TYPEWELL_PYTHON ?? 'python3');
afterAll(() => void python.stop());

function disagreements(text: string, verdict: Verdict): string[] {
  if (!verdict.isComparable) return [];
  const file = parseFile(text, { isStub: false, bodies: 'lazy' });
  const [error] = syntaxErrorsOf(file, python.version);
  if (verdict.error !== null) return error ? [] : [`only CPython refuses: ${verdict.error}`];
  if (error) return [`only we refuse, at ${error.start}: ${error.message}`];
  return differences(file, verdict.expressions, python.version);
}

function libraryFiles(): string[] {
  const all = readdirSync(python.stdlib, { recursive: true, encoding: 'utf8' }).filter((path) => /\.pyi?$/.test(path));
  if (isSweep) return all;
  const standard = all.filter((path) => !/^(site|dist)-packages/.test(path)).sort();
  return standard.filter((_, index) => index % Math.ceil(standard.length / SAMPLE_SIZE) === 0);
}

test('agrees with CPython on its library', { timeout: 3_600_000 }, async () => {
  const found: string[] = [];
  const totals = { files: 0, refused: 0, expressions: 0 };
  for (const name of libraryFiles()) {
    const path = join(python.stdlib, name);
    const verdict = await python.ask({ path });
    const { text, fault } = decodeSource(readFileSync(path), () => iconv);
    if (fault === undefined) found.push(...disagreements(text, verdict).map((row) => `${name}: ${row}`));
    else if (verdict.error === null) found.push(`${name}: ${fault}`);
    expect(() => checkInvariants(text, name.endsWith('.pyi')), name).not.toThrow();
    totals.files++;
    totals.refused += verdict.error === null ? 0 : 1;
    totals.expressions += verdict.expressions.length;
  }
  console.log(`Python ${python.version}:`, totals);
  expect(totals.expressions).toBeGreaterThan(10_000);
  expect(found).toEqual([]);
});

test('agrees with CPython on damaged code', async () => {
  const found: string[] = [];
  const sources = SAMPLES.filter((text) => isValid(text));
  for (const text of [...SAMPLES, ...fc.sample(mutants(sources, 2), { seed: 1, numRuns: isSweep ? 30_000 : 3000 })]) {
    found.push(...disagreements(text, await python.ask({ text })).map((row) => `${row}\n${text}`));
  }
  expect(found).toEqual([]);
});

function isValid(text: string): boolean {
  return syntaxErrorsOf(parseFile(text, { isStub: false, bodies: 'lazy' }), python.version).length === 0;
}
