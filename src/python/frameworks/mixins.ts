/** A mixin uses the members of the library's classes that it is later put beside. */

import { headerOf, isSubclass } from '../infer/classes/header.js';
import { findMember } from '../infer/classes/members.js';
import type { Engine } from '../program/engine.js';
import { handleOfNode } from '../program/handles.js';
import type { Module } from '../program/module.js';
import { filesMentioning } from '../program/surveys.js';
import { classOfMethod, enclosingFunction } from '../syntax/enclosing.js';
import { isSuperCall } from '../syntax/idioms.js';
import type { Attribute } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { handleIn, moduleNamed } from './library.js';
import { classNamesIn } from './project-facts.js';

/** The class that lacks what one of its methods reads as `self.name` or `super().name`. */
export function classLacking(engine: Engine, module: Module, access: Attribute): Handle | undefined {
  const { value, member } = access;
  const declared = value.kind === 'Name' ? module.bound.lookUpFrom(value, value.name)?.declarations[0] : undefined;
  const method = isSuperCall(value) ? enclosingFunction(value) : declared?.node.parent;
  if (method?.kind !== 'FunctionDef' || (declared && method.parameters[0] !== declared.node)) return undefined;
  const holder = classOfMethod(method);
  const cls = holder && handleOfNode(module, holder);
  return cls && !findMember(engine, cls, member.name, declared ? {} : { after: cls }) ? cls : undefined;
}

/** Whether a class of the project has the member, and derives both from the mixin and from a class of the library's. */
export function isGivenToMixin(engine: Engine, mixin: Handle, name: string, packageName: string): boolean {
  if (!moduleNamed(engine, packageName)?.isLibrary) return false;
  const isOfLibrary = (cls: Handle): boolean =>
    headerOf(engine, cls).frameworks.some(({ packages }) => packages.includes(packageName));
  for (const heir of heirsOf(engine, mixin)) {
    const others = headerOf(engine, heir).mro.map(({ of }) => of);
    const isBeside = (other: Handle): boolean =>
      other.module.isLibrary && isOfLibrary(other) && !isSubclass(engine, mixin, other);
    if (others.some(isBeside) && findMember(engine, heir, name)) return true;
  }
  return false;
}

/** Each is a search of the project, which every later run repeats. */
const MOST_ANCESTORS_SOUGHT = 16;

/** The nearest first. */
function* heirsOf(engine: Engine, ancestor: Handle): Generator<Handle> {
  const family = new Set([ancestor]);
  let sought = 0;
  for (const cls of family) {
    if (++sought > MOST_ANCESTORS_SOUGHT) return;
    for (const module of filesMentioning(engine, [cls.name])) {
      const classes = classNamesIn(engine, module).flatMap((name) => handleIn(engine, module, name) ?? []);
      for (const each of classes) {
        if (family.has(each) || !isSubclass(engine, each, ancestor)) continue;
        family.add(each);
        yield each;
      }
    }
  }
}
