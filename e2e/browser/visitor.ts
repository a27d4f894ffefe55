// A visitor of the playground. Every test ends by checking that the page logged no error and asked no other origin.
import { deflateSync } from 'node:zlib';
import type { Browser, BrowserContext, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import { EXECUTABLE, launchChromium, startPlayground } from './chromium.mjs';

const PATIENCE_MS = 60_000;

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: PATIENCE_MS });

/** An element can be redrawn between being found and being measured, and then has no box. */
export async function boxOf(locator: Locator) {
  const { x, y, width, height } = await vi.waitUntil(() => locator.boundingBox(), { timeout: PATIENCE_MS });
  return { left: x, top: y, right: x + width, bottom: y + height, width, height };
}

export function linkTo(files: Record<string, string>, more = {}): string {
  const project = { files: Object.entries(files).map(([name, text]) => ({ name, text })), ...more };
  return `#code=${deflateSync(JSON.stringify(project)).toString('base64url')}`;
}

/** Gives the function that opens the playground, at a fragment or a whole address, in a fresh profile. */
export function usePlayground(launch = launchChromium, findExecutable = async () => EXECUTABLE) {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof startPlayground>>;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launch(), findExecutable().then(startPlayground)]);
  });
  afterAll(async () => {
    server?.stop();
    await browser?.close();
  });

  return async (address = '', options: BrowserContextOptions & { beforeLoad?: () => void } = {}) => {
    const { beforeLoad, ...contextOptions } = options;
    const context = await browser.newContext(contextOptions);
    onTestFinished(() => context.close());
    if (beforeLoad) await context.addInitScript(beforeLoad);
    return openTab(context, server.url, address);
  };
}

async function openTab(context: BrowserContext, origin: string, address: string) {
  const page = await context.newPage();
  const visitor = new Visitor(page, faultsOf(page, origin));
  onTestFinished(() => expect(visitor.faults).toEqual([]));
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(new URL(address, origin).href);
  await visitor.ready();
  return visitor;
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
  page.context().on('request', (request) => {
    if (!request.url().replace('blob:', '').startsWith(origin)) faults.push(`request: ${request.url()}`);
  });
  return faults;
}

export class Visitor {
  constructor(
    readonly page: Page,
    readonly faults: string[],
  ) {}

  async ready() {
    await this.page.waitForSelector('#status.ready');
    await this.editor.waitFor();
  }

  /** In the same profile. */
  anotherTab(address = '') {
    return openTab(this.page.context(), new URL('/', this.page.url()).href, address);
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  tabs() {
    return this.texts('.tab .name > :first-child');
  }

  /** Brings the file to the front. */
  async codeOf(name: string) {
    await this.button(name).click();
    return this.code();
  }

  async addFile(name: string, text: string) {
    await this.button('New file').click();
    await this.page.keyboard.insertText(name);
    await this.page.keyboard.press('Enter');
    await this.page.keyboard.insertText(text);
  }

  async chooseExample(title: string) {
    await this.page.getByLabel('Open an example').selectOption(title);
  }

  async followLink(fragment: string) {
    await this.page.evaluate((hash) => void location.assign(hash), fragment);
  }

  /** Does something in the list of projects, and closes it. */
  async inProjects<Result>(act: () => Promise<Result>) {
    await this.button('Projects').click();
    const result = await act();
    await this.page.locator('dialog').evaluate((dialog: HTMLDialogElement) => dialog.close());
    return result;
  }

  projects() {
    return this.inProjects(() => this.texts('#project-list strong'));
  }

  openProject(title: string) {
    return this.inProjects(() => this.button(`Open ${title}`).click());
  }

  /** Onto the editor, which would take a drop for a paste. */
  async drop(files: Record<string, Uint8Array | string>) {
    const encoded = Object.entries(files).map(([name, data]) => [name, Buffer.from(data).toString('base64')]);
    await this.editor.evaluate((editor, encoded) => {
      const dataTransfer = new DataTransfer();
      for (const [name, data] of encoded)
        dataTransfer.items.add(new File([Uint8Array.from(atob(data), (it) => it.charCodeAt(0))], name));
      const event = new DragEvent('drop', { bubbles: true, cancelable: true });
      editor.dispatchEvent(Object.defineProperty(event, 'dataTransfer', { value: dataTransfer }));
    }, encoded);
  }

  async notices() {
    return (await this.texts('#notice span')).join('\n');
  }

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
