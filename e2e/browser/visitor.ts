// A visitor of the playground. Every test ends by checking that the page logged no error and asked no other origin.
import { deflateSync } from 'node:zlib';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, startPlayground } from './chromium.mjs';

const PATIENCE_MS = 60_000;

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: PATIENCE_MS });

export function linkTo(files: Record<string, string>, more = {}): string {
  const project = { files: Object.entries(files).map(([name, text]) => ({ name, text })), ...more };
  return `#code=${deflateSync(JSON.stringify(project)).toString('base64url')}`;
}

/** Gives the function that opens the playground, at a fragment or a whole address, in a fresh profile. */
export function usePlayground() {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof startPlayground>>;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), startPlayground()]);
  });
  afterAll(async () => {
    server?.stop();
    await browser?.close();
  });

  return async (address = '', options: BrowserContextOptions = {}) => {
    const page = await browser.newPage(options);
    const faults = faultsOf(page, server.url);
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(new URL(address, server.url).href);
    await page.waitForSelector('#status.ready');
    return new Visitor(page);
  };
}

/** A list that grows as the page errs, opens a dialog or a window, or reaches beyond `origin`. */
export function faultsOf(page: Page, origin: string): string[] {
  const faults: string[] = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(`console: ${message.text()}`));
  page.on('pageerror', (error) => faults.push(`uncaught: ${error.message}`));
  page.on('popup', (popup) => faults.push(`popup: ${popup.url()}`));
  page.on('dialog', (dialog) => {
    faults.push(`dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page
    .context()
    .on('request', (request) => request.url().startsWith(origin) || faults.push(`request: ${request.url()}`));
  return faults;
}

export class Visitor {
  constructor(readonly page: Page) {}

  get editor() {
    return this.page.locator('.editor:not([hidden]) .cm-content');
  }

  async code() {
    return (await this.editor.locator('.cm-line').allTextContents()).join('\n');
  }

  texts(selector: string) {
    return this.page.locator(selector).allTextContents();
  }

  problems() {
    return this.texts('#problems li');
  }

  /** The subject, and then its computed, declared and expected type. */
  async inspection() {
    return this.texts('#subject, .answer > .absent, .answer > .row > .type, .answer > details > .row > .type');
  }

  async typeAtEnd(text: string) {
    await this.editor.press('ControlOrMeta+End');
    for (const part of text.split(/(?=\n)/)) {
      // Enter would accept a completion, if one had come in time.
      if (part.startsWith('\n')) await this.page.keyboard.press('Escape');
      await this.page.keyboard.type(part);
    }
  }

  /** Clicks just inside the last occurrence of a text. */
  async click(text: string) {
    const { x, y } = await this.#pointIn(text);
    await this.page.mouse.click(x, y);
  }

  async hover(text: string) {
    const { x, y } = await this.#pointIn(text);
    const tooltip = this.page.locator('.cm-lsp-hover-tooltip');
    await this.page.mouse.move(x, y, { steps: 2 });
    await tooltip.waitFor();
    return tooltip;
  }

  #pointIn(text: string) {
    return this.editor.evaluate((editor, text) => {
      let offset = editor.textContent.lastIndexOf(text);
      if (offset < 0) throw new Error(`The editor does not show ${text}`);
      const nodes = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
      while (offset >= nodes.nextNode()!.textContent!.length) offset -= nodes.currentNode.textContent!.length;
      const range = new Range();
      range.setStart(nodes.currentNode, offset);
      range.setEnd(nodes.currentNode, offset + 1);
      const { right, top, height } = range.getBoundingClientRect();
      return { x: right - 2, y: top + height / 2 };
    }, text);
  }
}
