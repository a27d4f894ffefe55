// The results of checking a whole workspace, each kept until a change could alter it. It outlives the engine's types,
// which a large workspace cannot afford to keep.

import { isIgnored } from '../../python/check/policy.js';
import { joinPath, parentOf } from '../../python/modules/files/paths.js';
import type { Settings } from '../../python/modules/settings/settings.js';
import type { Module } from '../../python/program/module.js';
import type { WorkspaceChange } from '../../python/workspace/workspace.js';

export class Ledger<Result> {
  readonly #results = new Map<string, Result>();
  /** By path, the files whose results depend on it. */
  readonly #dependants = new Map<string, Set<string>>();
  /** The files that were checked since their last edit, whose imports are therefore known. */
  readonly #charted = new Set<string>();
  /** The project's own modules among those that are imported. */
  readonly #imported = new Set<string>();

  resultFor(path: string): Result | undefined {
    return this.#results.get(path);
  }

  /** `module` must have just been checked, so that it has followed all its imports, unless the settings ignore it. */
  record({ path, imports }: Module, settings: Settings, result: Result): void {
    this.#results.set(path, result);
    if (isIgnored(settings, path)) return;
    this.#charted.add(path);
    for (const { target } of imports.values()) {
      if (!target) continue;
      this.#depend(path, target.path);
      if (!target.isLibrary) this.#imported.add(target.path);
    }
    // `import shop` reaches `shop.cart` as an attribute.
    const folder = /\/__init__\.pyi?$/.test(path) ? parentOf(parentOf(path)) : parentOf(path);
    for (const parent of [folder, joinPath(folder, '__init__.py'), joinPath(folder, '__init__.pyi')])
      this.#depend(parent, path);
  }

  noteChange({ paths, isReconfigured }: WorkspaceChange): void {
    const isCharted = paths.every((path) => this.#charted.has(path));
    // An edit may have added imports.
    for (const path of paths) this.#charted.delete(path);
    if (isReconfigured || !isCharted) {
      this.#results.clear();
      return;
    }
    // A module that is imported but never checked may itself import anything.
    const stale = new Set([...paths, ...[...this.#imported].filter((path) => !this.#charted.has(path))]);
    for (const path of stale) {
      this.#results.delete(path);
      for (const dependant of this.#dependants.get(path) ?? []) stale.add(dependant);
    }
  }

  /** A file that comes back may mend any import, so it must count as new. */
  keepOnly(paths: readonly string[]): void {
    const kept = new Set(paths);
    for (const path of this.#charted) if (!kept.has(path)) this.#charted.delete(path);
  }

  #depend(dependant: string, path: string): void {
    this.#dependants.set(path, (this.#dependants.get(path) ?? new Set<string>()).add(dependant));
  }
}
