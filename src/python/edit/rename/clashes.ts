/** Where a new name would mean something else, or would change what another name means. */
import type { Scope } from '../../binding/scope.js';
import { dunderAllOf, lookUpName, moduleImportedBy, wildcardNames } from '../../infer/names/lookup.js';
import { holderOfKeyword } from '../../inspect/reference-at.js';
import { namesakesIn, type Occurrence } from '../../inspect/references.js';
import { referentsInModule, referentsOfKeyword } from '../../inspect/referents/lookup.js';
import { keyOf } from '../../inspect/symbol-id.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import type { Referent } from '../../program/referent.js';
import { isWithin } from '../../syntax/enclosing.js';
import type { Node } from '../../syntax/tree.js';
import type { File } from '../plan.js';

/** Of a place that spells the old name. Members are judged with their classes. */
export function clashAt(file: File, { node, role }: Occurrence, name: string, newName: string): string | undefined {
  const { engine, module } = file;
  const { parent } = node;
  if (node.kind === 'String' || (parent?.kind === 'Attribute' && node.kind === 'Identifier')) return undefined;
  if (parent?.kind === 'Argument' && node.kind === 'Identifier') {
    const isTaken = referentsOfKeyword(engine, module, parent.parent!, newName).length > 0;
    return isTaken ? `A call in ${module.name} already takes the keyword "${newName}"` : undefined;
  }
  const isBound = role === 'declaration' || (parent?.kind === 'ImportAlias' && !parent.asName);
  if (node.kind === 'Identifier' && !isBound) return undefined;
  const { bound } = module;
  const scope = (node.kind === 'Identifier' && bound.declarationAt(parent!)?.scope) || bound.scopeAround(node);
  const home = bound.lookUpFrom(node, name)?.scope ?? bound.moduleScope;
  const owner = isBound ? (bound.lookUp(scope, name)?.scope ?? home) : home;
  const taken = bound.lookUp(scope, newName);
  const isClash = (taken && !isAround(taken.scope, owner)) || (isBound && wouldHide(file, owner, newName));
  return isClash ? `"${newName}" is already in use in ${module.name}` : undefined;
}

/** Of a file that need not spell the old name: it may take it by `import *`, or pass the new one to `**kwargs`. */
export function clashIn(file: File, keys: ReadonlySet<string>, name: string, newName: string): string | undefined {
  const { engine, module } = file;
  const isRenamed = (referents: readonly Referent[]): boolean =>
    referents.some((each) => keys.has(keyOf(engine, each)));
  for (const { node } of namesakesIn(file, newName)) {
    const call = holderOfKeyword(node);
    if (call && isRenamed(referentsOfKeyword(engine, module, call, name)))
      return `A call in ${module.name} already passes the keyword "${newName}"`;
  }
  for (const statement of module.bound.moduleScope.wildcardImports) {
    const source = moduleImportedBy(engine, module, statement);
    if (!source || !isRenamed(referentsInModule(engine, source, name, 'alias'))) continue;
    const arrived = wildcardNames(engine, source).has(name);
    const arrives = dunderAllOf(engine, source)?.has(name) ?? !newName.startsWith('_');
    if (arrives && !isFreeIn(file, module.bound.moduleScope, newName))
      return `"${newName}" is already in use in ${module.name}, which imports * from ${source.name}`;
    if (arrived && !arrives && (module.location.isPackage || namesakesIn(file, name).length > 0))
      return `${module.name} imports * from ${source.name}, which would leave out "${newName}"`;
  }
  return undefined;
}

/** Whether a scope could bind a name without changing the meaning of any code. */
export function isFreeIn(file: File, scope: Scope, name: string): boolean {
  return !scope.symbols.has(name) && !scope.outerNames.has(name) && !wouldHide(file, scope, name);
}

function isAround(outer: Scope, { parent }: Scope): boolean {
  return parent !== undefined && (parent === outer || isAround(outer, parent));
}

/** Hiding a builtin, or a name of an outer scope, matters only if the scope uses it. */
function wouldHide(file: File, scope: Scope, name: string): boolean {
  const { engine, module } = file;
  const { bound } = module;
  if (scope.sideSymbols?.has(name) || (scope.kind === 'module' && isOffered(file, module, name))) return true;
  const outer = bound.lookUp(scope, name);
  const seesScope = (node: Node): boolean => scope.kind !== 'class' || bound.scopeAround(node) === scope;
  return namesakesIn({ engine, module }, name).some(
    ({ node }) =>
      node.kind === 'Name' &&
      isWithin(node, scope.node) &&
      seesScope(node) &&
      bound.lookUp(bound.scopeAround(node), name) === outer,
  );
}

/** Others may take it from the module, though the module does not declare it. */
function isOffered({ engine }: File, module: Module, name: string): boolean {
  const found = lookUpName(engine, module, module.bound.moduleScope, name);
  return (found && found.module.name !== 'builtins') || importFrom(engine, module, name) !== undefined;
}
