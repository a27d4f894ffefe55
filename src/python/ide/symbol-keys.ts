/**
 * Keys that tell whether two declarations are of one symbol. They are text, so they hold across projects and edits,
 * and they are the same for overloads, for the accessors of a property, and for a stub and its source.
 */

import { headerOf } from '../infer/classes/header.js';
import { qualifiedPathOf } from '../inspect/docstrings.js';
import {
  type DeclaredReferent,
  declared,
  ownerOf,
  type Referent,
  referentsInClass,
} from '../inspect/referents/referent.js';
import { notebookPathOf } from '../modules/cells.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Parameter } from '../syntax/tree.js';
import { hasDecorator } from './kinds.js';

/** These are never called through a base, so those of a subclass override nothing. */
const CONSTRUCTORS = new Set(['__init__', '__new__', '__post_init__', '__init_subclass__']);

export function keyOf(referent: Referent): string {
  const home = homeOf(referent.module);
  if (referent.kind === 'module') return home;
  const { module, declaration } = referent;
  const { name, node } = declaration;
  if (node.kind === 'Attribute' || (node.kind === 'Parameter' && isNamedByCallers(referent, node)))
    return `${home}:${qualifiedPathOf(referent).join('.')}`;
  const scope = module.bound.lookUp(declaration.scope, name)?.scope ?? declaration.scope;
  if (scope.kind === 'module') return `${home}:${name}`;
  if (scope.kind === 'class') return `${home}:${qualifiedPathOf(referent).join('.')}`;
  return `@${module.path}:${scope.node.start}:${name}`;
}

/** Whether nothing outside its file can refer to the symbol. */
export function isLocalKey(key: string): boolean {
  return key.startsWith('@');
}

/** What a member overrides in the bases of its class; for a method's parameter, its namesakes there. */
export function overriddenBy(engine: Engine, referent: Referent): DeclaredReferent[] {
  if (referent.kind === 'module') return [];
  const { module, declaration } = referent;
  if (declaration.kind === 'parameter') {
    const method = isNamedByCallers(referent, declaration.node) && module.bound.declarationAt(declaration.node.parent!);
    const methods = method ? overriddenBy(engine, declared(module, method)) : [];
    return methods.flatMap((each) => parameterOf(each, declaration.name));
  }
  const owner = ownerOf(referent);
  const isPrivate = /^__.*(?<!__)$/.test(declaration.name);
  if (!owner || isPrivate || CONSTRUCTORS.has(declaration.name)) return [];
  const bases = headerOf(engine, owner).mro.slice(1);
  return bases.flatMap(({ of }) => referentsInClass(engine, of, declaration.name));
}

function homeOf({ isLibrary, name, path }: Module): string {
  // The cells of a notebook share their names.
  return isLibrary ? name : (notebookPathOf(path) ?? path.replace(/(?<=\.py)i$/, ''));
}

function isNamedByCallers({ module }: DeclaredReferent, parameter: Parameter): boolean {
  const fn = parameter.parent;
  if (fn?.kind !== 'FunctionDef' || (parameter.form !== 'standard' && parameter.form !== 'keywordOnly')) return false;
  const isMethod = module.bound.declarationAt(fn)?.scope.kind === 'class' && !hasDecorator(fn, /^staticmethod$/);
  return !isMethod || fn.parameters[0] !== parameter;
}

function parameterOf({ module, declaration }: DeclaredReferent, name: string): DeclaredReferent[] {
  const parameters = declaration.kind === 'function' ? declaration.node.parameters : [];
  const parameter = parameters.find((each) => each.name.name === name);
  const found = parameter && module.bound.declarationAt(parameter);
  return found ? [declared(module, found)] : [];
}
