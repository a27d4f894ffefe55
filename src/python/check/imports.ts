/** Imports, and what a module lists in `__all__`. */

import { report } from '../infer/context.js';
import { typeOfImport, typeOfModuleMember } from '../infer/declarations/imports.js';
import { declaredVariableType } from '../infer/declarations/symbol-type.js';
import { dunderAllOf, exportedSymbol, isPrivateImport, moduleImportedBy } from '../infer/names/lookup.js';
import { resolveImport } from '../infer/names/resolve.js';
import { lexiconOfMembers } from '../infer/names/visible.js';
import type { ModuleDescriptor } from '../modules/module-finder.js';
import { listsModule } from '../modules/settings/module-pattern.js';
import { importFrom, isImplemented } from '../program/imports.js';
import type { Module } from '../program/module.js';
import { likelySpelling } from '../spelling.js';
import type { Identifier, Import, ImportAlias, ImportFrom, Span } from '../syntax/tree.js';
import { moduleType } from '../types/construct.js';
import { type Checker, isEnabled, requireFit } from './checker.js';
import { checkDeprecatedImport } from './deprecations.js';
import { checkPrivateName } from './privacy.js';
import { checkKnownImport } from './unknown-types.js';

export function checkImport(cx: Checker, { aliases }: Import): void {
  for (const { parts } of aliases) {
    const nameParts = parts.map(({ name }) => name);
    if (parts.length === 0 || nameParts.includes('')) continue;
    const target = importFrom(cx.engine, cx.module, { leadingDots: 0, nameParts });
    if (target || !isInExtension(cx, 0, nameParts))
      checkFound(cx, { start: parts[0]!.start, end: parts.at(-1)!.end }, { leadingDots: 0, nameParts }, target);
  }
  for (const alias of aliases) checkFitsAnnotation(cx, alias);
  checkRepeats(cx, aliases);
}

export function checkImportFrom(cx: Checker, node: ImportFrom): void {
  const { leadingDots, parts } = node.module;
  if (parts.some(({ name }) => !name) || leadingDots + parts.length === 0) return;
  const source = moduleImportedBy(cx.engine, cx.module, node);
  const nameParts = parts.map(({ name }) => name);
  if (source || !isInExtension(cx, leadingDots, nameParts))
    checkFound(cx, node.module, { leadingDots, nameParts }, source);
  if (!source) {
    for (const alias of node.aliases) checkKnownImport(cx, alias);
    return;
  }
  if (node.isWildcard && source.isLibrary && !cx.module.isLibrary && !cx.module.isStub)
    report(
      cx,
      'reportWildcardImportFromLibrary',
      node,
      `A new version of "${source.name}" may change what "*" imports`,
    );
  for (const alias of node.aliases) checkImportedName(cx, source, alias);
  checkRepeats(cx, node.aliases);
}

export function checkDunderAll(cx: Checker): void {
  const { engine, module } = cx;
  for (const step of module.bound.dunderAll ?? []) {
    if (step.kind !== 'set' && step.kind !== 'add') continue;
    for (const name of step.names) {
      const isListed = dunderAllOf(engine, module)?.has(name.value);
      if (isListed && !typeOfModuleMember(engine, module, name.value, () => undefined))
        report(cx, 'reportUnsupportedDunderAll', name, `"${name.value}" is listed, but the module does not define it`);
    }
  }
}

/** A library with `py.typed` says what it offers, and what it merely imports is not part of that. */
export function checkExported(cx: Checker, source: Module, { name }: Identifier, at: Span): void {
  if (!source.isLibrary || !source.location.isPyTyped || source.isStub || name.startsWith('_')) return;
  if (source.name.split('.')[0] === cx.module.name.split('.')[0] || dunderAllOf(cx.engine, source)?.has(name)) return;
  const declarations = source.bound.moduleScope.symbols.get(name)?.declarations ?? [];
  const isPrivate = declarations.every(({ kind, node }) => kind === 'import' && !isReExport(node));
  if (declarations.length > 0 && isPrivate && !importFrom(cx.engine, source, name))
    report(
      cx,
      'reportPrivateImportUsage',
      at,
      `"${source.name}" imports "${name}" for its own use, and does not export it`,
    );
}

/** `import a as a` and `from a import b as b`. */
export function isReExport({ asName, parts }: ImportAlias): boolean {
  return asName?.name === parts.at(-1)?.name;
}

/** A compiled module may make submodules that have no file. */
function isInExtension({ engine, module }: Checker, leadingDots: number, parts: readonly string[]): boolean {
  for (let length = 1; length <= parts.length; length++) {
    const parent = importFrom(engine, module, { leadingDots, nameParts: parts.slice(0, length) });
    if (!parent) return false;
    if (parent.location.form === 'native') return true;
  }
  return false;
}

function checkFound(cx: Checker, at: Span, request: ModuleDescriptor, target: Module | undefined): void {
  const name = '.'.repeat(request.leadingDots) + request.nameParts.join('.');
  if (listsModule(cx.policy.allowedMissing, absoluteName(cx.module, name))) return;
  if (!target) {
    report(cx, 'reportMissingImports', at, `Cannot find the module "${name}"`);
    return;
  }
  const { origin, form, isPyTyped } = target.location;
  const isOnlyStub = origin === 'bundledStubs' && !cx.module.isStub && !isImplemented(cx.engine, cx.module, request);
  if (isOnlyStub) report(cx, 'reportMissingModuleSource', at, `"${name}" has a stub, but is not installed`);
  if (origin === 'installed' && form !== 'stub' && form !== 'namespace' && !isPyTyped)
    report(cx, 'reportMissingTypeStubs', at, `"${name}" has neither stubs nor a py.typed marker`);
}

function absoluteName({ name: importer, location }: Module, name: string): string {
  const bare = name.replace(/^\.+/, '');
  const levelsUp = name.length - bare.length - Number(location.isPackage);
  return bare === name
    ? name
    : [...importer.split('.').slice(0, -levelsUp || undefined), bare].filter(Boolean).join('.');
}

function checkImportedName(cx: Checker, source: Module, alias: ImportAlias): void {
  const { engine, module } = cx;
  const [part] = alias.parts;
  const declaration = module.bound.declarationAt(alias);
  if (!part?.name || declaration?.kind !== 'import' || source.name === '__future__') return;
  const isSubmodule = importFrom(engine, source, part.name) !== undefined;
  if (!isSubmodule && !offers(cx, source, part.name)) {
    report(cx, 'reportAttributeAccessIssue', part, () => {
      const hint = likelySpelling(part.name, lexiconOfMembers(engine, moduleType(engine, source)));
      return `The module "${source.name}" has no "${part.name}"${hint}`;
    });
    return;
  }
  checkExported(cx, source, part, part);
  if (!isSubmodule) checkPrivateName(cx, source, part);
  checkKnownImport(cx, alias);
  checkFitsAnnotation(cx, alias);
  if (isEnabled(cx, 'reportDeprecated') && resolveImport(engine, module, declaration).kind === 'declaration')
    checkDeprecatedImport(cx, part, typeOfImport(engine, module, declaration));
}

/** An import assigns to its name, which may have been annotated. */
function checkFitsAnnotation(cx: Checker, alias: ImportAlias): void {
  const { engine, module } = cx;
  const declaration = module.bound.declarationAt(alias);
  if (declaration?.kind !== 'import') return;
  const symbol = module.bound.lookUp(declaration.scope, declaration.name);
  const declared = symbol && symbol.declarations.length > 1 && declaredVariableType(engine, module, symbol);
  if (!declared) return;
  const subject = `"${declaration.name}" is declared as`;
  requireFit(cx, 'reportAssignmentType', alias, typeOfImport(engine, module, declaration), declared, subject);
}

/** It avoids inferring the name's type where it can. */
function offers({ engine, module }: Checker, source: Module, name: string): boolean {
  const located = exportedSymbol(engine, source, name);
  if (!located) return typeOfModuleMember(engine, source, name, () => undefined) !== undefined;
  // In `__init__.py`, `from . import sub` would otherwise find itself.
  if (source === module)
    return located.symbol.declarations.length > 1 || located.symbol.declarations[0]?.kind !== 'import';
  const isHidden = located.module === source && isPrivateImport(source, located.symbol);
  return !isHidden || (dunderAllOf(engine, source)?.has(name) ?? false);
}

function checkRepeats(cx: Checker, aliases: readonly ImportAlias[]): void {
  if (!isEnabled(cx, 'reportDuplicateImport')) return;
  const { bound, file } = cx.module;
  const spell = ({ start, end }: Span): string => file.text.slice(start, end);
  const sourceOf = ({ parent }: ImportAlias): string => (parent?.kind === 'ImportFrom' ? spell(parent.module) : '');
  for (const alias of aliases) {
    const declaration = bound.declarationAt(alias);
    const isRepeated = bound
      .lookUp(bound.scopeAround(alias), declaration?.name ?? '')
      ?.declarations.some(
        ({ kind, node }) =>
          kind === 'import' &&
          node.start < alias.start &&
          node.parent?.parent === alias.parent?.parent &&
          spell(node) === spell(alias) &&
          sourceOf(node) === sourceOf(alias),
      );
    if (isRepeated) report(cx, 'reportDuplicateImport', alias, `"${spell(alias)}" is already imported`);
  }
}
