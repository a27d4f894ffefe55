// The third-party packages that the build puts beside the page: typeshed's stubs and, where it is published, Pydantic.
import type { SourceFile } from '../projects/project.js';
import { importedModules } from './imports.js';

/** By the name of a distribution: its top-level modules, and those of the others that they import. */
declare const SERVED_INDEX: Readonly<Record<string, { modules: readonly string[]; imports: readonly string[] }>>;

const DISTRIBUTIONS = Object.entries(SERVED_INDEX);

export function isServed(distribution: string): boolean {
  return DISTRIBUTIONS.some(([name]) => name === distribution);
}

/** The distributions that the files need. A module that is `typed` by a wheel of the project's needs none. */
export function servedFor(files: readonly SourceFile[], typed: readonly string[]): string[] {
  const modules = new Set(files.flatMap(({ text }) => importedModules(text)));
  const needed = new Set<string>();
  for (const module of modules) {
    if (typed.includes(module)) continue;
    for (const [name, { imports }] of DISTRIBUTIONS.filter(([, served]) => served.modules.includes(module))) {
      needed.add(name);
      for (const imported of imports) modules.add(imported);
    }
  }
  return [...needed];
}

/** As the worker takes a package, under a name that no wheel has. */
export async function fetchServed(distribution: string): Promise<{ name: string; files: Record<string, string> }> {
  const response = await fetch(`packages/${distribution}.bin`);
  if (!response.ok) throw new Error(`the site answered with status ${response.status}`);
  const json = response.body!.pipeThrough(new DecompressionStream('deflate'));
  return { name: `served:${distribution}`, files: await new Response(json).json() };
}
