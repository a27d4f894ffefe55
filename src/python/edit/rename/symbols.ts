/**
 * Renaming a symbol. All that must keep the same name is renamed with it: overrides, the members of a union that one
 * access reaches, and a protocol's member with those that implement it. So every file is first surveyed for the
 * name, and the places to edit are chosen from the whole survey.
 */

import type { Scope } from '../../binding/scope.js';
import { classTraitsOf } from '../../inspect/classes.js';
import { implementsProtocol, overriddenBy } from '../../inspect/inheritance.js';
import { hasMember } from '../../inspect/members.js';
import { nameOf, referenceAt, spanOfName } from '../../inspect/reference-at.js';
import { namesakesIn, type Occurrence, type Target, targetOf } from '../../inspect/references.js';
import { referentsOf } from '../../inspect/referents/lookup.js';
import { ownerOf } from '../../inspect/referents/referent.js';
import { keyOf } from '../../inspect/symbol-id.js';
import { type Engine, moduleAt } from '../../program/engine.js';
import { handleOfNode, nodeOf } from '../../program/handles.js';
import { declared, type Referent } from '../../program/referent.js';
import { isWithin } from '../../syntax/enclosing.js';
import { smallestNodeCovering } from '../../syntax/locate.js';
import { isIdentifier, KEYWORDS } from '../../syntax/scanning/tokens.js';
import type { Span } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import type { File } from '../plan.js';

export type Renaming =
  | { readonly kind: 'symbol'; readonly span: Span; readonly target: Target }
  /** `path` is the module's file, or a package's folder. */
  | { readonly kind: 'module'; readonly span: Span; readonly path: string }
  | { readonly kind: 'refused'; readonly reason: string };

/** One place that spells the old name. */
export interface Site {
  readonly path: string;
  readonly span: Span;
  /** The symbols that it ties together. */
  readonly keys: readonly string[];
  /** Why the renaming must not reach it. */
  readonly obstacle: string | undefined;
  /** Where it declares a member, or a method's parameter. */
  readonly member: MemberPlace | undefined;
}

interface MemberPlace {
  readonly classSpan: Span;
  readonly name: string;
  readonly isOfProtocol: boolean;
}

export function renamingAt(file: File, offset: number): Renaming | undefined {
  const { engine, module } = file;
  const node = referenceAt(file, offset);
  const referents = node ? referentsOf(engine, module, node, 'alias') : [];
  if (!node || (node.kind === 'String' && referents.length === 0)) return undefined;
  const name = nameOf(node);
  const [first] = referents;
  const reason = first ? refusalOf(engine, name, referents) : `The declaration of "${name}" is unknown`;
  if (reason) return { kind: 'refused', reason };
  const span = spanOfName(module.file, node);
  if (first?.kind === 'module')
    return { kind: 'module', span, path: first.module.path.replace(/\/__init__\.pyi?$/, '') };
  return { kind: 'symbol', span, target: targetOf(engine, name, referents) };
}

export function faultInName(name: string): string | undefined {
  if (KEYWORDS.has(name)) return `"${name}" is a keyword`;
  return isIdentifier(name) ? undefined : `"${name}" is not a valid name in Python`;
}

export function surveyFile(file: File, name: string, newName: string): Site[] {
  const { engine, module } = file;
  return namesakesIn(file, name).map((occurrence): Site => {
    const { span, referents, role } = occurrence;
    const family = [...referents, ...referents.flatMap((referent) => overriddenBy(engine, referent))];
    const isDeclaration = role === 'declaration';
    // A use that may also mean a library's member is still a use of ours.
    const refusal = isDeclaration ? refusalOf(engine, name, referents) : undefined;
    return {
      path: module.path,
      span,
      keys: family.filter((referent) => !referent.module.isLibrary).map((referent) => keyOf(engine, referent)),
      obstacle: refusal ?? clashOf(file, occurrence, newName),
      member: isDeclaration ? memberPlaceOf(file, occurrence) : undefined,
    };
  });
}

/** The sites that the target is tied to, directly or through others. */
export function sitesToRename(engine: Engine, target: Target, sites: readonly Site[]): Site[] {
  const keys = new Set(target.keys);
  const chosen = new Set<Site>();
  const members = sites.filter(({ member }) => member);
  for (let before = -1; before < chosen.size; ) {
    before = chosen.size;
    for (const site of sites) {
      if (chosen.has(site) || !site.keys.some((key) => keys.has(key))) continue;
      chosen.add(site);
      const isTwin = (other: Site): boolean => fulfils(engine, site, other) || fulfils(engine, other, site);
      const twins = site.member ? members.filter(isTwin) : [];
      for (const key of [site, ...twins].flatMap((each) => each.keys)) keys.add(key);
    }
  }
  return sites.filter((site) => chosen.has(site));
}

function refusalOf(engine: Engine, name: string, referents: readonly Referent[]): string | undefined {
  const foreign = referents.find(({ module }) => module.isLibrary);
  if (foreign) return `"${name}" belongs to the library module ${foreign.module.name}`;
  const overridden = referents.flatMap((each) => overriddenBy(engine, each)).find(({ module }) => module.isLibrary);
  if (overridden) return `"${name}" must keep the name that it has in a base class from ${overridden.module.name}`;
  if (/^__\w+__$/.test(name)) return `"${name}" is a special name, which is looked up by its spelling`;
  const isUnresolved = (referent: Referent): boolean =>
    referent.kind === 'declaration' && referent.declaration.kind === 'import' && !referent.declaration.node.asName;
  return referents.some(isUnresolved) ? `"${name}" is imported from a module that could not be read` : undefined;
}

/** Why the new name would mean something else at this place. */
function clashOf(file: File, { node, referents, role }: Occurrence, newName: string): string | undefined {
  const { engine, module } = file;
  const first = referents[0];
  const owner = role === 'declaration' && first?.kind === 'declaration' ? ownerOf(first) : undefined;
  if (owner) return hasMember(engine, owner, newName) ? `${owner.name} already has a member "${newName}"` : undefined;
  const isBound = role === 'declaration' || (node.parent?.kind === 'ImportAlias' && !node.parent.asName);
  if (node.kind === 'String' || (node.kind === 'Identifier' && !isBound)) return undefined;
  const { bound } = module;
  const scope = (node.kind === 'Identifier' && bound.declarationAt(node.parent!)?.scope) || bound.scopeAround(node);
  const [old, taken] = [bound.lookUp(scope, node.name), bound.lookUp(scope, newName)];
  if (!old || (!taken && !isBound)) return undefined;
  // Hiding a builtin, or a name of an outer scope, matters only if the inner scope uses it.
  const isClash =
    taken && !isAround(taken.scope, old.scope) ? true : isBound && usesOuterName(file, old.scope, newName);
  return isClash ? `"${newName}" is already in use in ${module.name}` : undefined;
}

function isAround(outer: Scope, { parent }: Scope): boolean {
  return parent !== undefined && (parent === outer || isAround(outer, parent));
}

function usesOuterName(file: File, scope: Scope, name: string): boolean {
  const { bound } = file.module;
  const outer = bound.lookUp(scope, name);
  return namesakesIn(file, name).some(
    ({ node, referents }) =>
      node.kind === 'Name' &&
      referents.length > 0 &&
      isWithin(node, scope.node) &&
      bound.lookUp(bound.scopeAround(node), name) === outer,
  );
}

function memberPlaceOf({ engine, module }: File, { node }: Occurrence): MemberPlace | undefined {
  const holder = node.kind === 'Name' ? node : node.parent!;
  const declaration = module.bound.declarationAt(holder.kind === 'Parameter' ? holder.parent! : holder);
  const owner = declaration && ownerOf(declared(module, declaration));
  const cls = owner && nodeOf(engine, owner);
  if (!owner || !cls) return undefined;
  return {
    classSpan: { start: cls.start, end: cls.end },
    name: declaration.name,
    isOfProtocol: classTraitsOf(engine, owner).isProtocol,
  };
}

/** Whether one member is what makes its class fit the protocol that declares the other. */
function fulfils(engine: Engine, site: Site, ofProtocol: Site): boolean {
  if (site === ofProtocol || !ofProtocol.member!.isOfProtocol || site.member!.name !== ofProtocol.member!.name)
    return false;
  const [cls, protocol] = [classAt(engine, site), classAt(engine, ofProtocol)];
  return cls !== undefined && protocol !== undefined && implementsProtocol(engine, cls, protocol);
}

function classAt(engine: Engine, { path, member }: Site): Handle | undefined {
  const module = moduleAt(engine, path);
  const node = smallestNodeCovering(module.file, member!.classSpan.start, member!.classSpan.end);
  return node.kind === 'ClassDef' ? handleOfNode(module, node) : undefined;
}
