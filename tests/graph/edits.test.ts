// After any edits, an engine that has lived through them, and one that starts from a stored graph, equal a fresh one.
// For a longer run: PACKAGES='site-packages/jinja2 site-packages/yaml' EDITS=300 SEED=2 npx vitest run tests/graph
import { expect, test } from 'vitest';
import { shedBodies, unloadModules } from '../../src/python/program/changes.js';
import { attempt } from '../../src/python/program/query.js';
import { restoreGraph, storeGraph } from '../../src/python/program/stored-graph.js';
import { open } from './project.js';
import { projectsToEdit, randomEdit, SET_UP, seeded } from './random-edits.js';

const EDITS = Number(process.env.EDITS ?? 50);
const SEED = Number(process.env.SEED ?? 1);

/** Only what differs, since the lists are long. */
function expectSame(actual, expected, story) {
  const [has, wants] = [new Set(actual), new Set(expected)];
  const [extra, missing] = [actual.filter((each) => !wants.has(each)), expected.filter((each) => !has.has(each))];
  expect({ extra: extra.slice(0, 5), missing: missing.slice(0, 5) }, story).toEqual({ extra: [], missing: [] });
  expect(actual, story).toEqual(expected);
}

test.each(projectsToEdit())(
  'random edits to %s leave no stale error or type',
  (_, sources) => {
    const random = seeded(SEED);
    const original = { ...SET_UP, ...sources };
    const files = { ...original };
    const live = open(files, '/live');
    const own = () => Object.keys(files).filter((name) => /^[^.].*\.pyi?$/.test(name));
    let stored: ReturnType<typeof storeGraph> | undefined;

    for (let round = 0; round < EDITS; round++) {
      const story = [`round ${round} of seed ${SEED}`];
      let name = own()[0];
      for (let count = round && 1 + Number(random.below(4) === 0); count > 0; count--) {
        const edit = randomEdit(random, files, original);
        const before = new Set(files[edit.name]?.split('\n'));
        story.push(
          `${edit.kind} in ${edit.name}: ${edit.text
            ?.split('\n')
            .filter((line) => !before.has(line))
            .slice(0, 3)}`,
        );
        if (edit.text === undefined) delete files[edit.name];
        else files[edit.name] = edit.text;
        live.write(edit.name, edit.text);
        name = own().includes(edit.name) ? edit.name : own()[0];
        // An editor asks for types before errors, and abandons checks for the next key.
        const { engine } = live.project();
        const end = engine.runner.steps + random.below(2000);
        attempt(
          engine,
          () => random.pick([live.typesIn, live.errorsIn])(random.pick(own())),
          () => engine.runner.steps > end,
        );
        if (random.below(20) === 0) unloadModules(engine);
      }

      const fresh = open(files, '/fresh');
      // Some files go unchecked for a while, as closed ones do.
      const checked = random.below(3) === 0 ? own().filter(() => random.below(2)) : own();
      const errors = checked.flatMap(fresh.errorsIn);
      expectSame(checked.flatMap(live.errorsIn), errors, `live, ${story.join('; ')}`);
      for (const each of checked) if (random.below(3) === 0) shedBodies(live.project().engine, live.moduleOf(each));
      const sampled = [name, random.pick(own())];
      expectSame(sampled.flatMap(live.typesIn), sampled.flatMap(fresh.typesIn), `types, ${story.join('; ')}`);

      if (random.below(8) === 0) unloadModules(live.project().engine);

      const restored = open(files, `/clone${round}`);
      const { engine, target } = restored.project();
      if (stored && JSON.stringify(target) === stored.target) restoreGraph(engine, stored);
      expectSame(checked.flatMap(restored.errorsIn), errors, `restored, ${story.join('; ')}`);
      stored = { ...structuredClone(storeGraph(engine)), target: JSON.stringify(target) };
    }
  },
  EDITS * 60_000,
);
