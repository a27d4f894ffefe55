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

test.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('Neovim gets every feature in files with %s', (_, lineBreak) => {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'typewell-neovim-')));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const project = join(home, 'my shop');
  const saved = (text: string) => text.replaceAll('\n', lineBreak);
  mkdirSync(project);
  writeFileSync(join(project, 'pyproject.toml'), '');
  writeFileSync(join(project, 'shop.py'), saved(SHOP));
  writeFileSync(join(project, 'main.py'), saved(MAIN));
  writeFileSync(join(home, 'init.lua'), SET_UP);
  symlinkSync(pathOf('../bin/typewell.js'), join(home, 'typewell'));

  const REPORT = join(home, 'report.json');
  execFileSync(
    'nvim',
    ['--headless', '-n', '-u', join(home, 'init.lua'), 'main.py', '-S', pathOf('editors/neovim.lua')],
    {
      cwd: project,
      env: { HOME: home, PATH: home + delimiter + process.env.PATH, REPORT },
      stdio: 'pipe',
      timeout: 150_000,
    },
  );

  const seen = JSON.parse(readFileSync(REPORT, 'utf8'));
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
