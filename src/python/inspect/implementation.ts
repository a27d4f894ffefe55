/** Imports lead to a stub where there is one, while Python runs the code behind it. */
import { type Engine, moduleFor } from '../program/engine.js';
import type { Module } from '../program/module.js';

/** What one of the project's stubs describes, wherever the two lie. It may be a library. Any other module is its own. */
export function codeOf(engine: Engine, module: Module): Module {
  if (module.isLibrary || module.location.form === 'source') return module;
  const { finder } = engine.host;
  const code = finder.implementationOf(module.location) ?? finder.standardModule(module.name);
  return code ? moduleFor(engine, code) : module;
}
