// Makes docs/images/playground.png, the README's picture.
// Usage: node scripts/screenshot.mjs, after `npm ci` in the root and in e2e/, with Chromium installed.
import { launchChromium, ROOT, startPlayground } from '../e2e/browser/chromium.mjs';

const browser = await launchChromium();
const playground = await startPlayground();
try {
  const page = await browser.newPage({
    viewport: { width: 1200, height: 800 },
    deviceScaleFactor: 2,
    colorScheme: 'dark',
  });
  page.setDefaultTimeout(90_000);
  await page.goto(playground.url);
  for (const selector of ['.expected .type', '#problems li']) await page.waitForSelector(selector);

  // A few steps within the argument that the example opens on, so that the messages are those of a warm server.
  await page.locator('.inspected').click();
  for (const key of ['ArrowRight', 'ArrowLeft', 'ArrowLeft', 'ArrowRight'])
    await page.keyboard.press(key, { delay: 500 });
  await page.locator('.cm-line .function-name:visible', { hasText: 'find_coupon' }).last().hover();
  await page.waitForSelector('.cm-lsp-hover-tooltip');
  await page.screenshot({ path: `${ROOT}/docs/images/playground.png` });
} finally {
  playground.stop();
  await browser.close();
}
