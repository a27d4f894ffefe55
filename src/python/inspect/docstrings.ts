/** The docstring of a declaration, and the source that lies behind a stub's declaration. */

import { headerOf } from '../infer/classes/header.js';
import type { ModuleLocation } from '../modules/module-finder.js';
import { printableLines } from '../printable.js';
import { type Engine, moduleFor } from '../program/engine.js';
import { handleOf } from '../program/handles.js';
import type { Module } from '../program/module.js';
import { distinct, type Referent } from '../program/referent.js';
import { docstringOf } from '../syntax/docstring.js';
import type { Node } from '../syntax/tree.js';
import { referentsInModule } from './referents/lookup.js';
import { ownerOf, referentsInClass } from './referents/referent.js';
import { qualifiedPathOf } from './symbol-id.js';

/** A project's `finder` is one. */
export interface SourceFinder {
  sourceOf(module: ModuleLocation): ModuleLocation | undefined;
}

/** A source may import the name from a module that has a stub in its turn. */
const DEEPEST_STUB = 4;

/**
 * The first docstring among the declarations of one symbol; else that of the source behind a stub; else that of the
 * member which it overrides.
 */
export function findDocstring(
  engine: Engine,
  finder: SourceFinder,
  referents: readonly Referent[],
  reach: 'own' | 'inherited' = 'inherited',
): string | undefined {
  const [first] = referents;
  if (!first) return undefined;
  const owner = first.kind === 'declaration' && reach === 'inherited' ? ownerOf(first) : undefined;
  const own = docstringAmong(engine, finder, referents);
  if (own || !owner || first.kind !== 'declaration') return own;
  for (const base of headerOf(engine, owner).mro.slice(1)) {
    const inherited = docstringAmong(engine, finder, referentsInClass(engine, base.of, first.declaration.name));
    if (inherited) return inherited;
  }
  return undefined;
}

/** What a stub's referent is in the `.py` files. Empty when there is no source, as for a compiled module. */
export function sourcesBehind(engine: Engine, finder: SourceFinder, referent: Referent): Referent[] {
  const behind = (each: Referent): Referent[] => {
    if (!each.module.isStub) return [each];
    const location = finder.sourceOf(each.module.location);
    return location ? counterpartsIn(engine, moduleFor(engine, location), each) : [];
  };
  // A level at a time, since each overload of a function may lead to all of them again.
  let found = [referent];
  for (let depth = 0; depth < DEEPEST_STUB; depth++) found = distinct(found.flatMap(behind));
  return found.filter(({ module }) => !module.isStub);
}

/** What has a referent's qualified name in another module. */
function counterpartsIn(engine: Engine, other: Module, referent: Referent): Referent[] {
  const path = qualifiedPathOf(referent);
  let found: Referent[] = [{ kind: 'module', module: other }];
  for (const name of path) found = found.flatMap((holder) => membersNamed(engine, holder, name));
  return found.filter((each) => each.kind === 'module' || each.declaration.kind !== 'import');
}

function membersNamed(engine: Engine, holder: Referent, name: string): Referent[] {
  const { module } = holder;
  if (holder.kind === 'module') return referentsInModule(engine, module, name);
  const { declaration } = holder;
  if (declaration.kind === 'function') {
    const parameter = declaration.node.parameters.find((each) => each.name.name === name);
    const found = parameter && module.bound.declarationAt(parameter);
    return found ? [{ kind: 'declaration', module, declaration: found }] : [];
  }
  if (declaration.kind !== 'class') return [];
  for (const { of } of headerOf(engine, handleOf(module, declaration)).mro) {
    const members = referentsInClass(engine, of, name);
    if (members.length > 0) return members;
  }
  return [];
}

function docstringAmong(engine: Engine, finder: SourceFinder, referents: readonly Referent[]): string | undefined {
  const stub = referents.find(({ module }) => module.isStub);
  return firstDocstring(referents) ?? (stub && firstDocstring(sourcesBehind(engine, finder, stub)));
}

function firstDocstring(referents: readonly Referent[]): string | undefined {
  for (const referent of referents) {
    if (referent.module.isVeiled) continue;
    const node = referent.kind === 'module' ? referent.module.file.module : referent.declaration.node;
    const docstring = rememberedDocstringOf(
      referent.module,
      node.kind === 'Name' || node.kind === 'Attribute' ? node.parent! : node,
    );
    if (docstring) return docstring;
  }
  return undefined;
}

const DOCSTRINGS = {};

function rememberedDocstringOf(module: Module, node: Node): string {
  const docstrings = module.table<string>(DOCSTRINGS);
  const docstring = docstrings.get(node.id) ?? printableLines(docstringOf(node) ?? '');
  docstrings.set(node.id, docstring);
  return docstring;
}
