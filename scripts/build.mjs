// Builds dist/: the stubs, the executable's bundle, the library's subpaths and their declarations.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const common = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };

if (!existsSync('dist/typeshed'))
  cpSync('node_modules/pyright/dist/typeshed-fallback', 'dist/typeshed', { recursive: true });

rmSync('dist/lib', { recursive: true, force: true });
const subpaths = Object.values(manifest.exports).flatMap((entry) => entry.default ?? []);
const sources = subpaths.map((path) => path.replace('./dist/lib/', 'src/').replace(/\.js$/, '.ts'));
await build({
  ...common,
  entryPoints: [...new Set([...sources, 'src/cli/main.ts'])].filter(existsSync),
  outbase: 'src',
  outdir: 'dist/lib',
  format: 'esm',
  splitting: true,
  packages: 'external',
});

if (!process.argv.includes('--no-types')) {
  const options = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/types'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...options], { stdio: 'inherit' });
}
