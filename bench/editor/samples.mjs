// Seeded places in real packages, and the command line that the measures of this folder share.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { inRepository, python } from '../lib/install.mjs';
import { rangeOn } from '../lib/workspaces.mjs';

/** `[--seed N] [--count N] [FOLDER...]`, where a folder is a package or a part of one. */
export function readOptions(defaults) {
  const text = { type: 'string' };
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { seed: text, count: text } });
  for (const [name, value] of Object.entries(values))
    if (!/^[1-9]\d*$/.test(value)) throw new Error(`--${name} takes a whole number above 0`);
  const folders = positionals.length > 0 ? positionals : defaults.folders;
  return {
    random: seeded(Number(values.seed ?? 1)),
    count: Number(values.count ?? defaults.count),
    folders,
    packages: [...new Set(folders.map((folder) => folder.split('/')[0]))],
  };
}

/** Every identifier below a folder of the workspace, in an order that the seed decides. */
export function shuffledIdentifiers(root, folder, random) {
  const script = inRepository('bench/editor/identifiers.py');
  const files = JSON.parse(execFileSync(python(), [script, join(root, folder)], { maxBuffer: 1 << 28 }));
  const places = Object.entries(files).flatMap(([path, identifiers]) => {
    const lines = readFileSync(path, 'utf8').split('\n');
    return identifiers.map(([line, start, end]) => ({
      path,
      range: rangeOn(line, start, end),
      name: lines[line].slice(start, end),
      lineText: lines[line],
      label: `${relative(root, path)}:${line + 1}:${start + 1}`,
    }));
  });
  return shuffled(places, random);
}

/** `count` identifiers, shared equally among the folders, and grouped by file. */
export function sampleByFile(root, { folders, count, random }) {
  const byFile = new Map();
  for (const [index, folder] of folders.entries()) {
    const share = Math.floor((count + index) / folders.length);
    for (const place of shuffledIdentifiers(root, folder, random).slice(0, share))
      byFile.set(place.path, [...(byFile.get(place.path) ?? []), place]);
  }
  return byFile;
}

export const shuffled = (items, random) =>
  items
    .map((item) => [random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

export const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;

/** The minimal standard generator of Park and Miller. */
export function seeded(seed) {
  const MODULUS = 2 ** 31 - 1;
  let state = seed % MODULUS || 1;
  return () => {
    state = (state * 48271) % MODULUS;
    return state / MODULUS;
  };
}
