/**
 * Summaries: the little that outsiders learn from code inside bodies, such as what a function returns. Each is a unit
 * between the body and those outsiders, who survive an edit to the body if it still has the same digest.
 */

import { bodyPieceOf, type Piece, pieceAt } from '../binding/pieces.js';
import type { NameSymbol } from '../binding/scope.js';
import { type Digest, digestOf } from '../syntax/digest.js';
import type { ClassDef, FunctionDef } from '../syntax/tree.js';
import { ABSENT } from './digests.js';
import type { Engine } from './engine.js';
import type { FileUnits, Unit } from './graph.js';
import type { Module } from './module.js';
import { unlessItFails } from './query.js';
import { kindAndKeyOf } from './units.js';

/** How the things that a kind of summary is about are named in a file, and found again in another text of it. */
export interface Topic<S> {
  /** Undefined for what lies in a body: it has no summary, and who asks about it reads that body. */
  keyOf(module: Module, subject: S): string | undefined;
  find(module: Module, key: string): S | undefined;
  /** Reads the code that the summary is made from. */
  readSource(module: Module, subject: S): void;
}

export interface Summary<S, V> {
  /** The kind of its units. */
  readonly name: string;
  readonly about: Topic<S>;
  compute(engine: Engine, module: Module, subject: S): V;
  /** All that a reader may learn from the value. It may name no offset and no id. */
  describe(value: V): string | number;
}

const summaries = new Map<string, Summary<unknown, unknown>>();

/** A summary must be known by name, since a later process has only that to go by. */
export function defineSummary<S, V>(summary: Summary<S, V>): Summary<S, V> {
  summaries.set(summary.name, summary as Summary<unknown, unknown>);
  return summary;
}

/** The units that must hear of an attribute that a method stores. No edge tells, if it has only now begun to. */
export interface Store {
  /** It is taken from the text, which may only look like a store, as in `if self.ready:`. */
  readonly attribute: string;
  readonly summaries: readonly Unit[];
  /** Whoever found no such attribute has read this. */
  readonly name: Unit | undefined;
  readonly wasPresent: boolean;
}

export function storesBy(file: FileUnits, { node, section: { header, label } }: Piece): Store[] {
  const unitsAbout = (topic: Topic<unknown>, key: string): Unit[] =>
    [...summaries.values()].flatMap(({ name, about }) => (about === topic && file.find(`${name}:${key}`)) || []);
  return (header ? (node as FunctionDef).body.notes.storedAttributes : []).map((name) => {
    const own = unitsAbout(ATTRIBUTE, `${label} ${name}`);
    return {
      attribute: name,
      summaries: [...own, ...unitsAbout(STORES, label)],
      name: file.find(`name:${label} ${name}`),
      wasPresent: own.some(({ digest }) => digest !== undefined && digest !== ABSENT),
    };
  });
}

export function learn<S, V>(engine: Engine, summary: Summary<S, V>, module: Module, subject: S): V {
  if (module.isLibrary) return summary.compute(engine, module, subject);
  const compute = (): V => {
    summary.about.readSource(module, subject);
    return summary.compute(engine, module, subject);
  };
  const key = summary.about.keyOf(module, subject);
  if (key === undefined) return compute();

  const { graph, runner } = engine;
  const unit = module.units.derived(summary.name, key);
  const { provisionalReads } = runner;
  graph.read(unit);
  const value = graph.reading(unit, compute);
  // The other members of a cycle see more than its last value.
  if (runner.provisionalReads !== provisionalReads) unit.digest = IN_A_CYCLE;
  else if (unit.digest === undefined) graph.undigestedUnits.add(unit);
  return value;
}

/** In place of a digest. It is equal to none. */
const IN_A_CYCLE: Digest = -1;

/** Whether a unit is a summary whose readers may be spared if it is found to be the same. */
export function canBeConfirmed(unit: Unit): boolean {
  return unit.digest !== undefined && unit.digest !== IN_A_CYCLE && summaries.has(kindAndKeyOf(unit)[0]);
}

/** For a unit that is outdated: if it is a summary, what it said no longer counts. */
export function retract(unit: Unit): void {
  const isStillInCycle = unit.digest === IN_A_CYCLE && unit.lastReader !== undefined;
  if (unit.digest !== undefined && !isStillInCycle && summaries.has(kindAndKeyOf(unit)[0])) unit.digest = undefined;
}

/** Gives a summary the digest of what it says now, and returns whether that is what it said before. */
export function confirm(engine: Engine, module: Module, unit: Unit): boolean {
  const [name, key] = kindAndKeyOf(unit);
  const summary = summaries.get(name)!;
  const subject = summary.about.find(module, key);
  const { graph, runner } = engine;
  const describe = (): Digest => {
    runner.marks = 0;
    const value = learn(engine, summary, module, subject);
    return digestOf(`${summary.describe(value)} ${runner.marks}`);
  };
  const digest = subject === undefined ? ABSENT : unlessItFails(engine, () => graph.reading(unit, describe));
  if (unit.digest === IN_A_CYCLE) return false;
  const isSame = digest !== undefined && unit.digest === digest;
  unit.digest = digest;
  return isSame;
}

export const FUNCTION: Topic<FunctionDef> = {
  keyOf({ pieces }, node) {
    const piece = bodyPieceOf(pieces, node);
    return piece.node === node ? piece.label : undefined;
  },
  find: ({ pieceIndex }, label) => pieceIndex.bodies.get(label)?.node as FunctionDef | undefined,
  readSource: ({ units }, node) => units.readBody(node),
};

/** What the methods of a class store through `self`, under whatever name. */
export const STORES: Topic<ClassDef> = {
  keyOf({ pieces }, node) {
    const piece = pieceAt(pieces, node.start)!;
    return piece.node === node ? piece.label : undefined;
  },
  find: ({ pieceIndex }, label) => pieceIndex.sections.get(label)?.node as ClassDef | undefined,
  readSource({ bound, units }, node) {
    for (const method of bound.storingMethods(node)) units.readBody(method);
  },
};

/** One attribute that they store. */
export const ATTRIBUTE: Topic<NameSymbol> = {
  keyOf(module, { scope, name }) {
    const label = STORES.keyOf(module, scope.node as ClassDef);
    return label && `${label} ${name}`;
  },
  find(module, key) {
    const [label, name] = key.split(' ');
    const node = STORES.find(module, label!);
    return node && module.bound.storedAttribute(node, name!);
  },
  readSource({ units }, { declarations }) {
    for (const { scope } of declarations) units.readBody(scope.node as FunctionDef);
  },
};

export const FILE: Topic<Module> = {
  keyOf: () => '',
  find: (module) => module,
  readSource: ({ units }) => units.readText(),
};
