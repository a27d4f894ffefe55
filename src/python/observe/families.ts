/** The project's classes, as they are found from a base, a member or a name. */

import { headerOf, isSubclass } from '../infer/classes/header.js';
import { ownMemberOf } from '../infer/classes/members.js';
import type { Engine } from '../program/engine.js';
import { handleOfNode, moduleOf } from '../program/handles.js';
import { Limit } from '../program/limits.js';
import type { Module } from '../program/module.js';
import { enclosingClass } from '../syntax/enclosing.js';
import type { Node } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { mentionsOf, Spelling, wholeOf } from './mentions.js';
import { lineageOf } from './merge.js';
import { kept, keptFor } from './rounds.js';

/** Nearest first. A library's class has none: its instances are seldom the project's. */
export function descendantsOf(engine: Engine, cls: Handle): readonly Handle[] {
  if (cls.module.isLibrary) return [];
  return kept(engine, 'descendants', cls, () => {
    const found = new Set([cls]);
    for (const each of found) {
      for (const subclass of subclassesOf(engine, each)) if (found.size <= Limit.descendants) found.add(subclass);
    }
    return [...found].slice(1);
  });
}

/** The classes whose code may run with an instance of this one as `self`: its bases, its subclasses, and their bases. */
export function kinOf(engine: Engine, cls: Handle): ReadonlySet<Handle> {
  return kept(
    engine,
    'kin',
    cls,
    () => new Set([cls, ...descendantsOf(engine, cls)].flatMap((each) => lineageOf(engine, each))),
  );
}

/** The classes that declare a member themselves. */
export function ownersOf(engine: Engine, home: Module, name: string): readonly Handle[] {
  const mentions = mentionsOf(engine, home, name, Spelling.declared);
  const strings = mentionsOf(engine, home, name, Spelling.slot);
  return keptFor(engine, 'owners', mentions, strings, () => {
    const classes = [...mentions, ...strings.filter(({ node }) => isSlotName(node))].flatMap(({ module, node }) => {
      const holder = enclosingClass(node);
      return holder ? handleOfNode(module, holder) : [];
    });
    return [...new Set(classes)].filter((cls) => ownMemberOf(engine, cls, name));
  });
}

export function classesNamed(engine: Engine, home: Module, name: string): Handle[] {
  return mentionsOf(engine, home, name, Spelling.className).flatMap(({ module, node }) =>
    node.parent?.kind === 'ClassDef' ? handleOfNode(module, node.parent) : [],
  );
}

/** Those that derive from none of the others. */
export function eldestOf(engine: Engine, classes: readonly Handle[]): Handle[] {
  return classes.filter((cls) => !classes.some((other) => other !== cls && isSubclass(engine, cls, other)));
}

function subclassesOf(engine: Engine, cls: Handle): readonly Handle[] {
  return kept(engine, 'subclasses', cls, () =>
    mentionsOf(engine, moduleOf(cls), cls.name, Spelling.base).flatMap(({ module, node }) => {
      const base = wholeOf(node);
      const holder = (base.parent?.kind === 'Subscript' ? base.parent : base).parent?.parent;
      const subclass = holder?.kind === 'ClassDef' ? handleOfNode(module, holder) : undefined;
      return subclass && headerOf(engine, subclass).bases.some(({ of }) => of === cls) ? subclass : [];
    }),
  );
}

function isSlotName({ parent }: Node): boolean {
  const [target] = parent?.parent?.kind === 'Assign' ? parent.parent.targets : [];
  return target?.kind === 'Name' && target.name === '__slots__';
}
