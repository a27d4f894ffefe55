// How well completion ranks. At seeded identifiers of real packages, all but the first letter is erased, and the
// name that the author wrote is looked for in the list. Names that are being declared there are left out.
import { join } from 'node:path';
import { withServer } from '../lib/client.mjs';
import { PYRIGHT, TYPEWELL } from '../lib/peers.mjs';
import { workspaceWith } from '../lib/workspaces.mjs';
import { percent, readOptions, sampleByFile } from './samples.mjs';

const options = readOptions({
  count: 500,
  folders: ['rich', 'pydantic', 'django/forms', 'sqlalchemy/engine', 'pandas/io/formats'],
});
const root = workspaceWith(...options.packages);
const sample = sampleByFile(root, options);
const [ours, theirs] = [await ranksBy(TYPEWELL), await ranksBy(PYRIGHT)];
for (const [place, rank] of ours)
  if (rank === Infinity && theirs.get(place) < Infinity)
    console.log(`only Pyright offers ${place.name} at ${place.label}: ${place.lineText.trim()}`);
console.table({ Typewell: summaryOf([...ours.values()]), Pyright: summaryOf([...theirs.values()]) });
process.exit();

async function ranksBy(contender) {
  const ranks = new Map();
  for (const folder of options.folders) {
    const files = [...sample].filter(([path]) => path.startsWith(join(root, folder, '/')));
    await withServer({ ...contender, patienceMs: 3_600_000 }, root, (server) => rankIn(server, files, ranks));
  }
  return ranks;
}

async function rankIn(server, files, ranks) {
  for (const [path, places] of files) {
    const uri = server.open(path);
    for (const place of places.filter((each) => !isDeclaration(each))) {
      const { range, name } = place;
      const position = { line: range.start.line, character: range.start.character + 1 };
      server.replace(uri, { start: position, end: range.end }, '');
      const answer = await server.request('textDocument/completion', { textDocument: { uri }, position });
      server.replace(uri, { start: position, end: position }, name.slice(1));
      ranks.set(place, rankOf(name, answer?.items ?? []));
    }
  }
}

function isDeclaration({ lineText, range, name }) {
  const [before, after] = [lineText.slice(0, range.start.character), lineText.slice(range.end.character)];
  const isParameter = /\bdef .*[(,*]\s*$/.test(before) || (!before.trim() && /^:/.test(after));
  return name.length < 2 || isParameter || /\b(?:def|class|as|for) $/.test(before) || /^ = /.test(after);
}

/** Among the items that begin with the typed letter, as an editor would sort them. */
function rankOf(name, items) {
  const keyOf = ({ sortText, label }) => sortText ?? label;
  const shown = items.filter(({ label }) => label.startsWith(name[0])).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  return shown.findIndex(({ label }) => label === name || label === `${name}=`) + 1 || Infinity;
}

function summaryOf(ranks) {
  const share = (limit) => percent(ranks.filter((rank) => rank < limit + 1).length, ranks.length);
  return { places: ranks.length, first: share(1), 'in the first 5': share(5), offered: share(Infinity) };
}
