// Typeshed's stubs of third-party packages, which the build puts beside the page.
import type { SourceFile } from '../projects/project.js';
import { importedModules } from './imports.js';

/** By typeshed's name for a distribution: the top-level modules that it has stubs for, and those that they import. */
declare const STUB_INDEX: Readonly<Record<string, { modules: readonly string[]; imports: readonly string[] }>>;

const DISTRIBUTIONS = Object.entries(STUB_INDEX);

/** The distributions whose stubs the files need. A module that is `typed` by a wheel needs none. */
export function stubsFor(files: readonly SourceFile[], typed: readonly string[]): string[] {
  const modules = new Set(files.flatMap(({ text }) => importedModules(text)));
  const needed = new Set<string>();
  for (const module of modules) {
    if (typed.includes(module)) continue;
    for (const [name, { imports }] of DISTRIBUTIONS.filter(([, stubs]) => stubs.modules.includes(module))) {
      needed.add(name);
      for (const imported of imports) modules.add(imported);
    }
  }
  return [...needed];
}

/** As the worker takes a package. */
export async function fetchStubs(distribution: string): Promise<{ name: string; files: Record<string, string> }> {
  const response = await fetch(`stubs/${distribution}.bin`);
  if (!response.ok) throw new Error(`the site answered with status ${response.status}`);
  const json = response.body!.pipeThrough(new DecompressionStream('deflate'));
  return { name: `typeshed-${distribution}`, files: await new Response(json).json() };
}
