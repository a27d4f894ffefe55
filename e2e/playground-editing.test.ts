// Typing, renaming, moving about and reading in the playground, in Chromium.
import { expect, test } from 'vitest';
import { boxOf, eventually, linkTo, usePlayground, type Visitor } from './browser/visitor.js';

const visit = usePlayground();

/** Until the list of completions takes keys, which it does only a moment after it has opened. */
async function awaitChoice({ page }: Visitor, label: string) {
  const list = page.locator('.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)');
  await list.locator('[aria-selected] .cm-completionLabel').getByText(label, { exact: true }).waitFor();
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
}

test('Enter ends a line after a whole word, and finishes a begun one in any script', async () => {
  const visitor = await visit(linkTo({ 'main.py': 'größe = utf8_text = 1\n' }));
  const { keyboard } = visitor.page;
  const enterAfter = async (text: string, choice: string, key = 'Enter') => {
    await keyboard.type(text);
    await awaitChoice(visitor, choice);
    await keyboard.press(key);
  };
  await visitor.typeAtEnd('');
  await enterAfter('import os', 'os');
  await enterAfter('total = count', 'count');
  await enterAfter('grö', 'größe');
  await enterAfter(', utf8', 'utf8_text');
  await enterAfter(', os.curd', 'curdir');
  await visitor.typeAtEnd('\nx = 1.\nif x:\ny = os.\nwhile x:  # :\nz = [2,');
  await keyboard.type('\n3');
  expect(await visitor.code()).toBe(
    'größe = utf8_text = 1\nimport os\ntotal = count\ngröße, utf8_text, os.curdir\nx = 1.\nif x:\n    y = os.\n    while x:  # :\n        z = [2,\n            3]',
  );
  await enterAfter(', Fractio', 'Fraction', 'Tab');
  expect(await visitor.code()).toContain('from fractions import Fraction\n');
});

test('one undo reverts a rename in every file, from any of them, and keeps what was typed since', async () => {
  const files = { 'main.py': 'from cart import total\ntotal()\n', 'cart.py': 'def total(): ...\n' };
  const visitor = await visit(linkTo(files));
  const { page } = visitor;
  const both = async () => [await visitor.codeOf('cart.py'), await visitor.codeOf('main.py')];
  const renamed = ['def cost(): ...\n', 'from cart import cost\ncost()\n'];
  await visitor.click('total');
  await page.keyboard.press('F2');
  await page.keyboard.type('cost\n');
  await eventually(() => visitor.code()).toBe(renamed[1]);

  await page.keyboard.press('ControlOrMeta+z');
  expect(await both()).toEqual([files['cart.py'], files['main.py']]);
  await visitor.codeOf('cart.py');
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  expect(await both()).toEqual(renamed);

  await visitor.codeOf('cart.py');
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.insertText('# later\n');
  await visitor.codeOf('main.py');
  await page.keyboard.press('ControlOrMeta+z');
  await visitor.reload();
  expect(await both()).toEqual([`# later\n${files['cart.py']}`, files['main.py']]);
});

test('a renamed file takes its imports, its place and its history along', async () => {
  const files = { 'cart.py': 'price = 1', 'main.py': 'from cart import price\n' };
  const visitor = await visit(linkTo(files));
  const { page } = visitor;
  await visitor.typeAtEnd('.5');
  await visitor.button('cart.py').dblclick();
  await page.keyboard.type('my cart\n');
  const reason = await page.getByLabel('File name').evaluate((input: HTMLInputElement) => input.validationMessage);
  expect(reason).toContain('a name with " " in it');
  await page.getByLabel('File name').fill('café');
  await visitor.button('main.py').click();
  await eventually(() => visitor.code()).toBe('from café import price\n');
  expect(await visitor.tabs()).toEqual(['café.py', 'main.py']);
  await visitor.click('price');
  await eventually(() => visitor.inspection()).toContain('float');
  await page.keyboard.press('F12');
  await eventually(() => visitor.code()).toBe('price = 1.5');

  await page.keyboard.press('ControlOrMeta+z');
  expect(await visitor.tabs()).toEqual(['cart.py', 'main.py']);
  await page.keyboard.press('ControlOrMeta+z');
  expect([await visitor.code(), await visitor.codeOf('main.py')]).toEqual(Object.values(files));

  await visitor.click('cart');
  await page.keyboard.press('F2');
  await page.keyboard.type('basket\n');
  await eventually(() => visitor.tabs()).toEqual(['basket.py', 'main.py']);
  await visitor.typeAtEnd('price.missing');
  await eventually(() => visitor.problems()).toEqual([expect.stringContaining('"missing"')]);
});

test('there is a way back from a definition, and word when there is none', async () => {
  const visitor = await visit(linkTo({ 'main.py': 'import os, json\n\nlen(missing)\n', 'last.py': '' }));
  const { page } = visitor;
  const jumpFrom = async (text: string, name: string) => {
    await visitor.click(text);
    await page.keyboard.press('F12');
    await eventually(() => visitor.texts('.tab.current .name > :first-child')).toEqual([name]);
  };
  const expectBackAt = (place: string) => eventually(() => visitor.texts('#place')).toEqual([place]);
  await jumpFrom('json', 'json/__init__.pyi');
  await visitor.button('Close json/__init__.pyi').click();
  await expectBackAt('main.py:1:12');
  await jumpFrom('os', 'os/__init__.pyi');
  await page.keyboard.press('Alt+ArrowLeft');
  await expectBackAt('main.py:1:8');
  await jumpFrom('len', 'builtins.pyi');
  await visitor.button('Back').click();
  await expectBackAt('main.py:3:1');
  expect(await visitor.button('Back').isDisabled()).toBe(true);

  await jumpFrom('missing', 'main.py');
  await eventually(() => visitor.notices()).toBe('There is no definition to go to from here.');
  await visitor.typeAtEnd('len(');
  await page.locator('.cm-lsp-signature').waitFor();
  await page.getByLabel('Filter messages').click();
  await page.locator('.cm-lsp-signature').waitFor({ state: 'hidden' });
});

test("a union's alternatives have members, and open branches stay open", async () => {
  const visitor = await visit(linkTo({ 'main.py': 'def greet(name: str | None):\n    print(name, name)' }));
  const { page } = visitor;
  const open = (text: RegExp) => page.locator('.computed summary', { hasText: text }).first().click();
  const members = () => visitor.texts('.members > * > .row > .role');
  await visitor.click('name,');
  await eventually(() => visitor.inspection()).toContain('str | None');
  await open(/^common members$/);
  await eventually(() => visitor.texts('.members')).toEqual([expect.stringContaining('no public member in common')]);
  await open(/^strinstance$/);
  await open(/^members$/);
  await eventually(members).toContain('upper');

  await visitor.editor.press('ArrowRight');
  await visitor.click('print');
  await eventually(() => visitor.texts('#subject')).toEqual(['print']);
  await visitor.click('name)');
  await eventually(members).toContain('upper');
});

test('an observed type is marked as a guess, and its evidence leads to its source', async () => {
  const visitor = await visit();
  await visitor.chooseExample('Observed types');
  await eventually(async () => (await visitor.inspection()).slice(0, 3)).toEqual(['price', 'Unknown', 'Decimal']);
  expect(await visitor.texts('.observed h3')).toEqual([expect.stringContaining('a guess')]);
  await visitor.page.getByLabel('Evidence').getByText('main.py:22').last().click();
  await eventually(() => visitor.texts('#place')).toEqual([expect.stringMatching(/^main.py:22:/)]);

  await visitor.followLink(linkTo({ 'main.py': 'def unused(value):\n    return value' }, { cursor: 32 }));
  await eventually(() => visitor.texts('.observed h3')).toEqual(['Unknown where the type was lost']);
});

test('the panels can be resized, and an open message stays where it is', async () => {
  const visitor = await visit('', { viewport: { width: 1280, height: 800 } });
  const { page } = visitor;
  const list = page.locator('#messages');
  const before = await boxOf(list);
  await page.getByLabel('Height of the inspector').hover();
  await page.mouse.down();
  await page.mouse.move(1000, 200);
  await page.mouse.up();
  await page.getByLabel('Width of the code').press('ArrowLeft');
  await visitor.reload();
  const after = await boxOf(list);
  expect(after.height).toBeGreaterThan(500);
  expect(after.width).toBeGreaterThan(before.width + 40);

  await page.getByLabel('Filter messages').fill('nonsense');
  await page.getByText('No method has "nonsense" in its name').waitFor();
  await page.getByLabel('Filter messages').fill('initialize');
  await list.locator('li:visible').last().click();
  await eventually(() => visitor.texts('#messages h3')).toEqual(['Request', 'Response']);
  await page.getByLabel('Filter messages').fill('');
  const open = list.locator('[open] > summary');
  await open.scrollIntoViewIfNeeded();
  const place = () => open.evaluate((row) => row.getBoundingClientRect().top);
  const top = await place();
  // Each change of the settings is a message.
  const flood = () =>
    page.locator('#version').evaluate((menu) => {
      for (let count = 0; count < 320; count++) menu.dispatchEvent(new Event('change'));
    });
  await flood();
  await eventually(() => list.locator('li').count()).toBe(301);
  expect(await place()).toBeCloseTo(top, -1);
});

test('a long list of problems says how long it is', async () => {
  const visitor = await visit(linkTo({ 'main.py': 'print(missing)\n'.repeat(250) }));
  await visitor.page.getByText('These are the first 200 of 250. Show more').click();
  expect(await visitor.problems()).toHaveLength(250);
});

test('on a phone nothing is squeezed or covered, and files can be reached and renamed', async () => {
  const long = 'shop/services/payment_gateway_adapter.py';
  const files = { 'main.py': '', [long]: 'total: int = "none"', 'last_of_the_files.py': '' };
  const visitor = await visit(linkTo(files), { viewport: { width: 390, height: 780 }, hasTouch: true });
  const { page } = visitor;
  const box = (selector: string) => boxOf(page.locator(selector).first());
  expect((await box('#problems .message')).width).toBeGreaterThan(250);

  await visitor.typeAtEnd('sorte');
  await page.locator('.cm-completionInfo').waitFor();
  await eventually(
    async () => (await box('.cm-completionInfo')).top - (await box('.cm-tooltip-autocomplete ul')).bottom,
  ).toBeGreaterThan(-1);
  await page.keyboard.type('d(');
  await page.locator('.cm-lsp-signature').waitFor();
  await eventually(async () => (await box('.cm-lsp-signature-tooltip')).top).toBeGreaterThan(
    (await box('#tabs')).bottom,
  );

  const later = visitor.button('Scroll the files right');
  while (await page.locator('#tabs').evaluate((row) => row.scrollLeft + row.clientWidth < row.scrollWidth - 1))
    await later.tap();
  await visitor.button('last_of_the_files.py').tap();
  await visitor.button('Rename this file').tap();
  await page.keyboard.type('last\n');
  await eventually(() => visitor.tabs()).toEqual(['main.py', long, 'last.py']);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('new problems do not cover the line that is being typed', async () => {
  const visitor = await visit(linkTo({ 'main.py': '\n'.repeat(60) }));
  await visitor.typeAtEnd('total = one + two + three + 4');
  await eventually(() => visitor.problems()).toHaveLength(3);
  const line = await boxOf(visitor.editor.locator('.cm-line').last());
  const list = await boxOf(visitor.page.locator('#problems'));
  expect(line.bottom).toBeLessThanOrEqual(list.top);
});

test('a narrow screen, the themes, and the keyboard', async () => {
  const visitor = await visit('', { viewport: { width: 320, height: 640 }, colorScheme: 'dark' });
  const { page } = visitor;
  await eventually(() => visitor.problems()).toHaveLength(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

  const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await brightness()).toBeLessThan(50);
  await page.getByLabel('Dark theme').press('Enter');
  await page.reload();
  expect(await brightness()).toBeGreaterThan(200);

  await eventually(() => visitor.problems()).toHaveLength(1);
  await eventually(() => visitor.inspection()).toContain('Coupon');
  await visitor.editor.focus();
  // Out of the editor, past the problem, "Fix" and "Definition", to the computed type.
  for (const key of ['Escape', 'Tab', 'Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await eventually(() => visitor.texts('.computed .link')).toEqual([expect.stringMatching(/^orders\.py:\d+$/)]);
});
