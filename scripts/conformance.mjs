// Scores Typewell on a folder of files that are marked as python/typing marks its conformance suite.
//
// usage: node scripts/conformance.mjs FOLDER
//
// `# E` needs an error on its line, and `# E?` allows one. Of the lines marked `# E[tag]` exactly one needs an error,
// and of those marked `# E[tag+]` at least one. Files whose names begin with `_` are only imported by the others.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { openProject } from 'typewell';

const MARK = /^\s*[^#\s].*# E(?<tag>\?|\[[^\]]+\])?(?![^\s:])/;

function disagreementsIn(project, path) {
  const errors = project.diagnosticsOf(path).filter(({ severity }) => severity === 'error');
  const messages = new Map(errors.map(({ location, message }) => [location.start.line, message]));
  const errorsByTag = new Map();
  const disagreements = [];
  for (const [line, text] of project
    .textOf(path)
    .split(/\r\n?|\n/)
    .entries()) {
    const mark = MARK.exec(text)?.groups;
    const message = messages.get(line);
    if (!mark && message) disagreements.push(`line ${line + 1} should be valid: ${message}`);
    else if (mark && !mark.tag && !message) disagreements.push(`line ${line + 1} should have an error`);
    else if (mark?.tag?.startsWith('['))
      errorsByTag.set(mark.tag, (errorsByTag.get(mark.tag) ?? 0) + (message ? 1 : 0));
  }
  for (const [tag, count] of errorsByTag) {
    if (count === 0 || (count > 1 && !tag.endsWith('+]'))) disagreements.push(`${count} lines of ${tag} have an error`);
  }
  return disagreements;
}

const [folder] = process.argv.slice(2);
if (!folder || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
  console.error('usage: node scripts/conformance.mjs FOLDER');
  process.exit(2);
}

const project = openProject(folder);
const tests = project.files().filter((path) => !basename(path).startsWith('_'));
let passed = 0;
for (const path of tests) {
  const disagreements = disagreementsIn(project, path);
  if (disagreements.length === 0) passed++;
  for (const disagreement of disagreements) console.log(`${basename(path)}: ${disagreement}`);
}
console.log(`${passed} of ${tests.length} files pass`);
process.exitCode = passed === tests.length ? 0 : 1;
