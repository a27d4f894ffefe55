// CPython runs what `annotate` writes and reads what `stubs` writes, and Chromium shows the page of `coverage`.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { CASES, folderOf, treeOf } from '../tests/annotate/cases.js';
import { PACKAGE } from '../tests/annotate/package.js';
import { folderWith, typewell } from '../tests/cli/run.js';
import { launchChromium } from './browser/chromium.mjs';

// A version manager's shim takes longer than the programs do.
const PYTHON = spawnSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).stdout.trim();
const python = (cwd: string, ...args: string[]) =>
  execFileSync(PYTHON, ['-B', '-S', ...args], { cwd, encoding: 'utf8' });

test('annotated programs print what they did before', async () => {
  const cwd = folderWith(treeOf('before'));
  const folders = Object.values(CASES).flatMap(({ cannotRun }, index) => (cannotRun ? [] : folderOf(index)));
  const outputs = () => folders.map((folder) => python(join(cwd, folder), 'main.py'));
  const before = outputs();
  expect((await typewell(['annotate', '--write', ...folders], { cwd })).stderr).toMatch(/^Annotated [1-9]/);
  expect(outputs()).toEqual(before);
});

const COMPARE = `
import ast, importlib, inspect, pathlib

def compare(statements, holder):
    for node in statements:
        if isinstance(node, ast.ClassDef):
            compare(node.body, getattr(holder, node.name))
        elif isinstance(node, ast.FunctionDef) and not node.decorator_list:
            real = list(inspect.signature(getattr(holder, node.name)).parameters)
            args = node.args
            written = [each.arg for each in (*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg) if each]
            print(node.name, written == real)

for path in sorted(pathlib.Path("out").rglob("*.pyi")):
    name = ".".join(path.with_suffix("").parts[1:]).removesuffix(".__init__")
    compare(ast.parse(path.read_text()).body, importlib.import_module(name))
`;

test('stubs parse, and their functions have the parameters of the real ones', async () => {
  const cwd = folderWith({ ...PACKAGE, 'compare.py': COMPARE });
  await typewell(['stubs', 'shop', '--output', 'out'], { cwd });
  expect(python(cwd, 'compare.py')).toBe('logged True\n__init__ True\nadd True\n');
});

test('the page shows source that looks like markup as text', async () => {
  const lines = [
    '# </li></ol></section><script>document.title = "ran"</script>',
    'text = \'"><img src=x onerror="document.title = 1">&amp;\'',
    'def lost(thing): return thing.part  # \u202e',
  ];
  const name = "a<b onclick='x'>&.py";
  const cwd = folderWith({ [name]: lines.join('\r\n') });
  await typewell(['coverage', '--html', 'report/index.html'], { cwd });
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(cwd, 'report/index.html')).href);
  await page.getByRole('link', { name: `${name}:3` }).click();
  await page.locator('li:target').waitFor({ state: 'visible' });
  expect(await page.locator('ol li').allTextContents()).toEqual(lines.map((line) => line.replace('\u202e', '\\u202e')));
  expect(await page.locator('ol .u').allTextContents()).toEqual(['thing', 'thing', 'part']);
  expect(await page.locator('ol .i').getAttribute('title')).toContain('<img src=x');
  expect(await page.locator('script, img, b').count()).toBe(0);
});
