// How often "go to definition" agrees with Pyright's, at seeded identifiers of real packages.
// Two answers agree when they have a line of a file in common, or when both are empty.
import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { withServer } from '../lib/client.mjs';
import { PYRIGHT, TYPEWELL } from '../lib/peers.mjs';
import { workspaceWith } from '../lib/workspaces.mjs';
import { percent, readOptions, sampleByFile } from './samples.mjs';

const AT_LEAST = 0.97;

const options = readOptions({
  count: 1000,
  folders: ['rich', 'pydantic', 'django/forms', 'sqlalchemy/engine', 'pandas/io/formats'],
});
const root = workspaceWith(...options.packages);
const sample = sampleByFile(root, options);
const [ours, theirs] = [await definitionsBy(TYPEWELL), await definitionsBy(PYRIGHT)];

const tally = { agreed: 0, 'both empty': 0, 'only Pyright answers': 0, 'only Typewell answers': 0, different: 0 };
for (const [place, found] of ours) {
  const verdict = verdictOn(found, theirs.get(place));
  tally[verdict]++;
  if (verdict !== 'agreed' && verdict !== 'both empty')
    console.log(
      `${place.label} ${place.name}\n  Typewell: ${found.join(' ')}\n  Pyright:  ${theirs.get(place).join(' ')}`,
    );
}
const agreed = tally.agreed + tally['both empty'];
console.log(tally, `\nagreement: ${percent(agreed, ours.size)} of ${ours.size}`);
process.exit(agreed / ours.size >= AT_LEAST ? 0 : 1);

function definitionsBy(contender) {
  return withServer({ ...contender, patienceMs: 3_600_000 }, root, async (server) => {
    const answers = new Map();
    for (const [path, places] of sample) {
      const textDocument = { uri: server.open(path) };
      for (const place of places) {
        const found = await server.request('textDocument/definition', { textDocument, position: place.range.start });
        answers.set(place, [found ?? []].flat().map(spelled));
      }
    }
    return answers;
  });
}

/** Each server has its own copy of the same typeshed. */
function spelled({ uri, range }) {
  const path = realpathSync(fileURLToPath(uri)).replace(`${root}/`, '');
  return `${path.replace(/.*\/typeshed[^/]*\//, 'typeshed/')}:${range.start.line + 1}`;
}

function verdictOn(found, reference) {
  if (reference.length === 0) return found.length === 0 ? 'both empty' : 'only Typewell answers';
  if (found.length === 0) return 'only Pyright answers';
  return found.some((place) => reference.includes(place)) ? 'agreed' : 'different';
}
