// The playground's projects in Chromium: no text that was typed is lost.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../scripts/fuzz/random.js';
import stored from '../tests/browser/stored-in-format-1.json' with { type: 'json' };
import { wheelOf, withDeclaredSize, zipOf } from '../tests/browser/wheels.js';
import { eventually, linkTo, usePlayground, type Visitor } from './browser/visitor.js';

const visit = usePlayground();
const LONG = { timeout: 600_000 };

async function downloadBy(visitor: Visitor, button: string) {
  const [download] = await Promise.all([visitor.page.waitForEvent('download'), visitor.button(button).click()]);
  return { [download.suggestedFilename()]: readFileSync(await download.path()) };
}

test("an example leaves each tab's own code in the list, and Back returns to it", async () => {
  const one = await visit(linkTo({ 'main.py': '' }, { title: 'A' }));
  const other = await one.anotherTab(linkTo({ 'main.py': '' }, { title: 'B' }));
  await one.typeAtEnd('a = 1');
  await other.typeAtEnd('b = 1');
  await one.chooseExample('Generics');
  await eventually(() => one.projects()).toEqual(['B', 'A']);
  await one.page.goBack();
  await eventually(() => one.code()).toBe('a = 1');

  await one.followLink(linkTo({ 'main.py': 'theirs = 2' }));
  await eventually(() => one.code()).toBe('theirs = 2');
  await one.page.goBack();
  await eventually(() => one.code()).toBe('a = 1');
  await one.page.goForward();
  await eventually(() => one.code()).toBe('theirs = 2');
  expect(await other.code()).toBe('b = 1');
});

test('a tab that has not heard of an edit forks, and one whose project is deleted can keep it', async () => {
  const one = await visit(linkTo({ 'main.py': '' }, { title: 'Work' }), {
    beforeLoad: () =>
      addEventListener('storage', (event) => window.name === 'deaf' && event.stopImmediatePropagation()),
  });
  await one.typeAtEnd('1');
  const other = await one.anotherTab();
  await other.page.evaluate('window.name = "deaf"');
  await one.typeAtEnd('2');
  await other.typeAtEnd('3');
  await other.page.evaluate('window.name = ""');
  await one.typeAtEnd('4');
  await eventually(() => other.notices()).toBe('Another tab changed this project too. Yours goes on as Work (2).');
  expect([await one.code(), await other.code()]).toEqual(['124', '13']);

  await one.inProjects(() => one.button('Delete Work (2)').click());
  await other.button('Keep it').click();
  await other.reload();
  expect([await other.code(), await other.projects()]).toEqual(['13', ['Work (2)', 'Work']]);
});

test.each([
  [
    'blocks storage',
    () => {
      const refuse = () => {
        throw new DOMException('Access is denied', 'SecurityError');
      };
      for (const name of ['localStorage', 'indexedDB']) Object.defineProperty(window, name, { get: refuse });
    },
  ],
  [
    'full',
    () => {
      for (let size = 2 ** 23; size >= 1; size /= 2)
        try {
          localStorage.setItem(String(size), 'x'.repeat(size));
        } catch {}
    },
  ],
])('a page that says "%s" keeps the code while it is open, and offers it', async (words, beforeLoad) => {
  const visitor = await visit(linkTo({ 'main.py': 'import acme\n' }, { title: 'Mine' }), { beforeLoad });
  await visitor.typeAtEnd('mine = 1');
  expect(await visitor.page.getByRole('alert').textContent()).toContain(words);
  await visitor.drop({ 'acme.whl': wheelOf('acme', { 'acme.py': '' }) });
  await eventually(() => visitor.texts('#problem-count')).toEqual(['No problems']);
  await visitor.chooseExample('Generics');
  const zip = await downloadBy(visitor, 'Download it');
  await visitor.openProject('Mine');
  expect(await visitor.code()).toBe('import acme\nmine = 1');

  await visitor.page.close({ runBeforeUnload: true });
  await eventually(() => visitor.faults).toEqual(['dialog: ']);
  visitor.faults.length = 0;
  const elsewhere = await visit();
  await elsewhere.drop(zip);
  await eventually(() => elsewhere.code()).toBe('import acme\nmine = 1');
  expect(await elsewhere.page.getByRole('alert').count()).toBe(0);
});

test('a deleted file or project comes back, whatever has happened since', async () => {
  const visitor = await visit(linkTo({ 'a.py': 'a', 'b.py': 'b', 'c.py': 'c' }, { title: 'Letters' }));
  const { page } = visitor;
  await visitor.button('Delete a.py').dblclick();
  expect(await visitor.tabs()).toEqual(['b.py', 'c.py']);
  await visitor.editor.press('ControlOrMeta+z');
  expect([await visitor.tabs(), await visitor.code(), await visitor.notices()]).toEqual([
    ['a.py', 'b.py', 'c.py'],
    'a',
    '',
  ]);

  await visitor.button('Delete b.py').click();
  await visitor.button('Delete c.py').click();
  await visitor.button('Share').click();
  await eventually(() => visitor.notices()).toContain('link');
  await visitor.addFile('b.py', 'new');
  await visitor.button('Undo').first().click();
  expect([await visitor.codeOf('b_2.py'), await visitor.codeOf('b.py')]).toEqual(['b', 'new']);

  await visitor.chooseExample('Generics');
  await visitor.inProjects(() => visitor.button('Restore c.py').click());
  expect([await visitor.texts('#project-title'), await visitor.code()]).toEqual([['Letters'], 'c']);
  await visitor.typeAtEnd('c');

  await visitor.inProjects(async () => {
    await page.getByLabel('Project name').fill('Alphabet');
    await visitor.button('Delete Alphabet').click();
    expect(await visitor.texts('#project-list li')).toEqual([]);
    await visitor.button('Restore Alphabet').click();
  });
  await visitor.reload();
  expect((await visitor.tabs()).sort()).toEqual(['a.py', 'b.py', 'b_2.py', 'c.py']);
  expect(await visitor.codeOf('c.py')).toBe('cc');
});

test('a project that an undo has taken past the limit of files still opens', LONG, async () => {
  const files = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`f${index}.py`, `n = ${index}`]));
  const visitor = await visit(linkTo(files));
  const { page } = visitor;
  await page.getByLabel('Delete f0.py').click();
  await visitor.drop({ 'more.py': 'n = 200' });
  await eventually(() => visitor.code()).toBe('n = 200');
  await page.getByText('Undo').click();
  await page.locator('#share').click();
  await eventually(() => visitor.notices()).toContain('A link holds at most 200 files');
  await visitor.reload();
  expect([(await visitor.tabs()).length, await visitor.code()]).toEqual([201, 'n = 0']);
  await visitor.followLink(stored.overfull.link);
  await eventually(() => visitor.tabs()).toHaveLength(33);
});

test('edited examples push nothing out, and the keyboard reaches the oldest project', async () => {
  const visitor = await visit(linkTo({ 'main.py': '' }, { title: 'Mine' }));
  const { page } = visitor;
  await visitor.typeAtEnd('mine = 1');
  for (let count = 0; count < 10; count++) {
    await visitor.chooseExample('Generics');
    await visitor.typeAtEnd(`#${count}`);
  }
  await visitor.reload();
  await visitor.button('Projects').press('Enter');
  const rows = await visitor.texts('#project-list .what');
  expect([rows.length, rows[0]]).toEqual([11, expect.stringMatching(/^Generics \(10\)1 file · .*#9$/)]);
  while ((await page.evaluate(() => document.activeElement!.ariaLabel)) !== 'Open Mine')
    await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await visitor.code()).toBe('mine = 1');
});

test('files that are damaged, too large or of another kind are refused, and none overwrites', async () => {
  const visitor = await visit(linkTo({ 'main.py': 'import acme\nacme.size' }, { title: 'Mine' }));
  const { page } = visitor;
  const wheel = wheelOf('acme', { 'acme.py': 'size = [1]' });
  await visitor.drop({ 'acme.whl': wheel });
  await eventually(() => visitor.notices()).toContain('Added acme');
  await visitor.drop({
    'cut.zip': zipOf({ 'main.py': 'x' }).subarray(0, 60),
    'bomb.zip': zipOf({ 'main.py': new Uint8Array(2 ** 23) }),
    'bad.whl': withDeclaredSize(wheel, 4),
    'bomb.whl': withDeclaredSize(wheel, 2 ** 30),
    'notes.txt': 'x',
  });
  await eventually(() => visitor.notices()).toContain('notes.txt');
  await page.evaluate(() => {
    const [picker, transfer] = [document.querySelector<HTMLInputElement>('#picker')!, new DataTransfer()];
    transfer.items.add(new File([new Uint8Array(2 ** 26 + 1)], 'huge.whl'));
    Object.assign(picker, { files: transfer.files }).dispatchEvent(new Event('change'));
  });
  await eventually(async () => (await visitor.notices()).split('\n').slice(-6)).toEqual([
    'cut.zip was refused: it is not a zip archive, or was cut short.',
    'bomb.zip was refused: it holds more than 4 MiB of Python.',
    'bad.whl was refused: acme.py is damaged.',
    'bomb.whl was refused: its Python files come to more than 64 MiB.',
    expect.stringMatching(/^notes.txt was refused: the playground takes/),
    'huge.whl was refused: it is larger than 64 MiB.',
  ]);
  await visitor.click('size');
  await eventually(() => visitor.inspection()).toContain('list[int]');

  await page.locator('#picker').setInputFiles({ name: 'main.py', mimeType: '', buffer: Buffer.from('theirs = 2\r\n') });
  await eventually(() => visitor.tabs()).toEqual(['main.py', 'main_2.py']);
  await visitor.reload();
  expect([await visitor.code(), await visitor.codeOf('main.py')]).toEqual(['theirs = 2\n', 'import acme\nacme.size']);
  expect(await visitor.projects()).toEqual(['Mine']);
});

test("wheels belong to their project, replace typeshed's stubs if typed, and outlast the worker", async () => {
  const visitor = await visit(linkTo({ 'main.py': 'import yaml\nvalue = yaml.safe_dump(1)\n' }, { cursor: 14 }));
  const { page } = visitor;
  await eventually(() => visitor.inspection()).toContain('str');
  await visitor.drop({
    'y.whl': wheelOf('PyYAML', { 'yaml/__init__.py': 'def safe_dump(x): return 1j', 'yaml/py.typed': '' }),
  });
  await eventually(() => visitor.inspection()).toContain('complex');

  const successor = page.waitForEvent('worker');
  await page.workers()[0]!.evaluate('void setTimeout(() => { throw 1; })');
  await successor;
  await visitor.typeAtEnd('[value]');
  await eventually(() => visitor.inspection()).toContain('list[complex]');

  await visitor.chooseExample('Third-party packages');
  await eventually(() => visitor.inspection()).toContain('dict[str, datetime]');
  await eventually(() => visitor.problems()).toEqual([expect.stringContaining('"indent"')]);
  await visitor.openProject('Shared code');
  await eventually(() => visitor.inspection()).toContain('list[complex]');
  await visitor.inProjects(() => visitor.button('Delete PyYAML 1.0').click());
  await eventually(() => visitor.inspection()).toContain('list[str]');
  await visitor.button('Undo').click();
  await eventually(() => visitor.inspection()).toContain('list[complex]');
});

const SEEDS = (process.env.SEEDS ?? '1').split(' ');

test.each(SEEDS)('two tabs lose nothing in a random visit, seed %s', LONG, async (seed) => {
  const random = new Random(Number(seed), 0);
  const first = await visit(linkTo({ 'main.py': '', 'other.py': '' }));
  const typed: string[] = [];
  const type = async (tab: Visitor) => {
    typed.push(`<${typed.length}>`);
    const text = typed.at(-1)!;
    await tab.editor.press('ControlOrMeta+End');
    await tab.page.keyboard.insertText(text);
  };
  await type(first);
  const tabs = [first, await first.anotherTab()];

  /** By script, since the other tab may change the list between a look and a click. */
  const clickAny = (tab: Visitor, selector: string) =>
    tab.page.locator(selector).evaluateAll((all, choice) => all[choice % all.length]?.click(), random.below(100));
  // A deletion can be undone for as long as its page is open.
  const restoreAll = (tab: Visitor) =>
    tab.inProjects(async () => {
      while (await tab.page.locator('#deleted-list button').count()) await clickAny(tab, '#deleted-list button');
    });
  const moves: ((tab: Visitor) => Promise<unknown>)[] = [
    type,
    type,
    type,
    () => Promise.all(tabs.map(type)),
    () => Promise.all(tabs.map(type)),
    (tab) => tab.drop({ 'more.py': '' }),
    (tab) => clickAny(tab, '.tab .name'),
    (tab) => clickAny(tab, '.tab .close:not([hidden])'),
    (tab) => tab.chooseExample(random.pick(['Narrowing', 'Generics'])),
    async (tab) => {
      const text = `link = ${random.below(1e9)}`;
      await tab.followLink(linkTo({ 'main.py': text }));
      await eventually(() => tab.code()).toBe(text);
    },
    (tab) => tab.inProjects(() => clickAny(tab, '#project-list .what')),
    async () => {
      for (const tab of tabs) await tab.inProjects(() => clickAny(tab, '#project-list li:first-child .what'));
    },
    (tab) => tab.inProjects(() => clickAny(tab, '#project-list [aria-label^=Delete]')),
    async (tab) => {
      await restoreAll(tab);
      await tab.page.reload();
      await tab.editor.waitFor();
    },
  ];
  // Each kind of move comes as often, in an order that the seed gives.
  const order = [...moves, ...moves, ...moves, ...moves].map((move) => ({ move, rank: random.below(1e9) }));
  for (const { move } of order.sort((one, other) => one.rank - other.rank)) await move(random.pick(tabs));
  for (const tab of tabs) await restoreAll(tab);

  const reader = await first.anotherTab();
  for (const tab of tabs) await tab.page.close();
  let reachable = '';
  for (const index of (await reader.projects()).keys()) {
    await reader.inProjects(() => reader.page.locator('#project-list .what').nth(index).click());
    for (const name of await reader.page.locator('.tab .name').all()) {
      await name.click();
      await reader.editor.press('ControlOrMeta+End');
      reachable += await reader.code();
    }
  }
  expect(typed.length).toBeGreaterThan(25);
  expect(typed.filter((text) => !reachable.includes(text))).toEqual([]);
});
