/**
 * All that must keep one name: overrides, the members of sibling bases and of a union that one access reaches, and a
 * protocol's member with those that implement it. Every file is first surveyed, and the family chosen from the whole.
 */
import { codeOf } from '../../inspect/implementation.js';
import { implementsProtocol, isConstructor, parameterOf } from '../../inspect/inheritance.js';
import { type Lineage, lineagesIn } from '../../inspect/lineage.js';
import { hasMember } from '../../inspect/members.js';
import { keyOf } from '../../inspect/symbol-id.js';
import { type Engine, moduleAt } from '../../program/engine.js';
import { handleOfNode } from '../../program/handles.js';
import { smallestNodeCovering } from '../../syntax/locate.js';
import type { Handle } from '../../types/handle.js';
import { type Doubt, doubtAt } from '../change.js';
import { type Codebase, type File, inFile, inFiles, mentioning, type Plan } from '../plan.js';
import { riskOfInheriting } from './doubts.js';
import { claimOn, type Site, sitesIn } from './sites.js';
import type { Subject } from './subject.js';

export interface Family {
  readonly keys: ReadonlySet<string>;
  readonly sites: readonly Site[];
  /** The other places that spell the name. */
  readonly others: readonly Site[];
  /** The classes that have the member. */
  readonly heirs: readonly Heir[];
}

/** What one class has under the name, through all its bases. */
interface Heir {
  readonly keys: readonly string[];
  /** Each constructor has parameters of its own, until a site's claim ties them. */
  readonly isBound: boolean;
  readonly claims: readonly string[];
  readonly obstacle: string | undefined;
  readonly doubt: Doubt | undefined;
}

export function* familyOf(codebase: Codebase, subject: Subject, newName?: string): Plan<Family> {
  const elsewhere = subject.isLocal ? [] : mentioning(codebase, [subject.name]);
  const paths = [...new Set([...subject.paths, ...elsewhere])];
  const sites = yield* inFiles(paths, (file) =>
    file.module.isLibrary ? [] : sitesIn(file, codebase, subject, newName),
  );
  const withClasses = subject.member ? [...new Set([...subject.paths, ...mentioning(codebase, ['class'])])] : [];
  const heirs = yield* inFiles(withClasses, (file) =>
    lineagesIn(file, file.finder, subject.member!).flatMap((lineage) => heirOf(file, lineage, subject, newName) ?? []),
  );
  const twins = yield* inFile(subject.paths[0]!, ({ engine }) => twinsAmong(engine, sites));

  const claimed = new Set(sites.flatMap((site) => site.keys));
  const ties = heirs.flatMap(({ keys, claims, isBound }) => {
    const made = claims.filter((claim) => claimed.has(claim));
    return isBound || made.length > 0 ? [[...keys, ...made]] : [];
  });
  const keys = closureOf(subject.keys, [...sites.map((site) => site.keys), ...ties, ...twins]);
  const isTied = (each: Site | Heir): boolean => each.keys.some((key) => keys.has(key));
  return {
    keys,
    sites: sites.filter(isTied),
    others: sites.filter((site) => !isTied(site)),
    heirs: heirs.filter(isTied),
  };
}

function heirOf(file: File, lineage: Lineage, subject: Subject, newName: string | undefined): Heir | undefined {
  const { engine, module } = file;
  const { name, form, member } = subject;
  const { node, classes } = lineage;
  const members = form === 'member' ? lineage.members : lineage.members.flatMap((each) => parameterOf(each, name));
  const own = members.filter((each) => !each.module.isLibrary);
  if (own.length === 0) return undefined;
  const isBound = !isConstructor(member!);
  const foreign = isBound ? members.find((each) => codeOf(engine, each.module).isLibrary) : undefined;
  const isTaken = form === 'member' && newName !== undefined && classes.some((cls) => hasMember(engine, cls, newName));
  const risk =
    form === 'member' || (isBound && lineage.hasUnknownBase) ? riskOfInheriting(engine, lineage, newName) : undefined;
  return {
    keys: (isBound ? own : own.slice(0, 1)).map((each) => keyOf(engine, each)),
    isBound,
    claims: classes.map((cls) => claimOn(engine, cls, subject)),
    obstacle: foreign
      ? `"${name}" must keep the name that it has in a base class from ${foreign.module.name}`
      : isTaken
        ? `${node.name.name} already has a member "${newName}"`
        : undefined,
    doubt: risk === undefined ? undefined : doubtAt(module, node.name, risk),
  };
}

function closureOf(start: Iterable<string>, groups: readonly (readonly string[])[]): Set<string> {
  const groupsByKey = new Map<string, (readonly string[])[]>();
  for (const group of groups)
    for (const key of group) groupsByKey.get(key)?.push(group) ?? groupsByKey.set(key, [group]);
  const keys = new Set(start);
  for (const key of keys) for (const group of groupsByKey.get(key) ?? []) for (const other of group) keys.add(other);
  return keys;
}

/** The keys of each protocol's member, with those of a member that makes its class fit the protocol. */
function twinsAmong(engine: Engine, sites: readonly Site[]): string[][] {
  const members = sites.filter(({ member }) => member);
  return members
    .filter(({ member }) => member!.isOfProtocol)
    .flatMap((ofProtocol) =>
      members.filter((site) => fulfils(engine, site, ofProtocol)).map((site) => [...site.keys, ...ofProtocol.keys]),
    );
}

function fulfils(engine: Engine, site: Site, ofProtocol: Site): boolean {
  if (site === ofProtocol || site.member!.name !== ofProtocol.member!.name) return false;
  const [cls, protocol] = [classAt(engine, site), classAt(engine, ofProtocol)];
  return cls !== undefined && protocol !== undefined && implementsProtocol(engine, cls, protocol);
}

function classAt(engine: Engine, { path, member }: Site): Handle | undefined {
  const module = moduleAt(engine, path);
  const node = smallestNodeCovering(module.file, member!.classSpan.start, member!.classSpan.end);
  return node.kind === 'ClassDef' ? handleOfNode(module, node) : undefined;
}
