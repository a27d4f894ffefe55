/** Names as people shorten them: `Store.save` without its module, or `pd.DataFrame` by the project's own import. */

import type { Scope } from '../binding/scope.js';
import { memberNamesOf } from '../infer/names/visible.js';
import { type Engine, moduleAt } from '../program/engine.js';
import type { Module } from '../program/module.js';
import { nearestNames } from '../spelling.js';
import { alternativesOf } from './members.js';
import { findSymbol, findSymbolAt, type NameSpace } from './names.js';
import { type NamedSymbol, typeOfNamedSymbol } from './symbols.js';

/** What a file defines whose full name ends with `parts`. */
export function definedAs(engine: Engine, path: string, parts: readonly string[]): NamedSymbol[] {
  const module = moduleAt(engine, path);
  const [first = '', ...rest] = parts;
  const inModuleName = parts.flatMap((_, index) => {
    const isEnding = `.${module.name}`.endsWith(`.${parts.slice(0, index + 1).join('.')}`);
    return isEnding ? [parts.slice(index + 1)] : [];
  });
  const mayDefine = matchesText(engine, path, `(?:class|def|type)\\s+${first}\\b|^[ \\t]*${first}(?: *=|: *\\S)`);
  const inScopes = mayDefine ? pathsTo(module, module.bound.moduleScope, first).map((way) => [...way, ...rest]) : [];
  return [...inModuleName, ...inScopes].flatMap((names) => findSymbolAt(engine, { path, names }) ?? []);
}

/** What `parts` means in a file that imports the first of them. */
export function importedAs(engine: Engine, path: string, parts: readonly string[]): NamedSymbol[] {
  const mayImport = matchesText(engine, path, `\\bimport\\s(?:[^\\n(]*|\\s*\\([^)]*)\\b${parts[0]}\\b`);
  const symbol = mayImport ? findSymbolAt(engine, { path, names: parts }) : undefined;
  return symbol ? [symbol] : [];
}

/** For a member that does not exist, those that are spelled like it or share a word with it, and then their holder. */
export function siblingsLike(space: NameSpace, parts: readonly string[]): string[] {
  const parentName = parts.slice(0, -1).join('.');
  const parent = findSymbol(space, parentName);
  if (!parent) return [];
  const { engine } = space;
  const last = parts.at(-1)!;
  const words = wordsOf(last).filter((word) => word.length > 2);
  const shared = (name: string): number => words.filter((word) => name.toLowerCase().includes(word)).length;
  const members = alternativesOf(engine, typeOfNamedSymbol(engine, parent)).flatMap((type) =>
    memberNamesOf(engine, type),
  );
  const names =
    parent.kind === 'module' ? [...members, ...space.finder.submoduleNames(parent.module.location)] : members;
  const alike = names.filter((name) => shared(name) > 0).sort((a, b) => shared(b) - shared(a) || a.length - b.length);
  const near = new Set([...nearestNames(last, names, last.length > 5 ? 2 : 1), ...alike]);
  return [...[...near].map((name) => `${parentName}.${name}`), parentName];
}

/** Spares most files their parsing. */
function matchesText({ host }: Engine, path: string, pattern: string): boolean {
  // To a regular expression, a letter beyond ASCII is no part of a word.
  const usable = /[^\0-\x7f]/.test(pattern) ? pattern.replaceAll('\\b', '') : pattern;
  return new RegExp(usable, 'm').test(host.readText(path) ?? '');
}

/** The ways to each definition of a name in a scope, or in the classes inside it. */
function pathsTo(module: Module, scope: Scope, wanted: string): string[][] {
  return [...scope.symbols].flatMap(([name, { declarations }]) => {
    const declaration = declarations.find(({ kind }) => kind !== 'import');
    const inside =
      declaration?.kind === 'class' ? pathsTo(module, module.bound.scopeInside(declaration.node), wanted) : [];
    return [...(declaration && name === wanted ? [[name]] : []), ...inside.map((way) => [name, ...way])];
  });
}

function wordsOf(name: string): string[] {
  return name.split(/_|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
}
