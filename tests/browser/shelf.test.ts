// The playground's projects in storage: tabs that race, storage that is full, and what format 1 stored.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { projectIn } from '../../playground/projects/link.js';
import { toProject } from '../../playground/projects/project.js';
import { Shelf } from '../../playground/projects/shelf.js';
import stored from './stored-in-format-1.json' with { type: 'json' };

/** A tab's copy of the storage. As in a browser, its writes reach the others in order, but later. */
class TabStorage {
  readonly outbox: [string, string | null][] = [];
  readonly items: Map<string, string>;
  quota = Infinity;

  constructor(items: Record<string, string> = {}) {
    this.items = new Map(Object.entries(items).map(([key, text]) => [key.replace('typewell.', ''), text]));
  }

  get size() {
    return [...this.items].flat().join('').length;
  }

  keys = () => [...this.items.keys()];
  get = (key: string) => this.items.get(key) ?? null;

  set(key: string, text: string) {
    const old = this.get(key);
    const growth = text.length + (old === null ? key.length : -old.length);
    if (growth > 0 && this.size + growth > this.quota) return false;
    this.outbox.push([key, text]);
    this.items.set(key, text);
    return true;
  }

  remove(key: string) {
    this.outbox.push([key, null]);
    this.items.delete(key);
  }

  deliverOneTo(other: TabStorage) {
    const [key, text] = this.outbox.shift()!;
    if (text === null) other.items.delete(key);
    else other.items.set(key, text);
  }
}

const projectOf = (text: string, title = 'Mine') => toProject({ files: [{ name: 'main.py', text }] }, title);
const textsOn = (shelf: Shelf) => shelf.list().map(({ project }) => project.files[0]!.text);

function type(shelf: Shelf, text: string) {
  const { project } = shelf.current;
  shelf.edit(projectOf(project.files[0]!.text + text, project.title));
  return shelf.catchUp();
}

function shelfWith(storage: TabStorage, text: string) {
  const shelf = new Shelf(storage);
  shelf.preview(projectOf(''));
  type(shelf, text);
  return shelf;
}

describe('two tabs', () => {
  test('follow each other, and fork when they edit the same revision', () => {
    const storage = new TabStorage();
    const [one, other] = [shelfWith(storage, 'a'), new Shelf(storage)];
    other.open(other.list()[0]!);
    type(one, 'b');
    expect(other.catchUp()).toBe('followed');
    type(one, 'c');
    expect(type(other, 'd')).toBe('forked');
    expect(one.catchUp()).toBeUndefined();
    expect(one.list().map(({ project }) => [project.title, project.files[0]!.text])).toEqual([
      ['Mine (2)', 'abd'],
      ['Mine', 'abc'],
    ]);
  });

  test('lose nothing, in whatever order their writes arrive', () => {
    const action = fc.constantFrom(
      'type',
      'type',
      'hear',
      'hear',
      'hear',
      'open',
      'example',
      'delete',
      'undo',
      'reload',
    );
    const moves = fc.array(fc.tuple(fc.nat(1), action, fc.nat()), { minLength: 30, maxLength: 80 });
    const property = fc.property(moves, (moves) => {
      const tabs = [new TabStorage(), new TabStorage()].map((storage) => ({ storage, shelf: new Shelf(storage) }));
      for (const { shelf } of tabs) shelf.preview(projectOf(''));
      const [typed, deleted] = [[], []];
      const hear = (index: number) => {
        const [tab, other] = [tabs[index]!, tabs[1 - index]!];
        if (other.storage.outbox.length > 0) other.storage.deliverOneTo(tab.storage);
        tab.shelf.catchUp();
      };
      const settle = () => {
        while (tabs.some(({ storage }) => storage.outbox.length > 0)) for (const index of [0, 1]) hear(index);
      };
      type(tabs[0]!.shelf, '');
      settle();
      tabs[1]!.shelf.open(tabs[1]!.shelf.list()[0]!);

      for (const [index, action, choice] of moves) {
        const tab = tabs[index]!;
        const list = tab.shelf.list();
        const chosen = list[choice % list.length];
        if (action === 'type') {
          typed.push(`<${typed.length}>`);
          type(tab.shelf, typed.at(-1));
        } else if (action === 'hear') hear(index);
        else if (action === 'example') tab.shelf.preview(projectOf(''));
        else if (action === 'undo' && deleted.length > 0) tab.shelf.add(deleted.at(-1).project, deleted.pop().id);
        else if (action === 'delete' && chosen) {
          tab.shelf.remove(chosen);
          deleted.push(chosen);
        } else if (chosen) {
          if (action === 'reload') tab.shelf = new Shelf(tab.storage);
          tab.shelf.open(chosen);
        }
      }
      settle();
      expect(tabs[0]!.storage.items).toEqual(tabs[1]!.storage.items);
      const reachable = [...textsOn(new Shelf(tabs[0]!.storage)), JSON.stringify(deleted)].join();
      expect(typed.filter((text) => !reachable.includes(text))).toEqual([]);
    });
    fc.assert(property, { seed: 24, numRuns: 400 });
  });
});

describe('full storage', () => {
  test('takes an edit to a project that fills most of it', () => {
    const storage = Object.assign(new TabStorage(), { quota: 1500 });
    const shelf = shelfWith(storage, 'x'.repeat(1000));
    type(shelf, 'y');
    expect([shelf.refused, textsOn(new Shelf(storage))]).toEqual([[], [`${'x'.repeat(1000)}y`]]);
  });

  test('keeps the last stored text, lists the refused one, and stores it once there is room', () => {
    const storage = Object.assign(new TabStorage(), { quota: 1500 });
    shelfWith(storage, 'o'.repeat(600));
    const shelf = shelfWith(storage, 'x');
    for (const text of ['y'.repeat(600), 'z']) type(shelf, text);
    shelf.preview(projectOf('an example'));
    expect(textsOn(new Shelf(storage))).toEqual(['x', 'o'.repeat(600)]);
    expect(textsOn(shelf)).toEqual([`x${'y'.repeat(600)}z`, 'o'.repeat(600)]);
    shelf.remove(shelf.list()[1]!);
    expect([shelf.refused, textsOn(new Shelf(storage))]).toEqual([[], [`x${'y'.repeat(600)}z`]]);
  });
});

describe('what format 1 stored', () => {
  // Recorded from the playground of 0.1.0, in Chromium. `overfull` has 33 files, which that playground could not open.
  const { everyday, overfull } = stored;
  const originals = ({ storage }) => [
    JSON.parse(storage['typewell.project']),
    ...JSON.parse(storage['typewell.drafts'] ?? '[]').map(({ project }) => project),
  ];
  const projectsOn = (shelf: Shelf) => shelf.list().map(({ project }) => project);

  test.each(Object.entries(stored))('opens whole and in order, once: %s', (_, recording) => {
    const storage = new TabStorage(recording.storage);
    for (const shelf of [new Shelf(storage), new Shelf(storage)])
      expect(projectsOn(shelf)).toMatchObject(originals(recording));
    expect(storage.keys()).not.toContain('project');
  });

  test('keeps the theme, and the time of each draft', () => {
    const storage = new TabStorage(everyday.storage);
    const times = JSON.parse(everyday.storage['typewell.drafts']).map(({ title }) => `Earlier code, ${title}`);
    expect(projectsOn(new Shelf(storage)).map(({ title }) => title)).toEqual(['My project', ...times]);
    expect([times.length, storage.get('theme')]).toEqual([8, 'dark']);
  });

  test('opens whatever room there is', () => {
    for (let spare = 0; spare < 2500; spare += 50) {
      const storage = new TabStorage(everyday.storage);
      storage.quota = storage.size + spare;
      for (const shelf of [new Shelf(storage), new Shelf(storage)]) {
        const files = projectsOn(shelf).map(({ files }) => files);
        expect(files).toHaveLength(9);
        expect(files).toEqual(expect.arrayContaining(originals(everyday).map(({ files }) => files)));
      }
    }
  });

  test('stays where storage is past its quota', () => {
    const storage = Object.assign(new TabStorage(everyday.storage), { quota: 0 });
    expect(projectsOn(new Shelf(storage))).toMatchObject(originals(everyday));
    expect(storage.items).toEqual(new TabStorage(everyday.storage).items);
  });

  test('is taken in again after a tab of the old version has written more', () => {
    const storage = new TabStorage(everyday.storage);
    new Shelf(storage);
    storage.set('project', overfull.storage['typewell.project']);
    expect(projectsOn(new Shelf(storage))).toMatchObject([originals(overfull)[0], ...originals(everyday)]);
  });

  test.each(Object.entries(stored))('opens from a link: %s', async (_, recording) => {
    const { files, version } = originals(recording)[0];
    expect(await projectIn(recording.link)).toMatchObject({ files, version });
  });
});

test('what cannot be read is left as it is, and offered', () => {
  const items = { project: '{"files": [{"name": "cut', 'projects.a.b': '{"format": 3}' };
  const storage = new TabStorage(items);
  const shelf = shelfWith(storage, 'mine');
  expect([textsOn(shelf), shelf.unreadable()]).toEqual([['mine'], items]);
});
