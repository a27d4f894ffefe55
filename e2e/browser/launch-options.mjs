// How Playwright starts the system's Chromium: the one that `CHROMIUM` names, or else the one on `PATH`.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];

export function launchOptions() {
  return { executablePath: findProgram('CHROMIUM', NAMES), args: ['--disable-gpu', ...QUIET] };
}

export function findProgram(variable, names) {
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH. Install it, or set ${variable} to its executable.`);
  return path;
}
