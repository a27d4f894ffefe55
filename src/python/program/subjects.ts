/** The kinds of thing that a query can be about. */
import type { FlowPoint, FlowValue, Place } from '../binding/flow.js';
import type { Declaration, NameSymbol, Scope } from '../binding/scope.js';
import type { Node } from '../syntax/tree.js';
import { labelOf } from '../types/digest.js';
import type { Handle } from '../types/handle.js';

export interface Subject {
  /** Dense within the frame's module, among the subjects of one query. It may depend on the order of asking. */
  readonly id: number;
}

export interface SubjectKind<S> {
  /** An offset in the file. A cycle is solved from its earliest query, whichever was asked first. */
  position(subject: S): number;
  /** Orders two subjects at one position, by nothing that depends on history. */
  compare(a: S, b: S): number;
}

/** One statement's nodes are numbered in one go, and so are one body's points. */
const byId = (a: Subject, b: Subject): number => a.id - b.id;

export const NODES: SubjectKind<Node> = { position: (node) => node.start, compare: byId };

export const DECLARATIONS: SubjectKind<Declaration> = { position: ({ node }) => node.start, compare: byId };

export const SYMBOLS: SubjectKind<NameSymbol> = {
  position: ({ declarations }) => declarations[0]!.node.start,
  compare: (a, b) => compareText(a.name, b.name),
};

export const EXPORTS: SubjectKind<Scope> = { position: () => 0, compare: byId };

export const POINTS: SubjectKind<FlowPoint> = { position: (point) => point.offset, compare: byId };

export const VALUES: SubjectKind<FlowValue> = {
  position: (value) => value.offset,
  compare: (a, b) => byId(a.point, b.point) || compareText(pathOf(a.place), pathOf(b.place)),
};

/** What the header of a class, an alias or a type variable says. */
export const HANDLES: SubjectKind<Handle> = {
  position: () => 0,
  compare: (a, b) => compareText(labelOf(a), labelOf(b)),
};

/** What follows from the members of a class taken together. */
export const CLASS_CONTENTS: SubjectKind<Handle> = { ...HANDLES, position: () => 1 };

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function pathOf(place: Place): string {
  if (!place.parent) return place.name;
  const [accessor] = [...place.parent.children!].find(([, child]) => child === place)!;
  return `${pathOf(place.parent)} ${accessor}`;
}
