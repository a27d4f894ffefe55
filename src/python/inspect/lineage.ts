/** The classes of a file, each with all that its bases and it say under one name. */
import { isMangled } from '../binding/scope.js';
import { headerOf } from '../infer/classes/header.js';
import { handleOfNode } from '../program/handles.js';
import type { DeclaredReferent } from '../program/referent.js';
import { nodeAt } from '../syntax/locate.js';
import type { ClassDef } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import type { ProjectModule } from './reference-at.js';
import { referentsInClass } from './referents/referent.js';

export interface Lineage {
  readonly node: ClassDef;
  /** The class, and then its ancestors. */
  readonly classes: readonly Handle[];
  readonly hasUnknownBase: boolean;
  readonly members: readonly DeclaredReferent[];
}

/** Only the bodies that hold a class are parsed. */
export function lineagesIn({ engine, module }: ProjectModule, member: string): Lineage[] {
  return [...module.text.matchAll(/\bclass\s+/g)].flatMap(({ 0: keyword, index }) => {
    const node = nodeAt(module.file, index + keyword.length).parent;
    if (node?.kind !== 'ClassDef' || node.name.start !== index + keyword.length) return [];
    const { mro, hasUnknownBase } = headerOf(engine, handleOfNode(module, node));
    const classes = mro.map(({ of }) => of);
    const holders = isMangled(member) ? classes.slice(0, 1) : classes;
    return { node, classes, hasUnknownBase, members: holders.flatMap((cls) => referentsInClass(engine, cls, member)) };
  });
}
