// Chromium and the playground's server, for the tests and the screenshot.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { launchOptions } from './launch-options.mjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const EXECUTABLE = join(ROOT, 'bin/typewell.js');

export const launchChromium = () => chromium.launch(launchOptions());

export async function startPlayground(executable = EXECUTABLE) {
  const child = spawn(process.execPath, [executable, 'playground', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [output] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  const url = /http:\S+/.exec(output)?.[0];
  if (!url) throw new Error('`typewell playground` did not start.');
  return { url, stop: () => child.kill() };
}
