// What the licences of bundled code ask for.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The notices of all the packages that went into a bundle. `others` are folders, and `texts` are notices as they are. */
export function writeLicenses(folder, { inputs }, others = {}, texts = {}) {
  const matches = Object.keys(inputs).map((path) => /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path));
  const packages = Object.fromEntries(matches.filter(Boolean).map(([root, name]) => [name, root]));
  const found = Object.entries({ typewell: '.', ...others, ...packages }).map(([name, root]) => [name, noticeOf(root)]);
  const notices = [...found, ...Object.entries(texts)].map(([name, text]) => `=== ${name} ===\n\n${text}\n`);
  writeFileSync(join(folder, 'LICENSES.txt'), notices.join('\n'));
}

function noticeOf(root) {
  const file = readdirSync(root).find((entry) => /^licen[sc]e/i.test(entry));
  if (file) return readFileSync(join(root, file), 'utf8').trim();
  const { license, author } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return `Licence: ${license}. Author: ${author?.name ?? author}.`;
}
