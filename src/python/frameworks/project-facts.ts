/** Queries for frameworks: about the whole project, about what one file adds to that, and about a class. */

import { cycleWithFallback } from '../infer/cycles.js';
import type { Engine } from '../program/engine.js';
import { moduleOf } from '../program/handles.js';
import type { Module } from '../program/module.js';
import type { Query } from '../program/query.js';
import { ask } from '../program/query.js';
import type { Subject } from '../program/subjects.js';
import { CLASS_CONTENTS, THE_PROJECT } from '../program/subjects.js';
import { defineSummary, FILE, learn } from '../program/summaries.js';
import { isMentioned, projectModuleOf } from '../program/surveys.js';
import { moduleType } from '../types/construct.js';
import type { Handle } from '../types/handle.js';
import { classesIn } from './source.js';

export type ProjectFact<V> = (engine: Engine) => V;
export type FileFact<V> = (engine: Engine, module: Module) => readonly V[];
export type ClassFact<V> = (engine: Engine, cls: Handle) => V;

const WHOLE: Subject = { id: 0 };

/** In a cycle it supposes `fallback`. */
export function projectFact<V>(name: string, fallback: V, compute: ProjectFact<V>): ProjectFact<V> {
  const query: Query<Subject, V> = { name, about: THE_PROJECT, cycle: cycleWithFallback(() => fallback), compute };
  return (engine) => ask(engine, query, projectModuleOf(engine).frame, WHOLE);
}

/** Plain data with no offsets, behind a summary: its readers survive the edits that leave it the same. */
export function fileFact<V>(name: string, read: FileFact<V>): FileFact<V> {
  const query: Query<Subject, readonly V[]> = {
    name: `reading of ${name}`,
    about: THE_PROJECT,
    cycle: cycleWithFallback<readonly V[]>(() => []),
    compute(engine, frame, _, library) {
      const module = library?.kind === 'module' ? moduleOf(library.of) : frame.module;
      module.units.readText();
      return read(engine, module);
    },
  };
  const summary = defineSummary({
    name,
    about: FILE,
    compute: (engine, { frame }) => ask(engine, query, frame, WHOLE),
    describe: (facts) => JSON.stringify(facts),
  });
  // What a library adds may rest on the project, which must not make all libraries do so.
  return (engine, module) =>
    module.isLibrary
      ? ask(engine, query, projectModuleOf(engine).frame, WHOLE, moduleType(engine, module))
      : learn(engine, summary, module, module);
}

export function classFact<V>(name: string, fallback: V, compute: ClassFact<V>): ClassFact<V> {
  const query: Query<Handle, V> = {
    name,
    about: CLASS_CONTENTS,
    cycle: cycleWithFallback(() => fallback),
    compute: (engine, _, cls) => compute(engine, cls),
  };
  return (engine, cls) => ask(engine, query, moduleOf(cls).frame, cls);
}

export const classNamesIn = fileFact('class names', (_, module) => classesIn(module).map(({ name }) => name));

/** Whether any of the project's files may import the package. */
export function isUsed(engine: Engine, packageName: string): boolean {
  return isMentioned(engine, [`import ${packageName}`, `from ${packageName}`]);
}
