/** Setting a moved definition down in its new module, with the imports that it needs there. */

import { isOnlyForCheckers, wouldCloseRing } from '../../inspect/loading.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { enclosingFunction } from '../../syntax/enclosing.js';
import type { Statement } from '../../syntax/tree.js';
import { has } from '../../syntax/walk.js';
import { refuse } from '../change.js';
import { importBlockFor, importEdits, type NewImport } from '../imports/statements.js';
import { takingsIn } from '../imports/unused.js';
import type { File } from '../plan.js';
import { definitionAfter, definitionBefore } from '../refactor/layout.js';
import { isFreeIn } from '../rename/clashes.js';
import { type Edit, insertion, lineBreakOf, sourceOf } from '../text.js';
import type { Cargo } from './cargo.js';
import { type Dependency, meaningOf } from './dependencies.js';

export function neededModules(engine: File['engine'], importer: Module, { dependencies }: Cargo): Module[] {
  const at = (name: string): Module | undefined =>
    importFrom(engine, importer, { leadingDots: 0, nameParts: name.split('.') });
  return dependencies
    .flatMap(({ imports }) => imports)
    .flatMap(({ module, name, isForCheckers }) =>
      isForCheckers ? [] : ((name ? at(`${module}.${name}`) : undefined) ?? at(module) ?? []),
    )
    .filter((each) => each !== importer);
}

export function arrivalIn(file: File, cargo: Cargo): Edit[] {
  const { engine, module } = file;
  const { file: parsed, bound } = module;
  const { name, from, dependencies, needsFuture } = cargo;
  const { statements } = parsed.module;
  const isImported = takingsIn(file, from, name).some(({ role }) => role === 'import');
  if (
    isImported ? bound.moduleScope.symbols.get(name)!.declarations.length > 1 : !isFreeIn(file, bound.moduleScope, name)
  )
    refuse(`"${name}" is already in use in ${module.name}`);
  if (needsFuture && !bound.hasFutureAnnotations && statements.length > 0)
    refuse(`It needs "from __future__ import annotations", which ${module.name} lacks`);
  const isAfter = (statement: Statement): boolean =>
    (statement.kind === 'If' && sourceOf(parsed, statement.branches[0]!.test).includes('__main__')) ||
    (!statement.kind.startsWith('Import') &&
      has(statement, (node) => node.kind === 'Name' && node.name === name && !enclosingFunction(node)));
  const next = statements.find(isAfter);
  const imports = dependencies.flatMap((each) => importsFor(file, each, next));
  const needed = neededModules(engine, module, { ...cargo, dependencies: [{ name, keys: '', imports }] });
  const ring = needed.find((each) => wouldCloseRing(engine, module, each));
  if (ring) refuse(`${module.name} and ${ring.name} would import each other`);

  const lineBreak = lineBreakOf(parsed);
  const lines = cargo.text.split(/\r?\n/);
  const last = statements.at(-1);
  if (last)
    return [
      ...importEdits(file, imports),
      next ? definitionBefore(parsed, next, lines) : definitionAfter(parsed, last, lines),
    ];
  const future = needsFuture ? `from __future__ import annotations${lineBreak}${lineBreak}` : '';
  const head = (future + importBlockFor(file, imports)).trimEnd();
  const opening = parsed.text && !/[\r\n]$/.test(parsed.text) ? lineBreak : '';
  return [insertion(parsed.text.length, opening + [...(head ? [head, '', ''] : []), ...lines, ''].join(lineBreak))];
}

function importsFor(
  file: File,
  { name, keys, imports }: Dependency,
  next: Statement | undefined,
): readonly NewImport[] {
  const { bound, name: own } = file.module;
  const meaning = meaningOf(file, name);
  const declarations = bound.moduleScope.symbols.get(name)?.declarations ?? [];
  if (meaning !== keys && (imports.length === 0 || !isFreeIn(file, bound.moduleScope, name)))
    refuse(`"${name}" means something else in ${own}`);
  if (meaning !== keys) return imports;
  const isLate = declarations.some(
    ({ node }) => (next && node.start > next.start) || (isOnlyForCheckers(node) && !imports[0]?.isForCheckers),
  );
  if (isLate) refuse(`"${name}" is not there in time in ${own}`);
  // `import a.b` and `import a.c` bind one name.
  return imports.filter(
    (each) =>
      !each.name && !each.alias && each.module.includes('.') && !file.module.text.includes(`import ${each.module}`),
  );
}
