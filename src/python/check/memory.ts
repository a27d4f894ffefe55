/** Keeps a check of many files within bounded memory. */
import { shedBodies, unloadModules } from '../program/changes.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';

/** About 80,000 lines. Each time that it is spent, what the next files import is inferred anew. */
const CHARACTERS_KEPT = 3_200_000;

const LEAST_FOR_A_THREAD = 1_000_000;

export class MemoryAllowance {
  readonly #checked = new Map<Engine, Set<Module>>();
  #spent = 0;

  constructor(
    readonly characters = CHARACTERS_KEPT,
    /** Only where nothing else asks the engine, since whoever does may be holding nodes. */
    readonly shedsBodies = false,
  ) {}

  /** One thread's part, where several check at once. */
  static among(threads: number): MemoryAllowance {
    return new MemoryAllowance(Math.max(CHARACTERS_KEPT / threads, LEAST_FOR_A_THREAD), true);
  }

  /** Call after checking a module, with no query under way. It may drop every type, and the module itself. */
  charge(engine: Engine, module: Module): void {
    const modules = this.#checked.get(engine) ?? new Set();
    if (modules.has(module) || !module.isParsed) return;
    this.#checked.set(engine, modules.add(module));
    if (this.shedsBodies && !module.isLibrary) shedBodies(engine, module);
    this.#spent += module.file.text.length;
    if (this.#spent < this.characters) return;
    for (const each of this.#checked.keys()) unloadModules(each);
    this.#checked.clear();
    this.#spent = 0;
  }
}
