// Real Neovim, set up as docs/editors.md says, on lines that hold emoji.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const SET_UP = /```lua\n(.*?)```/s.exec(readFileSync(pathOf('../docs/editors.md'), 'utf8'))![1]!;

const SHOP = `class Cart:
    icon = "🛒"; limit = 3

    def describe(self, width: int) -> str:
        """Says what is in it."""
        return "🛒" * width

class Receipt: ...
`;
const MAIN = `from shop import Cart

cart = Cart()
"😀😀"; label = "🙂" + cart.describe(8)
print("👩‍👩‍👧", cart.missing)
`;

/** Runs a script of `editors/` on `main.py`, and gives its report and the project's folder. */
function inNeovim(script: string, files: Record<string, string>) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'typewell-neovim-')));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const project = join(home, 'my shop');
  mkdirSync(project);
  for (const [name, text] of Object.entries({ 'pyproject.toml': '', ...files }))
    writeFileSync(join(project, name), text);
  writeFileSync(join(home, 'init.lua'), SET_UP);
  symlinkSync(pathOf('../bin/typewell.js'), join(home, 'typewell'));

  const REPORT = join(home, 'report.json');
  execFileSync(
    'nvim',
    ['--headless', '-n', '-u', join(home, 'init.lua'), 'main.py', '-S', pathOf(`editors/${script}`)],
    {
      cwd: project,
      env: { HOME: home, PATH: home + delimiter + process.env.PATH, REPORT },
      stdio: 'pipe',
      timeout: 150_000,
    },
  );
  return { seen: JSON.parse(readFileSync(REPORT, 'utf8')), project };
}

test.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('Neovim gets every feature in files with %s', (_, lineBreak) => {
  const saved = (text: string) => text.replaceAll('\n', lineBreak);
  const { seen, project } = inNeovim('neovim.lua', { 'shop.py': saved(SHOP), 'main.py': saved(MAIN) });
  expect(seen.failure).toBeUndefined();
  // Neovim counts bytes, so every column on these lines had to be converted.
  expect(seen.encoding).toBe('utf-8');
  expect(seen.diagnostics).toEqual(['reportAttributeAccessIssue missing']);
  expect(seen.hints).toEqual(['"😀😀"; label«: str»', '"😀😀"; label = "🙂" + cart.describe(«width=»']);
  expect(seen.hover).toContain('(variable) label: str');
  expect(seen.definition).toBe('shop.py:4 describe(self, width: int) -> str:');
  expect(seen.members.slice(0, 3)).toEqual(['describe', 'icon', 'limit']);
  expect(seen.unimported[0]).toBe('Receipt');

  const typed = `${MAIN.replace('import Cart', 'import Cart, Receipt')}"🐍🐍"; cart.describe\n"🐍"; Receipt\n`;
  expect(readFileSync(join(project, 'main.py'), 'utf8')).toBe(saved(typed.replaceAll('describe', 'summarize')));
  expect(readFileSync(join(project, 'shop.py'), 'utf8')).toBe(saved(SHOP.replace('describe', 'summarize')));
});

const TO_REFACTOR = `import abc
from os import *


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self) -> float: ...


class Square(Shape):
    side = 4


def total(price: int, count: int):
    tax = 2 + 1
    print("🛒", tax * (price * count))
    label = "é" + sep
    print(label)


def unknown(shape):
    return shape.side


total(2, 3)
print("🙂", Square().sied)
`;

test("Neovim's menu refactors and mends a program, which then runs", () => {
  const { seen, project } = inNeovim('neovim-edits.lua', { 'main.py': TO_REFACTOR });
  expect(seen.failure, String(seen.offered)).toBeUndefined();
  expect(seen.messages.join()).toContain('the type of the receiver does not tell');
  expect(readFileSync(join(project, 'shape.py'), 'utf8')).toContain('class Shape(abc.ABC):');
  expect(execFileSync('python3', ['-B', '-X', 'utf8', 'main.py'], { cwd: project, encoding: 'utf8' })).toBe(
    '🛒 18\né/\n🙂 4\n',
  );
});
