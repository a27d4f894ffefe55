// Searches of the project's text, which go through a filter of each file once there are many.
import { expect, test } from 'vitest';
import { filesMentioning, isMentioned } from '../../src/python/program/surveys.js';
import { open } from './project.js';
import { seeded } from './random-edits.js';

test('many searches find just the files that have their phrases, as files are edited, added and removed', () => {
  const random = seeded(1);
  const PARTS = ['save', 'Order', '_', ' ', '.', '(', '\n', 'é', '名', 'x', '1', ' = '];
  const textOf = (length: number) => Array.from({ length }, () => random.pick(PARTS)).join('');
  const names = ['a.py', 'b.py', 'c.py', 'd.py'];
  const files = Object.fromEntries(names.map((name) => [name, textOf(40)]));
  const live = open(files, '/live');
  const phrases = Array.from({ length: 60 }, () => textOf(2 + random.below(3)).slice(random.below(2)));
  let found = 0;
  for (let round = 0; round < 30; round++) {
    for (const phrase of phrases) {
      const expected = names.filter((name) => name in files && `/${name}\0${files[name]}`.includes(phrase));
      const paths = filesMentioning(live.project().engine, [phrase]).map(({ path }) => path.slice('/live/'.length));
      expect(paths, JSON.stringify(phrase)).toEqual(expected);
      expect(isMentioned(live.project().engine, [phrase]), JSON.stringify(phrase)).toBe(expected.length > 0);
      found += paths.length;
    }
    const name = random.pick(names);
    if (random.below(4) === 0) delete files[name];
    else files[name] = textOf(random.below(300));
    live.write(name, files[name]);
  }
  expect(found).toBeGreaterThan(500);
});
