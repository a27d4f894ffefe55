/** What importing one of the project's modules does, besides defining names. It decides whether an import may move. */

import { isMainGuard } from '../../inspect/loading.js';
import { type Engine, moduleFor } from '../../program/engine.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Expression, Identifier, IfBranch, Node } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import type { File } from '../plan.js';
import type { ImportStatement } from './statements.js';

export const Effect = {
  /** It only defines names. */
  none: 0,
  /** Its order among the project's other modules may matter: it registers with them, or is part of a cycle. */
  ordered: 1,
  /** It may change what any later import means, as `sys.path.insert(…)` or a patch does. */
  anything: 2,
} as const;
export type Effect = (typeof Effect)[keyof typeof Effect];

/** Of the standard library, these do something when they are imported. */
export const ACTIVE_MODULES = /^(?:this|antigravity|readline|rlcompleter|site|__hello__)$/;

export class ImportEffects {
  readonly #engine: Engine;
  readonly #finder: File['finder'];
  readonly #importer: Module;
  readonly #surveys = new Map<Module, { readonly effect: Effect; readonly imported: readonly Module[] }>();

  constructor({ engine, finder, module: importer }: File) {
    this.#finder = finder;
    this.#engine = engine;
    this.#importer = importer;
  }

  /** Of the modules that a statement of the importer's runs, and all that they run in turn. */
  of(statement: ImportStatement): Effect {
    const reached = new Set(this.#modulesRunBy(this.#importer, statement));
    let effect: number = Effect.none;
    for (const module of reached) {
      if (module === this.#importer) continue;
      const survey = this.#surveyOf(module);
      effect = Math.max(effect, survey.effect);
      for (const next of survey.imported) reached.add(next);
    }
    return (effect || (this.#hasCycle(reached) ? Effect.ordered : Effect.none)) as Effect;
  }

  /** Of one module's own statements. */
  ofModule(module: Module): Effect {
    return this.#surveyOf(module).effect;
  }

  submodulesNamedBy(statement: ImportStatement): number {
    if (statement.kind === 'Import') return 0;
    const { leadingDots, parts: base } = statement.module;
    return statement.aliases.filter(({ parts }) => this.#moduleAt(this.#importer, leadingDots, [...base, ...parts]))
      .length;
  }

  /** Modules that import nothing unfinished are taken away, until none is left or only cycles are. */
  #hasCycle(modules: ReadonlySet<Module>): boolean {
    if (modules.has(this.#importer)) return true;
    const left = new Set(modules);
    for (let before = Number.POSITIVE_INFINITY; left.size < before; ) {
      before = left.size;
      for (const module of [...left].reverse())
        if (!this.#surveyOf(module).imported.some((next) => left.has(next))) left.delete(module);
    }
    return left.size > 0;
  }

  #surveyOf(module: Module): { readonly effect: Effect; readonly imported: readonly Module[] } {
    const known = this.#surveys.get(module);
    if (known) return known;
    const imported: Module[] = [];
    let effect: number = Effect.none;
    const visit = (node: Node): boolean => {
      if (node.kind === 'Import' || node.kind === 'ImportFrom') imported.push(...this.#modulesRunBy(module, node));
      if (node.kind === 'FunctionDef') for (const decorator of node.decorators) walk(decorator, visit);
      effect = Math.max(effect, this.#effectOf(module, node));
      return (
        node.kind !== 'FunctionDef' && node.kind !== 'Lambda' && !(node.kind === 'IfBranch' && isSkipped(module, node))
      );
    };
    walk(module.file.module, visit);
    const survey = { effect: effect as Effect, imported };
    this.#surveys.set(module, survey);
    return survey;
  }

  #effectOf(module: Module, node: Node): Effect {
    const isForeign = (part: Expression): boolean => this.#originOf(module, part) === 'imported';
    switch (node.kind) {
      case 'ExpressionStatement':
        return node.value.kind === 'Call' && this.#originOf(module, node.value) !== 'variable'
          ? Effect.anything
          : Effect.none;
      case 'Assign':
      case 'Delete':
      case 'AugmentedAssign':
      case 'AnnotatedAssign': {
        const targets = 'targets' in node ? node.targets : [node.target];
        const isStore = (target: Expression): boolean =>
          target.kind !== 'Name' && this.#originOf(module, target) !== 'variable' && target.kind !== 'Tuple';
        return targets.some(isStore) ? Effect.anything : Effect.none;
      }
      case 'Call':
        return this.#originOf(module, node) === 'standard' ? Effect.none : Effect.ordered;
      case 'FunctionDef':
      case 'ClassDef': {
        const isRegistered = node.decorators.some((each) => this.#originOf(module, each) !== 'standard');
        // `__init_subclass__` and `__subclasses__()` see classes in the order of their definition.
        return isRegistered || (node.kind === 'ClassDef' && node.args.some(({ value }) => isForeign(value)))
          ? Effect.ordered
          : Effect.none;
      }
      default:
        return Effect.none;
    }
  }

  /** Of the name that a chain such as `a.b[0]()` starts with. */
  #originOf(module: Module, expression: Expression): 'standard' | 'imported' | 'defined' | 'variable' {
    let head = expression;
    while (head.kind === 'Call' || head.kind === 'Attribute' || head.kind === 'Subscript')
      head = head.kind === 'Call' ? head.callee : head.value;
    if (head.kind !== 'Name') return 'standard';
    const [declaration] = module.bound.lookUpFrom(head, head.name)?.declarations ?? [];
    if (!declaration) return /^(?:print|open|input|exec|setattr|next)$/.test(head.name) ? 'defined' : 'standard';
    if (declaration.kind === 'function' || declaration.kind === 'class') return 'defined';
    if (declaration.kind !== 'import') return 'variable';
    const { parent, parts } = declaration.node;
    const path = parent?.kind === 'ImportFrom' ? parent.module : { leadingDots: 0, parts };
    return this.#moduleAt(module, path.leadingDots, path.parts)?.location.origin === 'stdlib' ? 'standard' : 'imported';
  }

  /** The project's own, with the packages on the way to each. Those around the importer have been started already. */
  #modulesRunBy(importer: Module, statement: ImportStatement): Module[] {
    const { leadingDots, parts: base } =
      statement.kind === 'ImportFrom' ? statement.module : { leadingDots: 0, parts: [] };
    const paths = [base, ...statement.aliases.map(({ parts }) => [...base, ...parts])];
    return paths
      .flatMap((path) =>
        path.flatMap((_, index) => this.#moduleAt(importer, leadingDots, path.slice(0, index + 1)) ?? []),
      )
      .flatMap((module) => this.#sourceOf(module) ?? [])
      .filter((module) => !module.isLibrary && !`${importer.name}.`.startsWith(`${module.name}.`));
  }

  #sourceOf(module: Module): Module | undefined {
    const location = module.isStub && !module.isLibrary ? this.#finder.sourceOf(module.location) : module.location;
    return location && moduleFor(this.#engine, location);
  }

  #moduleAt(importer: Module, leadingDots: number, parts: readonly Identifier[]): Module | undefined {
    return importFrom(this.#engine, importer, { leadingDots, nameParts: parts.map(({ name }) => name) });
  }
}

/** A branch that an import does not run. */
function isSkipped(module: Module, branch: IfBranch): boolean {
  return isMainGuard(module, branch) || lastNameOf(branch.test) === 'TYPE_CHECKING';
}
