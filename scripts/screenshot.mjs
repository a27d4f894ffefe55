// Makes docs/playground.png, the README's picture.
// Usage: node scripts/screenshot.mjs, after `npm ci` in the root and in e2e/, with Chromium installed.
import { launchChromium, ROOT, startPlayground } from '../e2e/browser/chromium.mjs';

const playground = await startPlayground();
try {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 740 }, colorScheme: 'dark' });
  await page.goto(playground.url);
  for (const selector of ['.expected .type', '#problems li', '.cm-line .function-name'])
    await page.waitForSelector(selector);
  await page.waitForFunction(() => !document.getElementById('messages').textContent.includes('…'));
  await page.screenshot({ path: `${ROOT}/docs/playground.png` });
  await browser.close();
} finally {
  playground.stop();
}
