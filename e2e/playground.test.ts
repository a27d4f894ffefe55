// The playground's main scenes, in Chromium and in Firefox, as a visitor meets them.
import { describe, expect, test } from 'vitest';
import stored from '../tests/browser/stored-in-format-1.json' with { type: 'json' };
import { wheelOf, zipOf } from '../tests/browser/wheels.js';
import { launchChromium } from './browser/chromium.mjs';
import { launchFirefox } from './browser/firefox.mjs';
import { eventually, linkTo, usePlayground } from './browser/visitor.js';

const BROWSERS = [
  { name: 'Chromium', launch: launchChromium, retry: 0 },
  // Playwright's BiDi driver is experimental, and now and then misses the end of a navigation.
  { name: 'Firefox', launch: launchFirefox, retry: 2 },
];

for (const { name, launch, retry } of BROWSERS) describe(`in ${name}`, { retry }, () => testScenes(launch));

function testScenes(launch) {
  const visit = usePlayground(launch);

  test('typed code gets completion, a signature, a hover, a diagnostic and a jump into a stub', async () => {
    const visitor = await visit(linkTo({ 'main.py': '' }));
    const { page } = visitor;
    await visitor.typeAtEnd('words = input().spli');
    await eventually(() => visitor.texts('.cm-completionLabel')).toEqual(
      expect.arrayContaining(['split', 'splitlines']),
    );
    await eventually(() => visitor.texts('.cm-completionInfo')).toEqual([expect.stringContaining('maxsplit')]);
    await page.getByRole('option', { name: 'splitlines' }).click();
    await page.keyboard.type('(');
    await eventually(() => visitor.texts('.cm-lsp-active-parameter')).toEqual(['keepends: bool = False']);

    await visitor.typeAtEnd('\nsize: str = len(words)');
    await eventually(() => visitor.problems()).toEqual([expect.stringMatching(/"str".*"int".*main\.py:2:13$/)]);
    expect((await visitor.texts('.cm-lintRange-error')).join('')).toBe('len(words)');
    expect(await (await visitor.hover('words =')).textContent()).toContain('words: list[str]');

    await page.mouse.move(0, 0);
    await page.locator('.cm-lsp-hover-tooltip').waitFor({ state: 'detached' });
    await visitor.click('len(');
    await page.keyboard.press('F12');
    await eventually(() => visitor.texts('.tab.current .name')).toEqual(['builtins.pyiread-only']);
    await eventually(() => visitor.code()).toContain('def len(obj: Sized, /) -> int');
    await eventually(() => visitor.inspection()).toContain('(obj: Sized, /) -> int');
    await page.keyboard.type('spoilt');
    expect(await visitor.code()).not.toContain('spoilt');
  });

  test('the inspector shows three types as trees, and the messages that gave them', async () => {
    const visitor = await visit();
    const { page } = visitor;
    await eventually(() => visitor.inspection()).toEqual(['coupon', 'Coupon', 'Coupon | str | None', 'Discount']);
    expect(await visitor.texts('.expected .parts .type')).toEqual(['Coupon', 'float']);

    await visitor.click('receipt');
    await eventually(() => visitor.inspection()).toContain('list[tuple[str, float]]');
    await page.locator('.computed .parts summary', { hasText: 'tuple[str, float]' }).first().click();
    await eventually(() => visitor.texts('.computed .parts .parts .type')).toEqual(
      expect.arrayContaining(['str', 'float']),
    );
    await page.locator('.computed summary', { hasText: 'members' }).last().click();
    await eventually(() => visitor.texts('.members .row')).toContainEqual(
      expect.stringMatching(/^pop.*-> tuple\[str, float\]/),
    );

    await page.getByLabel('Filter messages').fill('getTypesAt');
    const row = page.locator('#messages li:visible').first();
    expect(await row.textContent()).toMatch(/^[\d.]+ s.typewell\/getTypesAt[\d.]+ ms$/);
    await row.click();
    await eventually(() => row.locator('pre').last().textContent()).toContain('"text": "list[tuple[str, float]]"');
  });

  test('files import each other, and a rename reaches all of them', async () => {
    const visitor = await visit(linkTo({ 'main.py': 'from shop.cart import total\nprice = total()\n' }));
    const { page } = visitor;
    await eventually(() => visitor.problems()).toEqual([expect.stringContaining('shop.cart')]);
    await page.getByLabel('New file').click();
    await page.keyboard.type('shop/cart\ndef total(): return 1.5');
    await page.getByRole('button', { name: 'main.py', exact: true }).click();
    await visitor.click('price');
    await eventually(() => visitor.inspection()).toContain('float');
    await eventually(() => visitor.texts('#problem-count')).toEqual(['No problems']);

    await visitor.click('total');
    await page.keyboard.press('F2');
    await page.getByLabel('New name').fill('cost');
    await page.keyboard.press('Enter');
    await eventually(() => visitor.code()).toBe('from shop.cart import cost\nprice = cost()\n');
    await page.getByRole('button', { name: 'Go to definition' }).click();
    await eventually(() => visitor.code()).toBe('def cost(): return 1.5');

    await page.getByLabel('Delete shop/cart.py').click();
    await eventually(() => visitor.problems()).toEqual([expect.stringContaining('shop.cart')]);
    await page.getByRole('button', { name: 'Undo' }).click();
    await eventually(() => visitor.texts('#problem-count')).toEqual(['No problems']);
  });

  test('the text and the version outlast a reload, and travel in a link', async () => {
    const author = await visit(linkTo({ 'main.py': 'import tomllib\n' }));
    await author.typeAtEnd('# naïve 😀');
    await eventually(() => author.texts('#problem-count')).toEqual(['No problems']);
    await author.page.getByLabel('Python version').selectOption('3.10');
    await eventually(() => author.problems()).toEqual([expect.stringContaining('tomllib')]);
    await author.page.reload();
    await eventually(() => author.code()).toBe('import tomllib\n# naïve 😀');
    await author.page.getByRole('button', { name: 'Share' }).click();
    await eventually(() => author.notices()).toContain('link');

    const reader = await visit(await author.page.evaluate(() => location.href));
    await eventually(() => reader.code()).toBe('import tomllib\n# naïve 😀');
    await eventually(() => reader.problems()).toEqual([expect.stringContaining('tomllib')]);

    await author.page.getByLabel('Open an example').selectOption('Generics');
    await eventually(() => author.inspection()).toContain('dict[int, list[str]]');
    await author.reload();
    expect(await author.texts('#project-title')).toEqual(['Generics']);
    await author.openProject('Shared code');
    expect(await author.code()).toBe('import tomllib\n# naïve 😀');
  });

  test('two tabs follow each other, and a link in one leaves the project alone', async () => {
    const one = await visit(linkTo({ 'main.py': '' }));
    await one.typeAtEnd('a = 1');
    const other = await one.anotherTab();
    await one.page.bringToFront();
    await one.addFile('work.py', 'work = 2');
    await eventually(() => other.tabs()).toEqual(['main.py', 'work.py']);
    await other.page.bringToFront();
    await other.typeAtEnd(' + 3');
    await other.page.getByLabel('Python version').selectOption('3.11');
    await other.followLink(linkTo({ 'main.py': 'theirs = 4' }));
    await eventually(() => other.code()).toBe('theirs = 4');
    await other.typeAtEnd('5');

    await one.page.bringToFront();
    await eventually(() => one.page.getByLabel('Python version').inputValue()).toBe('3.11');
    await one.reload();
    expect([await one.codeOf('main.py'), await one.codeOf('work.py')]).toEqual(['a = 1 + 3', 'work = 2']);
    await eventually(() => one.projects()).toEqual(['Shared code (2)', 'Shared code']);
  });

  test('what 0.1.0 stored opens whole, and so does its link', async () => {
    const visitor = await visit();
    await visitor.page.evaluate((items) => {
      for (const [key, text] of Object.entries(items)) localStorage.setItem(key, text);
    }, stored.everyday.storage);
    const upgraded = await visitor.anotherTab();
    const expectTheProject = async () => {
      await eventually(() => upgraded.code()).toBe('def total():\n\treturn 1.5\n# end');
      expect(await upgraded.tabs()).toEqual(['main.py', 'shop/cart.py', 'my-script.py']);
      expect(await upgraded.codeOf('main.py')).toBe('from shop.cart import total\n\nprint(total(), "naïve 😀")\n');
      expect(await upgraded.page.getByLabel('Python version').inputValue()).toBe('3.11');
    };
    await expectTheProject();
    const titles = await upgraded.projects();
    expect(titles).toHaveLength(9);
    await upgraded.openProject(titles.at(-1)!);
    expect(await upgraded.code()).toBe('draft = 1\n');
    await upgraded.followLink(stored.everyday.link);
    await expectTheProject();
  });

  test('a zip opens, stubs load for its imports, and a dropped wheel outlasts a reload', async () => {
    const visitor = await visit();
    const main = 'import acme, yaml\nvalue = acme.parse(), yaml.safe_dump(1)\n';
    await visitor.drop({ 'shop.zip': zipOf({ 'shop-main/main.py': main, 'shop-main/README.md': '' }) });
    await eventually(() => visitor.code()).toBe(main);
    expect(await visitor.notices()).toBe('Left out, as not Python: README.md.');
    await eventually(() => visitor.problems()).toEqual([expect.stringContaining('"acme"')]);

    await visitor.drop({
      'acme-1.0-py3-none-any.whl': wheelOf('acme', { 'acme/__init__.py': 'def parse(): return 1j' }),
    });
    await eventually(() => visitor.notices()).toContain('Added acme 1.0. You can import acme.');
    await visitor.reload();
    await visitor.click('value');
    await eventually(() => visitor.inspection()).toContain('tuple[complex, str]');
    await eventually(() => visitor.texts('#problem-count')).toEqual(['No problems']);
    await visitor.click('parse');
    await visitor.page.keyboard.press('F12');
    await eventually(() => visitor.tabs()).toEqual(['main.py', 'acme/__init__.py']);
  });

  test('code actions mend the example, and the strict switch finds more', async () => {
    const visitor = await visit();
    const { page } = visitor;
    await visitor.chooseExample('Fixes and strict mode');
    await eventually(() => visitor.problems()).toEqual([expect.stringContaining('"Counter"')]);
    await visitor.editor.press('ControlOrMeta+.');
    await page.getByRole('menuitem', { name: 'from collections import Counter' }).waitFor();
    for (const key of ['ArrowDown', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
    await eventually(() => visitor.texts('#problem-count')).toEqual(['No problems']);
    await visitor.click('word_counts(text');
    await visitor.button('Fix').click();
    await page.getByRole('menuitem', { name: 'Counter[str]' }).click();
    expect(await visitor.code()).toContain('def word_counts(text: str) -> Counter[str]:');

    await page.getByLabel('Strict').check();
    await visitor.reload();
    await eventually(() => visitor.problems()).toContainEqual(expect.stringContaining('"words"'));
    await page.getByLabel('Strict').uncheck();
    await eventually(() => visitor.texts('#problem-count')).toEqual(['No problems']);
  });
}
