// The contenders that several benchmarks share. A command is a function, so that nothing is installed until it runs.
import { inRepository, pypiPeer } from './install.mjs';

export const typewell = (...args) => [process.execPath, inRepository('bin/typewell.js'), ...args];
export const pyright = (...args) => [process.execPath, inRepository('node_modules/pyright/index.js'), ...args];

export const peer = (name, command, more) => ({ name, isPeer: true, command, ...more });

export const TYPEWELL = { name: 'Typewell', command: () => typewell('--stdio') };
export const PYRIGHT = peer('Pyright', () => [
  process.execPath,
  inRepository('node_modules/pyright/langserver.index.js'),
  '--stdio',
]);

export const LANGUAGE_SERVERS = [
  TYPEWELL,
  PYRIGHT,
  peer('Pyrefly', () => [pypiPeer('pyrefly'), 'lsp']),
  peer('ty', () => [pypiPeer('ty'), 'server']),
  peer('Zuban', () => [pypiPeer('zuban'), 'server']),
];

/** The servers that speak TSP. The client asks them `typeServer/getComputedType` in place of a hover. */
export const TYPE_SERVERS = [
  { ...TYPEWELL, speaksTsp: true },
  peer('Pyrefly', () => [pypiPeer('pyrefly'), 'tsp'], { speaksTsp: true }),
];
