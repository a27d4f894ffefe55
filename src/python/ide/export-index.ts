/**
 * The names that a project could import, for completing and mending imports. It reads many files that analysis never
 * needs, so it keeps only their names, and is built a little at a time.
 */

import { bindFile } from '../binding/bind.js';
import type { BoundFile, NameSymbol } from '../binding/scope.js';
import { dottedName, type NewImport } from '../edit/imports/statements.js';
import { type Kind, writtenKindOf } from '../inspect/kinds.js';
import type { ImportResolver } from '../modules/import-resolver.js';
import type { ModuleLocation } from '../modules/module-finder.js';
import type { EngineHost } from '../program/engine.js';
import { parseFile } from '../syntax/parse.js';

export interface Export {
  readonly name: string;
  readonly kind: Kind;
  readonly import: NewImport;
  readonly home: ModuleLocation;
  /** How many parts the name of the module to import from has. */
  readonly depth: number;
}

export interface Found extends Export {
  /** From 0, for what the project imports already, to 5. */
  readonly strangeness: number;
}

export interface IndexedProject {
  readonly root: string;
  readonly finder: ImportResolver;
  readonly customs: EngineHost['frameworks']['customs'];
  sourceFiles(): readonly string[];
  readText(path: string): string | undefined;
}

/** As deep as `django.db.models`. */
const DEEPEST_PACKAGE = 3;
const UNWANTED = /^(?:_|tests?$|testing$|setup$|builtins$|encodings$|lib2to3$|idlelib$|this$|antigravity$)/;
const STANDARD_ALIASES = { tk: 'tkinter' };
const EVERYDAY_MODULES =
  /^(?:abc|collections(?:\.abc)?|contextlib|dataclasses|datetime|decimal|enum|functools|itertools|json|logging|math|os|pathlib|re|sys|time|typing)$/;

export class ExportIndex {
  readonly #project: IndexedProject;
  /** By path, and then by first letter in lower case. */
  readonly #exports = new Map<string, ReadonlyMap<string, readonly Export[]>>();
  readonly #edited = new Set<string>();
  /** What the project's files import: `library`, `import module` and `module name`. */
  readonly #habits = new Set<string>();
  #remaining: Iterator<ModuleLocation> | undefined;

  constructor(project: IndexedProject) {
    this.#project = project;
    this.#remaining = this.#modules();
  }

  /** Reads modules until `shouldPause` says to stop. Returns whether none is left. */
  advance(shouldPause: () => boolean): boolean {
    for (const path of this.#edited) {
      this.#edited.delete(path);
      this.#read(this.#project.finder.moduleAt(path));
    }
    while (this.#remaining && !shouldPause()) {
      const { done, value: module } = this.#remaining.next();
      if (done) this.#remaining = undefined;
      else if (!this.#exports.has(module.path)) this.#read(module);
    }
    return !this.#remaining;
  }

  noteChanges(paths: readonly string[]): void {
    for (const path of paths) {
      if (this.#exports.has(path) && this.#project.readText(path) !== undefined) {
        this.#edited.add(path);
      } else {
        this.#edited.delete(path);
        for (const known of this.#exports.keys())
          if (known === path || known.startsWith(`${path}/`)) this.#exports.delete(known);
        this.#remaining = this.#modules();
      }
    }
  }

  /**
   * The names that begin with `prefix`, in either case, the likeliest first. Of the ways to import a name from one
   * library, there is only the shortest or the project's habit.
   */
  find(prefix: string, importer: string): Found[] {
    const lower = prefix.toLowerCase();
    const found: Found[] = [];
    for (const [path, byInitial] of this.#exports) {
      for (const each of (path !== importer && byInitial.get(lower[0]!)) || []) {
        if (each.name.toLowerCase().startsWith(lower)) found.push({ ...each, strangeness: this.#strangenessOf(each) });
      }
    }
    found.sort(
      (a, b) => a.strangeness - b.strangeness || a.depth - b.depth || Number(a.import.module > b.import.module) - 0.5,
    );
    const depths = new Map<string, number>();
    return found.filter(({ home, name, depth }) => {
      const key = `${libraryOf(home.name)} ${name}`;
      if (!depths.has(key)) depths.set(key, depth);
      return home.origin === 'project' || depths.get(key) === depth;
    });
  }

  #read(module: ModuleLocation): void {
    const byInitial = new Map<string, Export[]>();
    for (const each of this.#exportsOf(module)) {
      const initial = each.name.toLowerCase()[0]!;
      if (!byInitial.has(initial)) byInitial.set(initial, []);
      byInitial.get(initial)!.push(each);
    }
    this.#exports.set(module.path, byInitial);
  }

  #strangenessOf({ home, import: { module, name } }: Export): number {
    if (this.#habits.has(name ? `${module} ${name}` : `import ${module}`)) return 0;
    if (home.origin === 'project' || EVERYDAY_MODULES.test(home.name)) return 1;
    if (this.#habits.has(libraryOf(module))) return 2;
    return home.origin === 'stdlib' ? 3 : home.origin === 'installed' ? 4 : 5;
  }

  #noteHabits({ moduleScope }: BoundFile): void {
    for (const { declarations } of moduleScope.symbols.values()) {
      const alias = declarations[0]?.kind === 'import' ? declarations[0].node : undefined;
      const source = alias?.parent?.kind === 'ImportFrom' ? alias.parent.module : undefined;
      if (!alias || source?.leadingDots) continue;
      const [module, name] = [dottedName((source ?? alias).parts), dottedName(alias.parts)];
      this.#habits.add(libraryOf(module)).add(source ? `${module} ${name}` : `import ${module}`);
    }
  }

  /** The likeliest to be wanted come first. */
  *#modules(): Generator<ModuleLocation> {
    const { finder, root } = this.#project;
    for (const path of this.#project.sourceFiles()) yield finder.moduleAt(path);
    const importer = finder.moduleAt(`${root}/__main__.py`);
    let level: ModuleLocation[] = [];
    for (const name of finder.importableNames(importer, { leadingDots: 0, nameParts: [] })) {
      const module = this.#isUnwanted(name)
        ? undefined
        : finder.resolveImport(importer, { leadingDots: 0, nameParts: [name] });
      if (!module || module.origin === 'project') continue;
      level.push(module);
      yield module;
    }
    for (let depth = 1; depth < DEEPEST_PACKAGE; depth++) {
      const packages = level.filter(({ isPackage }) => isPackage);
      level = [];
      for (const parent of packages) {
        const below = this.#wantedBelow(parent, depth);
        level.push(...below);
        yield* below;
      }
    }
  }

  #isUnwanted(name: string): boolean {
    return UNWANTED.test(name) || this.#project.customs.unimportedModules.includes(name);
  }

  #wantedBelow(parent: ModuleLocation, depth: number): ModuleLocation[] {
    const { finder } = this.#project;
    const names = finder.submoduleNames(parent).filter((name) => !this.#isUnwanted(name));
    const modules = names.flatMap((name) => finder.resolveSubmodule(parent, name) ?? []);
    return modules.filter(({ isPackage, origin }) => isPackage || origin === 'stdlib' || depth === 1);
  }

  #exportsOf(home: ModuleLocation): Export[] {
    const parts = home.name.split('.');
    if (!parts.every((part) => /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(part))) return [];
    const depth = parts.length;
    const name = parts.pop()!;
    const ofModule = parts.length > 0 ? { module: parts.join('.'), name } : { module: name };
    const aliases = Object.entries({ ...STANDARD_ALIASES, ...this.#project.customs.importAliases }).filter(
      ([, module]) => module === home.name,
    );
    return [
      { name, kind: 'module', import: ofModule, home, depth: Math.max(depth - 1, 1) },
      ...aliases.map(
        ([alias, module]): Export => ({ name: alias, kind: 'module', import: { module, alias }, home, depth }),
      ),
      ...[...this.#namesIn(home, new Set())].map(
        ([name, kind]): Export => ({ name, kind, import: { module: home.name, name }, home, depth }),
      ),
    ];
  }

  #namesIn(module: ModuleLocation, seen: Set<string>): Map<string, Kind> {
    const { finder } = this.#project;
    const names = new Map<string, Kind>();
    const hasText = (module.form === 'source' || module.form === 'stub') && !seen.has(module.path);
    const text = hasText ? this.#project.readText(module.path) : undefined;
    if (!text) return names;
    seen.add(module.path);
    const bound = bindFile(parseFile(text, { isStub: module.form === 'stub', bodies: 'lazy' }), finder.target);
    if (module.origin === 'project') this.#noteHabits(bound);
    const listed = listedNamesOf(bound);
    if (listed.isComplete) {
      for (const name of listed.names) names.set(name, kindOfSymbol(name, bound.moduleScope.symbols.get(name)));
      return names;
    }
    // In a module that is not a package's front, a wildcard only fetches what the module needs.
    const passesOn = module.isPackage || module.form === 'stub';
    for (const { module: path } of passesOn ? bound.moduleScope.wildcardImports : []) {
      const source = finder.resolveImport(module, {
        leadingDots: path.leadingDots,
        nameParts: path.parts.map(({ name }) => name),
      });
      for (const [name, kind] of source ? this.#namesIn(source, seen) : []) names.set(name, kind);
    }
    for (const [name, symbol] of bound.moduleScope.symbols) {
      if (listed.names.has(name) || isOffered(module, symbol)) names.set(name, kindOfSymbol(name, symbol));
    }
    return names;
  }
}

function libraryOf(module: string): string {
  return module.split('.', 1)[0]!;
}

function listedNamesOf({ dunderAll = [] }: BoundFile): { names: Set<string>; isComplete: boolean } {
  const added = dunderAll.flatMap((step) => (step.kind === 'set' || step.kind === 'add' ? step.names : []));
  const isComplete = added.length > 0 && dunderAll.every(({ kind }) => kind === 'set' || kind === 'add');
  return { names: new Set(added.map(({ value }) => value).filter((name) => /^[^\W_]\w*$/.test(name))), isComplete };
}

/** An import is passed on by `x as x`, and by a package from its own modules. */
function isOffered(module: ModuleLocation, { name, declarations: [first] }: NameSymbol): boolean {
  if (!first || name.startsWith('_')) return false;
  if (first.kind !== 'import') return true;
  const { asName, parts, parent } = first.node;
  if (asName?.name === parts[0]?.name) return true;
  const source =
    parent?.kind === 'ImportFrom' && module.isPackage && module.form === 'source' ? parent.module : undefined;
  return source !== undefined && (source.leadingDots > 0 || source.parts[0]?.name === module.name.split('.', 1)[0]);
}

/** What an import brings is guessed from its spelling, since following it would read yet more files. */
function kindOfSymbol(name: string, symbol: NameSymbol | undefined): Kind {
  const declaration = symbol?.declarations.find(({ kind }) => kind !== 'import');
  if (declaration) return writtenKindOf(declaration);
  return /^[A-Z\d_]+$/.test(name) ? 'constant' : /^[A-Z]/.test(name) ? 'class' : 'function';
}
