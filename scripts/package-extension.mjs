// Writes the `.vsix`: the bundled extension, and the product beside it. It needs the packages of clients/vscode.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { writeLicenses } from './licenses.mjs';

const SOURCE = resolve('clients/vscode');

export async function packageExtension(out) {
  const folder = mkdtempSync(join(tmpdir(), 'typewell-vsix-'));
  try {
    const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
    await assemble(folder, version);
    await createRequire(`${SOURCE}/`)('@vscode/vsce').createVSIX({
      cwd: folder,
      packagePath: join(out, `typewell-${version}.vsix`),
      dependencies: false,
      allowMissingRepository: true,
      // Its search for secrets takes minutes over typeshed, and nothing of the user's is in the folder.
      allowPackageAllSecrets: true,
      allowPackageEnvFile: true,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function assemble(folder, version) {
  // To Node, `"type": "module"` would also apply to the product's files.
  const { type, devDependencies, ...manifest } = JSON.parse(readFileSync(join(SOURCE, 'package.json'), 'utf8'));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, version }, null, 2));
  writeFileSync(join(folder, '.vscodeignore'), '');
  cpSync(join(SOURCE, 'README.md'), join(folder, 'README.md'));
  cpSync('LICENSE', join(folder, 'LICENSE'));
  execFileSync(process.execPath, ['scripts/package-product.mjs', join(folder, 'product')], { stdio: 'inherit' });
  const { metafile } = await build({
    entryPoints: [join(SOURCE, 'src/extension.ts')],
    outfile: join(folder, manifest.main),
    bundle: true,
    platform: 'node',
    target: 'node22',
    external: ['vscode'],
    minify: true,
    metafile: true,
  });
  writeLicenses(folder, metafile);
}
