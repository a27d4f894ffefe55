/** Symbols as SCIP spells them, in scip-python's scheme: ``scip-python python rich 15.0.0 `rich.text`/Text#wrap().`` */

import type { Declaration } from '../python/binding/scope.js';
import { holdersOf, idOf, isLocal } from '../python/inspect/symbol-id.js';
import type { Referent } from '../python/program/referent.js';
import type { Project } from '../python/workspace/project.js';
import type { Packages } from './packages.js';

export class SymbolNames {
  readonly #packages: Packages;
  /** By the module's path. */
  readonly #prefixes = new Map<string, string>();

  constructor(packages: Packages) {
    this.#packages = packages;
  }

  /** Undefined for what has no name outside its file. */
  globalOf(project: Project, referent: Referent): string | undefined {
    if (referent.kind === 'module') return `${this.#prefixOf(project, referent)}__init__:`;
    const { declaration } = referent;
    const isOfDefinition = declaration.kind === 'parameter' && declaration.node.parent?.kind === 'FunctionDef';
    const hasPath = isOfDefinition || declaration.kind === 'function' || declaration.kind === 'class';
    if (declaration.kind === 'import' || (!hasPath && isLocal(idOf(project.engine, referent)))) return undefined;
    const holders = holdersOf(referent).map(
      ({ kind, name }) => escaped(name.name) + (kind === 'ClassDef' ? '#' : '().'),
    );
    return this.#prefixOf(project, referent) + holders.join('') + descriptorOf(declaration);
  }

  #prefixOf(project: Project, { module: { path, location } }: Referent): string {
    if (!this.#prefixes.has(path)) {
      const home = this.#packages.homeOf(project, location);
      const [name, version] = [home.package.name, home.package.version].map(
        (each) => each?.replaceAll(' ', '  ') || '.',
      );
      this.#prefixes.set(path, `scip-python python ${name} ${version} ${escaped(home.module)}/`);
    }
    return this.#prefixes.get(path)!;
  }
}

function descriptorOf({ kind, name }: Declaration): string {
  switch (kind) {
    case 'class':
      return `${escaped(name)}#`;
    case 'function':
      return `${escaped(name)}().`;
    case 'parameter':
      return `(${escaped(name)})`;
    default:
      return `${escaped(name)}.`;
  }
}

function escaped(name: string): string {
  return /^[\w+$-]+$/.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;
}
