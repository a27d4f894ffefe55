// Chromium and the playground's server, for the tests, the benchmark and the screenshot.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const EXECUTABLE = join(ROOT, 'bin/typewell.js');

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];

/** The browser that `CHROMIUM` names, or else the one on `PATH`. */
export function launchChromium() {
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its executable.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', ...QUIET] });
}

export async function startPlayground() {
  const child = spawn(process.execPath, [EXECUTABLE, 'playground', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [output] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  const url = /http:\S+/.exec(output)?.[0];
  if (!url) throw new Error('`typewell playground` did not start.');
  return { url, stop: () => child.kill() };
}
