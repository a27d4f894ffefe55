// Builds dist/lib: an ES module for each subpath in package.json.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const STANDALONE_HOST = 'src/runtime/hosts/standalone.ts';

export async function buildLibrary() {
  rmSync('dist/lib', { recursive: true, force: true });
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const targets = JSON.stringify(exports).matchAll(/"\.\/dist\/lib\/([^"]+)\.js"/g);
  const sources = new Set([...targets].map(([, path]) => `src/${path}.ts`).filter(existsSync));
  sources.delete(STANDALONE_HOST);

  const options = {
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    splitting: true,
    packages: 'external',
    outbase: 'src',
    outdir: 'dist/lib',
    logLevel: 'warning',
  };
  await build({ ...options, entryPoints: [...sources] });
  // On its own it shares no chunks, and a server starts sooner for each file that it does not load.
  await build({ ...options, entryPoints: [STANDALONE_HOST], chunkNames: 'runtime/hosts/[name]-[hash]' });
}
