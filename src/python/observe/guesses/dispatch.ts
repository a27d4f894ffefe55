/** Methods that are called by a computed name, as `visit_Call` is for a `Call`. */

import { defaultInstanceOf } from '../../infer/classes/generics.js';
import type { Engine } from '../../program/engine.js';
import { standardModule } from '../../program/engine.js';
import { handleOfNode, moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { classOfMethod } from '../../syntax/enclosing.js';
import type { Call, Expression, FunctionDef, Node, Parameter } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import type { Clue, Site } from '../evidence.js';
import { classesNamed, kinOf } from '../families.js';
import { mentionsOf, mentionsWithin, Spelling } from '../mentions.js';
import { readsOf } from '../references.js';
import { kept } from '../rounds.js';
import { importedClassesOf } from './members.js';

/** The classes that a method is named for, under its own name and those that its class gives it. */
export function dispatchedTo(engine: Engine, module: Module, parameter: Parameter): Clue[] {
  const method = parameter.parent!;
  if (method.kind !== 'FunctionDef' || method.parameters[1] !== parameter || !classOfMethod(method)) return [];
  const aliases = readsOf(engine, module, method).flatMap(({ node: { parent } }) =>
    parent?.kind === 'Assign' ? parent.targets : [],
  );
  return [method.name, ...aliases].flatMap((node) => {
    const classes =
      node.kind === 'Name' || node.kind === 'Identifier' ? classesMeantBy(engine, module, method, node.name) : [];
    return classes.map(
      (cls): Clue => ({
        kind: 'dispatch',
        module,
        node,
        type: defaultInstanceOf(engine, cls),
        isGuess: false,
        basis: [],
      }),
    );
  });
}

/** The calls of `getattr`, in the method's family, whose name begins as the method's does. */
export function dispatchersOf(engine: Engine, module: Module, cls: Handle, name: string): Site<Expression>[] {
  const prefix = prefixOf(name);
  if (!prefix || isNamedForClass(engine, module, prefix, name)) return [];
  return lookupsIn(engine, cls).filter(
    ({ module: { text }, node }) => text.slice(node.start, node.end).match(/['"](\w+)/)?.[1] === prefix,
  );
}

function classesMeantBy(engine: Engine, module: Module, method: FunctionDef, name: string): Handle[] {
  if (/^[A-Z]{2,}$/.test(name)) {
    const isLookedUp = lookupsIn(engine, handleOfNode(module, classOfMethod(method)!)).length > 0;
    return isLookedUp ? importedClassesOf(engine, module).filter((cls) => cls.name.toUpperCase() === name) : [];
  }
  const prefix = prefixOf(name);
  return prefix && isSpelled(engine, module, prefix) ? classesFor(engine, module, name.slice(prefix.length)) : [];
}

function isNamedForClass(engine: Engine, module: Module, prefix: string, name: string): boolean {
  return isSpelled(engine, module, prefix) && classesFor(engine, module, name.slice(prefix.length)).length > 0;
}

/** `visit_` of `visit_Call`, and `visit` of `visitCall`. */
function prefixOf(name: string): string | undefined {
  return /^_*[a-z]+(_|(?=[A-Z]))(?=.)/.exec(name)?.[0];
}

/** Whether a string puts the prefix before a class's name. The standard library's visitors do so with `visit_`. */
function isSpelled(engine: Engine, module: Module, prefix: string): boolean {
  if (prefix === 'visit_') return true;
  const mentions = mentionsOf(engine, module, prefix, Spelling.quoted);
  return kept(engine, 'prefixes', mentions, () =>
    mentions.some(({ module: { text }, node }) =>
      /__name__|__class__/.test(text.slice(Math.max(0, node.start - 200), node.end + 200)),
    ),
  );
}

/** A class of a module that the file imports comes before a namesake elsewhere. */
function classesFor(engine: Engine, module: Module, name: string): Handle[] {
  const imported = importedClassesOf(engine, module).filter((cls) => cls.name === name);
  const found = imported.length > 0 ? imported : classesNamed(engine, module, name);
  if (found.length > 0) return found.slice(0, 1);
  const usesAst = /\b(from|import) _?ast\b/.test(module.text);
  return usesAst ? importedClassesOf(engine, standardModule(engine, 'ast')).filter((cls) => cls.name === name) : [];
}

function lookupsIn(engine: Engine, cls: Handle): readonly Site<Call>[] {
  return kept(engine, 'lookups', cls, () =>
    [...kinOf(engine, cls)].flatMap((each) => {
      const module = moduleOf(each);
      const holder = module.isLibrary ? undefined : nodeOf(engine, each);
      const isLookup = (node: Node | undefined): node is Call =>
        node?.kind === 'Call' && node.args.length > 1 && node.args[1]!.value.kind !== 'String';
      return (holder ? mentionsWithin(module, holder, 'getattr') : []).flatMap(({ parent }) =>
        isLookup(parent) ? { module, node: parent } : [],
      );
    }),
  );
}
