// A window of VS Code, worked by keys and clicks. Any step may come too early on a slow machine, so each is tried again.
import { join } from 'node:path';
import type { Browser, Locator, Page } from 'playwright-core';
import { expect, vi } from 'vitest';
import type { CodeServer } from './code-server.js';

const PATIENCE_MS = 120_000;
const ATTEMPT_MS = 10_000;

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: PATIENCE_MS, interval: 200 });
export const persistently = (attempt: () => Promise<unknown>) => vi.waitFor(attempt, PATIENCE_MS);
/** For what must not be done twice: a click that timed out may still have arrived. */
export const clickOnce = (target: Locator) => target.first().click({ timeout: PATIENCE_MS });

export class Window {
  constructor(readonly page: Page) {}

  /** With `main.py` in front, and the extension active. */
  static async open(browser: Browser, server: CodeServer, folder: string): Promise<Window> {
    const page = await browser.newPage({ viewport: { width: 1100, height: 560 }, colorScheme: 'light' });
    page.setDefaultTimeout(ATTEMPT_MS);
    page.setDefaultNavigationTimeout(PATIENCE_MS);
    await page.request.post(`${server.url}login`, { form: { password: server.password }, timeout: PATIENCE_MS });
    const window = new Window(page);
    // VS Code gives up on an extension host that is slow to start, and only a reload brings another.
    await vi.waitFor(async () => {
      await page.goto(`${server.url}?folder=${encodeURIComponent(join(server.folder, folder))}`);
      await window.openFile('main.py');
      await window.status.waitFor({ timeout: PATIENCE_MS / 2 });
    }, 4 * PATIENCE_MS);
    return window;
  }

  get status(): Locator {
    return this.page.locator('[id="typewell.typewell.environment"]');
  }

  /** Of all that match, with the editor's no-break spaces as plain ones. */
  async textOf(where: string | Locator): Promise<string> {
    const locator = typeof where === 'string' ? this.page.locator(where).filter({ visible: true }) : where;
    return (await locator.allInnerTexts()).join('\n').replaceAll('\u00a0', ' ').replaceAll('\u200a', '').trim();
  }

  openFile(name: string): Promise<unknown> {
    return persistently(async () => {
      await this.page.locator('.explorer-item').getByText(name, { exact: true }).dblclick();
      await this.page.locator('.tab.active', { hasText: name }).waitFor();
    });
  }

  async command(title: string): Promise<void> {
    await this.#typeInPalette(`>${title}`, title);
    await this.page.keyboard.press('Enter');
  }

  choose(item: string): Promise<unknown> {
    return clickOnce(this.page.locator('.quick-input-list .monaco-list-row', { hasText: item }));
  }

  async trust(): Promise<void> {
    const dialog = this.page.locator('.monaco-modal-editor-block');
    await this.command('Workspaces: Manage Workspace Trust');
    await clickOnce(dialog.getByRole('button', { name: /^Trust\b/ }));
    await dialog.getByText('You trust this folder').waitFor({ timeout: PATIENCE_MS });
    await clickOnce(dialog.getByRole('button', { name: /^Close Modal/ }));
    await dialog.waitFor({ state: 'detached', timeout: PATIENCE_MS });
  }

  async goTo(line: number, column: number): Promise<void> {
    await persistently(async () => {
      await this.#typeInPalette(`:${line}:${column}`, `line ${line}`);
      await this.page.keyboard.press('Enter');
      await this.page.locator('.statusbar').getByText(`Ln ${line}, Col ${column}`).waitFor();
    });
  }

  /** With `SCREENSHOTS=FOLDER`, for a person to look at. */
  async photograph(name: string): Promise<void> {
    if (process.env.SCREENSHOTS)
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), timeout: PATIENCE_MS });
  }

  #typeInPalette(text: string, chosen: string): Promise<unknown> {
    return persistently(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('F1');
      await this.page.locator('.quick-input-box input').fill(text);
      await this.page.locator('.quick-input-list .monaco-list-row.focused', { hasText: chosen }).waitFor();
    });
  }
}
