/** What is related to a symbol or named like a text, as plain data, for the library, the shell and the agents' tools. */

import { callerOf } from '../inspect/calls/sites.js';
import type { CallGroupData, DefinitionData, ReferenceData } from '../inspect/data.js';
import { type Locate, withoutAbsent } from '../inspect/encoding.js';
import { overriddenBy } from '../inspect/inheritance.js';
import { kindOf } from '../inspect/kinds.js';
import { likelyReferentsOf } from '../inspect/observed.js';
import { madePartAt, referenceAt } from '../inspect/reference-at.js';
import { type Occurrence, referencesIn, targetOf } from '../inspect/references.js';
import { type Served, servedUsesIn } from '../inspect/served.js';
import { rankOf, type UnsureOccurrence, unsureOccurrencesIn } from '../inspect/sightings.js';
import { qualifiedNameOf } from '../inspect/symbol-id.js';
import { type NamedSymbol, qualifiedNameOfSymbol, referentsBehindNamed } from '../inspect/symbols.js';
import type { DeclaredReferent, Referent } from '../program/referent.js';
import type { Span } from '../syntax/tree.js';
import { describeDefinition, mainReferentsAmong } from './definition-data.js';
import type { File } from './file.js';
import {
  type Calls,
  calleeOf,
  descendantsIn,
  incomingCallsIn,
  mainDefinitionsAmong,
  memberTargetOf,
  outgoingCallsOf,
  overridesIn,
} from './hierarchy.js';
import { matchQuality, Quality } from './matching.js';
import { symbolsMatching } from './outline.js';

/** It is given each file in turn. It keeps nothing of the engine, so they may be of several projects. */
export interface Search<Item> {
  inFile(file: File): Item[];
  /** Puts what all the files gave in its final order. */
  finish?(items: Item[]): Item[];
}

export interface Subject {
  /** Any file of the project in which it was found. */
  readonly file: File;
  /** Its last part is what its uses spell. */
  readonly qualifiedName: string;
  readonly referents: readonly Referent[];
}

/** The question makes no sense for its subject. */
export class UnfitSubject extends Error {
  constructor({ qualifiedName }: Subject, wanted: string) {
    super(`${qualifiedName} is not ${wanted}`);
  }
}

export function subjectNamed({ engine, finder }: Omit<File, 'module'>, symbol: NamedSymbol): Subject {
  return {
    file: { engine, finder, module: symbol.module },
    qualifiedName: qualifiedNameOfSymbol(symbol),
    referents: referentsBehindNamed(engine, symbol),
  };
}

/** What is named at the start of a span. An empty one at the start of a file is the place of its module. */
export function subjectAt(file: File, { start, end }: Span): Subject | undefined {
  const { engine, module } = file;
  if (end === 0) return { file, qualifiedName: module.name, referents: [{ kind: 'module', module }] };
  const node = referenceAt(file, start);
  const referents = madePartAt(file, start)?.referents ?? (node ? likelyReferentsOf(engine, module, node) : []);
  return referents[0] && { file, qualifiedName: qualifiedNameOf(referents[0]), referents };
}

// Uses

/** Those of what it overrides, and of what overrides it, count too. The sure ones come first. */
export function referencesTo<Place>(subject: Subject, locate: Locate<Place>): Search<ReferenceData<Place>> {
  const target = targetOf(subject.file.engine, lastPartOf(subject.qualifiedName), subject.referents);
  const mayBeAttribute = target.paths.length > 0 && !target.isLocal;
  return usesOf(target.name, locate, (file) => ({
    sure: referencesIn(file, target),
    unsure: mayBeAttribute ? unsureOccurrencesIn(file, target) : [],
  }));
}

export function referencesToServed<Place>(served: Served, locate: Locate<Place>): Search<ReferenceData<Place>> {
  return usesOf(served.name, locate, (file) => servedUsesIn(file, served));
}

function usesOf<Place>(
  name: string,
  locate: Locate<Place>,
  find: (file: File) => { sure: Occurrence[]; unsure: UnsureOccurrence[] },
): Search<ReferenceData<Place>> {
  const orderOf = ({ isDoubtful, observed }: ReferenceData<Place>): number => (isDoubtful ? rankOf(observed) : -1);
  return {
    inFile(file) {
      const { module } = file;
      if (!module.text.includes(name)) return [];
      const describe = ({ node, span, role }: Occurrence): ReferenceData<Place> => ({
        location: locate(module, span),
        role,
        holder: qualifiedNameOf(callerOf(module, node)),
      });
      const { sure, unsure } = find(file);
      return [
        ...sure.map(describe),
        ...unsure.map((use) => withoutAbsent({ ...describe(use), isDoubtful: true as const, observed: use.observed })),
      ];
    },
    finish: (uses) => uses.sort((a, b) => orderOf(a) - orderOf(b)),
  };
}

// Inheritance

/** At any depth. */
export function subclassesOf<Place>(subject: Subject, locate: Locate<Place>): Search<DefinitionData<Place>> {
  if (!isClass(subject)) throw new UnfitSubject(subject, 'a class');
  const target = targetOf(subject.file.engine, lastPartOf(subject.qualifiedName), subject.referents);
  return { inFile: (file) => descendantsIn(file, target).map((each) => describeDefinition(file.engine, each, locate)) };
}

export function overridesOf<Place>(subject: Subject, locate: Locate<Place>): Search<DefinitionData<Place>> {
  const target = memberTargetOf(subject.file.engine, subject.referents);
  if (!target) throw new UnfitSubject(subject, 'a member of a class');
  return {
    inFile(file) {
      const items = file.module.text.includes(target.name) ? overridesIn(file, target) : [];
      return describeAll(
        file,
        items.map(({ referent }) => referent),
        locate,
      );
    },
  };
}

/** The nearest first. */
export function overriddenOf<Place>(subject: Subject, locate: Locate<Place>): DefinitionData<Place>[] {
  const { file, referents } = subject;
  if (!memberTargetOf(file.engine, referents)) throw new UnfitSubject(subject, 'a member of a class');
  return describeAll(
    file,
    referents.flatMap((referent) => overriddenBy(file.engine, referent)),
    locate,
  );
}

export function isClass({ file, referents }: Subject): boolean {
  return referents.some((referent) => /^(?:class|enum)$/.test(kindOf(file.engine, referent)));
}

// Calls

/** Using a decorator and reading a property are calls too. Those that only their spelling speaks for are left out. */
export function callersOf<Place>(subject: Subject, locate: Locate<Place>): Search<CallGroupData<Place>> {
  const definition = subject.referents.find(isDefinition);
  if (!definition) throw new UnfitSubject(subject, 'a function or a class');
  const callee = calleeOf(subject.file.engine, definition);
  return { inFile: (file) => incomingCallsIn(file, callee).map((calls) => describeCallGroup(file, calls, locate)) };
}

export function calleesOf<Place>(subject: Subject, locate: Locate<Place>): CallGroupData<Place>[] {
  const { file, referents } = subject;
  const caller = referents.find(({ kind }) => kind === 'module') ?? mainDefinitionsAmong(file, referents)[0];
  if (!caller) throw new UnfitSubject(subject, 'a function, a class or a module');
  const home = { ...file, module: caller.module };
  const groups = outgoingCallsOf(file, caller, (called) => mainReferentsAmong(file, called.filter(isDefinition)));
  return groups.map((calls) => describeCallGroup(home, calls, locate));
}

function describeCallGroup<Place>(
  { engine, module }: File,
  { item: { referent }, spans, isObserved }: Calls,
  locate: Locate<Place>,
): CallGroupData<Place> {
  return {
    definition: describeDefinition(engine, { referent, isObserved }, locate),
    locations: spans.map((span) => locate(module, span)),
  };
}

function isDefinition(referent: Referent): referent is DeclaredReferent {
  return referent.kind === 'declaration' && /^(?:class|function)$/.test(referent.declaration.kind);
}

// Names

/**
 * Modules, and what they and their classes define, by a part of the name in any case. Before a dot come parts of what
 * holds it, as in `store.sav`. Names that only have the letters in order are given if there is nothing better.
 */
export function definitionsLike<Place>(text: string, locate: Locate<Place>): Search<DefinitionData<Place>> {
  const holders = text.toLowerCase().split('.').slice(0, -1);
  const wanted = lastPartOf(text);
  const qualityOf = (name: string): number | undefined => matchQuality(wanted, lastPartOf(name));
  const isInHolders = (referent: Referent): boolean => {
    const name = qualifiedNameOf(referent).toLowerCase();
    return holders.every((part) => name.slice(0, name.lastIndexOf('.') + 1).includes(part));
  };
  return {
    inFile(file) {
      const { engine, module } = file;
      const own: Referent[] = qualityOf(module.name) === undefined ? [] : [{ kind: 'module', module }];
      return [...own, ...symbolsMatching(file, wanted).map(({ referent }) => referent)]
        .filter(isInHolders)
        .map((referent) => describeDefinition(engine, { referent }, locate));
    },
    finish(found) {
      const whole = found.filter(({ name }) => qualityOf(name) !== Quality.Scattered);
      return (whole.length > 0 ? whole : found).sort(
        (a, b) => qualityOf(a.name)! - qualityOf(b.name)! || lastPartOf(a.name).length - lastPartOf(b.name).length,
      );
    },
  };
}

function describeAll<Place>(
  file: File,
  referents: readonly Referent[],
  locate: Locate<Place>,
): DefinitionData<Place>[] {
  return mainReferentsAmong(file, referents).map((referent) => describeDefinition(file.engine, { referent }, locate));
}

function lastPartOf(dottedName: string): string {
  return dottedName.slice(dottedName.lastIndexOf('.') + 1);
}
