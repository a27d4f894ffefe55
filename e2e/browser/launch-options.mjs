// How Playwright starts the system's Chromium: the one that `CHROMIUM` names, or else the one on `PATH`.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];

export function launchOptions() {
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its executable.');
  return { executablePath, args: ['--disable-gpu', ...QUIET] };
}
