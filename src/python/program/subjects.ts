/** The kinds of thing that a query can be about. */

import type { FlowPoint, FlowValue, Place } from '../binding/flow.js';
import { offsetOf } from '../binding/flow.js';
import type { Declaration, NameSymbol, Scope } from '../binding/scope.js';
import { isSectionScope } from '../binding/scope.js';
import type { FunctionDef, Node } from '../syntax/tree.js';
import { labelOf } from '../types/digest.js';
import type { Handle } from '../types/handle.js';
import type { Unit } from './graph.js';
import type { Module } from './module.js';

export interface Subject {
  /** Dense within the frame's module, among the subjects of one query. It may depend on the order of asking. */
  readonly id: number;
}

export interface SubjectKind<S> {
  /** An offset in the file. A cycle is solved from its earliest query, whichever was asked first. */
  position(subject: S): number;
  /** Orders two subjects at one position, by nothing that depends on history. */
  compare(a: S, b: S): number;
  /** The unit that holds the memos of a query about it, in a module of the project. */
  unitOf(module: Module, subject: S, query: string): Unit;
}

/** One statement's nodes are numbered in one go, and so are one body's points. */
const byId = (a: Subject, b: Subject): number => a.id - b.id;

export const NODES: SubjectKind<Node> = {
  position: (node) => node.start,
  compare: byId,
  unitOf: ({ units }, node) => units.at(node.start),
};

/** What a function's code does, as opposed to what its header says. */
export const BODIES: SubjectKind<FunctionDef> = { ...NODES, unitOf: ({ units }, node) => units.ofBody(node) };

export const DECLARATIONS: SubjectKind<Declaration> = {
  position: ({ node }) => node.start,
  compare: byId,
  unitOf: ({ units }, { kind, scope, name, node }) =>
    kind === 'import' ? units.ofName(scope, name) : units.at(node.start),
};

export const SYMBOLS: SubjectKind<NameSymbol> = {
  position: ({ declarations }) => declarations[0]!.node.start,
  compare: (a, b) => compareText(a.name, b.name),
  unitOf({ units }, { scope, name, declarations }) {
    const isStored = declarations[0]!.node.kind === 'Attribute' && isSectionScope(scope);
    return isStored ? units.derived('stored', `${units.sectionOf(scope).label} ${name}`) : units.ofName(scope, name);
  },
};

export const EXPORTS: SubjectKind<Scope> = {
  position: () => 0,
  compare: byId,
  unitOf: ({ units }) => units.part('exports'),
};

export const POINTS: SubjectKind<FlowPoint> = {
  position: offsetOf,
  compare: byId,
  unitOf: ({ units }, point) => units.ofFlowAt(point),
};

export const VALUES: SubjectKind<FlowValue> = {
  position: ({ point }) => offsetOf(point),
  compare: (a, b) => byId(a.point, b.point) || compareText(pathOf(a.place), pathOf(b.place)),
  unitOf: ({ units }, { place }) => units.ofName(place.scope, place.name),
};

/** What the header of a class, an alias or a type variable says. */
export const HANDLES: SubjectKind<Handle> = {
  position: () => 0,
  compare: (a, b) => compareText(labelOf(a), labelOf(b)),
  unitOf: ({ units }, handle) => units.derived('header', labelOf(handle)),
};

/** What follows from the members of a class taken together. Those who need only its header do not rest on that. */
export const CLASS_CONTENTS: SubjectKind<Handle> = {
  ...HANDLES,
  position: () => 1,
  unitOf: ({ units }, cls, query) => units.derived(query, labelOf(cls)),
};

/** What follows from the whole project. It is asked of the module that stands for that. */
export const THE_PROJECT: SubjectKind<Subject> = {
  position: () => 0,
  compare: byId,
  unitOf: ({ units }, _, query) => units.derived(query, ''),
};

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function pathOf(place: Place): string {
  if (!place.parent) return place.name;
  const [accessor] = [...place.parent.children!].find(([, child]) => child === place)!;
  return `${pathOf(place.parent)} ${accessor}`;
}
