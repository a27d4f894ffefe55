/** The engine's host under Node. */

import { fileURLToPath, pathToFileURL } from 'node:url';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { ancestorsOf, baseName, joinPath, normalizePath } from '../python/modules/files/paths.js';
import type { Host, InterpreterFacts } from '../python/modules/host.js';
import { characterNamesFrom } from '../python/syntax/character-names.js';
import { diskFileSystem } from './disk-file-system.js';
import { watchFolder } from './folder-notices.js';
import { exhaustedHeap } from './heap.js';
import { probeInterpreter } from './interpreter-probe.js';

export function nodeHost(): Host {
  const probed = new Map<string, InterpreterFacts | undefined>();
  const typeshed = findTypeshed();
  return {
    fileSystem: diskFileSystem,
    typeshed,
    rulesPage: new URL('cli/rules.md', pathToFileURL(typeshed)).href,
    platform: process.platform,
    variables: process.env,
    parsers: {
      toml: () => load('smol-toml'),
      codecs: () => load('iconv-lite'),
      characterNames: characterNamesFrom(() => load('unicode-name')),
      jsonc: () => load('jsonc-parser'),
      gitignore: (options) => load<Host['parsers']['gitignore']>('ignore')(options),
      inflater: () => load('fflate'),
    },
    probeInterpreter(executable, untrusted) {
      if (!probed.has(executable)) probed.set(executable, probeInterpreter(executable, untrusted));
      return probed.get(executable);
    },
    watchFolder: process.platform === 'linux' ? watchFolder : undefined,
    digest: (text) => process.getBuiltinModule('node:crypto').createHash('sha256').update(text).digest('base64url'),
    exhaustedHeap,
    packing: {
      // A copy, since the result may be a small view of a large buffer.
      pack: (text) => new Uint8Array(deflateRawSync(text, { level: 1 })),
      unpack: (bytes) => inflateRawSync(bytes).toString(),
    },
  };
}

/** `node:module` is itself loaded only here, since it brings in Node's loader of ES modules. */
function load<Exports>(name: string): Exports {
  return process.getBuiltinModule('node:module').createRequire(import.meta.url)(name);
}

/** `dist/typeshed`, whether this code runs from `src/` or from a bundle under `dist/`. */
function findTypeshed(): string {
  const here = normalizePath(fileURLToPath(import.meta.url));
  for (const folder of ancestorsOf(here).slice(1)) {
    const typeshed = joinPath(folder, baseName(folder) === 'dist' ? 'typeshed' : 'dist/typeshed');
    if (diskFileSystem.stat(typeshed)) return typeshed;
  }
  throw new Error('The stubs in dist/typeshed are missing. Run `npm run build`, or install Typewell again.');
}
