/** The classes of a file, each with all that its bases and it say under one name. */

import { isMangled } from '../binding/scope.js';
import { headerOf, metaclassOf } from '../infer/classes/header.js';
import type { Engine } from '../program/engine.js';
import { handleOfNode, moduleOf, nodeOf } from '../program/handles.js';
import type { DeclaredReferent, Referent } from '../program/referent.js';
import { nodeAt } from '../syntax/locate.js';
import type { ClassDef } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { type SourceFinder, sourcesBehind } from './docstrings.js';
import type { ProjectModule } from './reference-at.js';
import { referentsOf } from './referents/lookup.js';
import { referentOfHandle, referentsInClass } from './referents/referent.js';

export interface Lineage {
  readonly node: ClassDef;
  /** The class, and then its ancestors, both as stubs and as their sources have them. */
  readonly classes: readonly Handle[];
  readonly hasUnknownBase: boolean;
  readonly members: readonly DeclaredReferent[];
}

/** Only the bodies that hold a class are parsed. */
export function lineagesIn({ engine, module }: ProjectModule, finder: SourceFinder, member: string): Lineage[] {
  return [...module.text.matchAll(/\bclass\s+/g)].flatMap(({ 0: keyword, index }) => {
    const node = nodeAt(module.file, index + keyword.length).parent;
    if (node?.kind !== 'ClassDef' || node.name.start !== index + keyword.length) return [];
    const cls = handleOfNode(module, node);
    const { hasUnknownBase } = headerOf(engine, cls);
    const classes = classesBehind(engine, finder, cls);
    const holders = isMangled(member) ? classes.slice(0, 1) : classes;
    return {
      node,
      classes,
      hasUnknownBase,
      members: [
        ...holders.flatMap((each) => referentsInClass(engine, each, member)),
        ...setByMetaclass(engine, cls, member),
      ],
    };
  });
}

/** What a metaclass stores in one of its instances is an attribute of that class. */
function setByMetaclass(engine: Engine, cls: Handle, member: string): DeclaredReferent[] {
  const metaclass = metaclassOf(engine, cls);
  const makers = metaclass.kind === 'instance' ? headerOf(engine, metaclass.of).mro : [];
  return makers
    .flatMap(({ of }) => (of.module.isLibrary ? [] : referentsInClass(engine, of, member)))
    .filter(({ declaration }) => declaration.kind === 'variable');
}

/** A stub may leave out members and whole bases, which are there all the same when the program runs. */
function classesBehind(engine: Engine, finder: SourceFinder, start: Handle): Handle[] {
  const mroOf = (cls: Handle): Handle[] => headerOf(engine, cls).mro.map(({ of }) => of);
  const classes = new Set(mroOf(start));
  for (const cls of classes) {
    for (const hidden of cls.module.isLibrary ? [] : hiddenBehind(engine, finder, cls)) {
      if (hidden.kind !== 'declaration' || hidden.declaration.kind !== 'class') continue;
      for (const each of mroOf(handleOfNode(hidden.module, hidden.declaration.node))) classes.add(each);
    }
  }
  return [...classes];
}

/** The source of a stub's class, or the bases of a class that takes one from a module whose stub lacks it. */
function hiddenBehind(engine: Engine, finder: SourceFinder, cls: Handle): Referent[] {
  const module = moduleOf(cls);
  const inStub = module.isStub ? referentOfHandle(engine, cls) : undefined;
  if (inStub) return sourcesBehind(engine, finder, inStub);
  const node = headerOf(engine, cls).hasUnknownBase ? nodeOf(engine, cls) : undefined;
  return (node?.kind === 'ClassDef' ? node.args : []).flatMap(({ name, value }) => {
    const base = value.kind === 'Subscript' ? value.value : value;
    const last = base.kind === 'Attribute' ? base.member : base;
    return !name && (last.kind === 'Name' || last.kind === 'Identifier') ? referentsOf(engine, module, last) : [];
  });
}
