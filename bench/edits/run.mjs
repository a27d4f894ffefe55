// Makes seeded edits to real packages, one upon another, and runs each package's own tests.
// usage: run.mjs [--seed N] [--count N] [--every N] [--only renames,refactorings,signatures,annotations] [--verbose] [PACKAGE...]
import { readFileSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { openProject } from '../../dist/lib/api/index.js';
import { percent, seeded } from '../editor/samples.mjs';
import { uriOf, withServer } from '../lib/client.mjs';
import { testRunner } from '../lib/install.mjs';
import { TYPEWELL } from '../lib/peers.mjs';
import { PACKAGES, Specimen } from './specimen.mjs';

const REFUSED = -32803;
const CHANGED = 2;
const SYMBOLS = ['local', 'parameter', 'member', 'global'];
const LEAST_UNDOUBTED = 0.8;

const text = (fallback) => ({ type: 'string', default: fallback });
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: text('1'),
    count: text('100'),
    every: text('1'),
    only: text('renames,refactorings,signatures,annotations'),
    verbose: { type: 'boolean' },
  },
});
const count = Number(flags.count);
const totals = { renames: 0, undoubted: 0, broken: 0 };

/** One package, with a server and the library open on it. Each way of asking gives an edit, or why there is none. */
class Trial {
  #messages = [];
  #made = 0;

  constructor(specimen) {
    this.specimen = specimen;
    this.library = openProject({ root: specimen.root, python: testRunner() });
    this.contender = {
      ...TYPEWELL,
      python: testRunner,
      // It lives through hundreds of runs of the tests.
      patienceMs: 0,
      onNotification: (method, { message }) => method === 'window/showMessage' && this.#messages.push(message),
      capabilities: {
        workspace: { workspaceEdit: { documentChanges: true } },
        textDocument: {
          diagnostic: {},
          codeAction: {
            codeActionLiteralSupport: {},
            disabledSupport: true,
            dataSupport: true,
            resolveSupport: { properties: ['edit'] },
          },
        },
      },
    };
  }

  pick(...kinds) {
    return this.among(this.specimen.places(...kinds));
  }

  among(items) {
    return items[Math.floor(this.random() * items.length)];
  }

  /** Until `wanted` edits have been followed by the tests. */
  async measure(title, wanted, next, every = Number(flags.every)) {
    const { specimen } = this;
    const tally = new Map();
    this.random = seeded(Number(flags.seed) * 7919);
    let tested = 0;
    for (let attempt = 0; tested < wanted; attempt++) {
      const answer = attempt < 50 * count || wanted === Infinity ? await next(attempt) : undefined;
      if (answer) {
        const { kind, place, texts, moves, doubt, refusal } = answer;
        const label = `${kind} at ${relative(specimen.root, place.path)}:${place.range.start.line + 1} ${place.name}`;
        const outcome = refusal ? 'refused' : doubt ? 'doubted' : 'offered';
        tally.set(kind, { offered: 0, doubted: 0, refused: 0, ...tally.get(kind) });
        tally.get(kind)[outcome]++;
        if (flags.verbose)
          console.log(`  ${outcome}: ${label} ${(refusal ?? doubt ?? '').split('\n').slice(0, 3).join(' ')}`);
        if (outcome === 'offered') specimen.apply(label, texts, moves);
      }
      if (!answer || specimen.untested >= Math.min(every, wanted - tested)) {
        const { passed, broken } = specimen.verify();
        tested += passed + Number(!!broken);
        if (broken) console.log(`BROKEN by ${broken}`);
        totals.broken += Number(!!broken);
      }
      this.announce();
      if (!answer) break;
    }
    console.log(`${specimen.name}, ${title}: ${tested} followed by the tests`);
    for (const [kind, { offered, doubted, refused }] of [...tally].sort()) {
      console.log(`  ${kind}: ${offered} offered, ${doubted} with a doubt, ${refused} refused`);
      if (!kind.startsWith('rename')) continue;
      totals.renames += offered + doubted + refused;
      totals.undoubted += offered;
    }
    specimen.restore(specimen.original);
    this.announce();
  }

  announce() {
    const changes = this.specimen.touched.splice(0).map((path) => ({ uri: uriOf(path), type: CHANGED }));
    if (changes.length > 0) this.server.notify('workspace/didChangeWatchedFiles', { changes });
  }

  async rename(place) {
    const params = {
      textDocument: { uri: uriOf(place.path) },
      position: place.range.start,
      newName: `${place.name}_v${++this.#made}`,
    };
    const kind = `rename a ${place.kind}`;
    this.#messages = [];
    try {
      const edit = await this.server.request('textDocument/rename', params);
      return { kind, place, texts: textsAfter(edit), doubt: this.#messages.find((each) => each.startsWith('Check')) };
    } catch (error) {
      if (error.code !== REFUSED) throw error;
      return { kind, place, refusal: error.message };
    }
  }

  async act(kind, place, only) {
    const params = {
      textDocument: { uri: uriOf(place.path) },
      range: place.range,
      context: { diagnostics: [], only: [only] },
    };
    const actions = await this.server.request('textDocument/codeAction', params);
    const found = actions.find(({ title }) => title.startsWith(kind));
    if (!found || found.disabled) return { kind, place, refusal: found?.disabled.reason ?? 'not offered' };
    this.#messages = [];
    const action = found.edit
      ? found
      : await this.server
          .request('codeAction/resolve', found)
          .catch((error) => (error.code === REFUSED ? error : Promise.reject(error)));
    if (!action.edit) return { kind, place, refusal: action.message };
    return {
      kind,
      place,
      texts: textsAfter(action.edit),
      doubt: /\(check: .*/.exec(action.title)?.[0] ?? this.#messages[0],
    };
  }

  /** To a new module or a present one; a module, to another name or another package. */
  move() {
    const place = (this.random() >= 0.7 && this.pick('module')) || this.pick('definition');
    const isModule = place.kind === 'module';
    const fresh = `${this.pick('package').module}.${place.name.toLowerCase()}_v${++this.#made}`;
    const target = !isModule && this.random() < 0.5 ? (this.pick('module')?.module ?? fresh) : fresh;
    const kind = isModule ? 'move a module' : 'move a definition';
    if (target === place.module) return this.move();
    this.library.refresh();
    try {
      const { files, moves, doubts } = this.library.move(
        isModule ? place.module : `${place.module}.${place.name}`,
        target,
      );
      return {
        kind,
        place: { ...place, name: `${place.name} to ${target}` },
        texts: files.map(({ path, text }) => [path, text]),
        moves: moves.map(({ oldPath, newPath }) => [oldPath, newPath]),
        doubt:
          doubts[0] && `${basename(doubts[0].location.path)}:${doubts[0].location.start.line + 1} ${doubts[0].reason}`,
      };
    } catch (error) {
      if (error.code !== 'refused') throw error;
      return { kind, place, refusal: error.message };
    }
  }

  refactor() {
    const [title, kind, only] = this.among([
      ['Extract a variable', 'expression', 'refactor.extract'],
      ['Extract a function', this.among(['expression', 'statements', 'statements']), 'refactor.extract'],
      ['Extract a method', 'statements', 'refactor.extract'],
      ['Inline', 'assignment', 'refactor.inline'],
      ['Inline', 'assignment', 'refactor.inline'],
    ]);
    return this.act(title, this.pick(kind), only);
  }
}

function textsAfter({ documentChanges }) {
  return documentChanges.map(({ textDocument: { uri }, edits }) => {
    const path = fileURLToPath(uri);
    return [path, TextDocument.applyEdits(TextDocument.create(uri, '', 0, readFileSync(path, 'utf8')), edits)];
  });
}

const MEASURES = {
  renames: (trial) =>
    trial.measure('renames and moves', count, () =>
      trial.random() < 0.3 ? trial.move() : trial.rename(trial.pick(...SYMBOLS)),
    ),
  refactorings: (trial) => trial.measure('extractions and inlinings', count, () => trial.refactor()),
  signatures: (trial) =>
    trial.measure('signatures', Math.ceil(count / 5), () =>
      trial.act(trial.among(['Move the parameter', 'Take only keywords']), trial.pick('parameter'), 'refactor.rewrite'),
    ),
  annotations(trial) {
    const { specimen } = trial;
    const places = specimen.places('annotatable');
    const lineCount = (text) => text.split('\n').length;
    const next = (index) => {
      const place = places[index];
      if (!place) return undefined;
      // Only imports add lines, and they come first.
      const added = lineCount(readFileSync(place.path, 'utf8')) - lineCount(specimen.original.get(place.path));
      const start = { ...place.range.start, line: place.range.start.line + added };
      return trial.act('Write the inferred', { ...place, range: { start, end: start } }, 'refactor.rewrite');
    };
    return trial.measure('annotations', count < 100 ? count : Infinity, next, Infinity);
  },
};

for (const requirement of positionals.length > 0 ? positionals : Object.keys(PACKAGES)) {
  const trial = new Trial(new Specimen(requirement));
  await withServer(trial.contender, trial.specimen.root, async (server) => {
    trial.server = server;
    for (const name of flags.only.split(',')) await MEASURES[name](trial);
  }).finally(() => trial.specimen.remove());
}
const { renames, undoubted, broken } = totals;
if (renames > 0) console.log(`${percent(undoubted, renames)} of ${renames} renames were offered without a doubt`);
console.log(`${broken} edits broke the tests`);
// A small sample says little of a share.
process.exit(broken > 0 || (renames >= 100 && undoubted < LEAST_UNDOUBTED * renames) ? 1 : 0);
