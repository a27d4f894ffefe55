/** The places in one file that spell the old name, each with the symbols that it ties together. */

import { isMangled } from '../../binding/scope.js';
import { computedTypeOf } from '../../infer/answers.js';
import { lookUpOutside } from '../../infer/names/lookup.js';
import { classTraitsOf } from '../../inspect/classes.js';
import { sourcesBehind } from '../../inspect/docstrings.js';
import { overriddenBy } from '../../inspect/inheritance.js';
import { alternativesOf, holderOfMembers } from '../../inspect/members.js';
import { holderOfKeyword, receiverOf } from '../../inspect/reference-at.js';
import { namesakesIn, type Occurrence } from '../../inspect/references.js';
import { ownerOf } from '../../inspect/referents/referent.js';
import { idOfMember, keyOf } from '../../inspect/symbol-id.js';
import type { Engine } from '../../program/engine.js';
import { nodeOf } from '../../program/handles.js';
import { declared, type Referent } from '../../program/referent.js';
import { enclosingClass, enclosingFunction } from '../../syntax/enclosing.js';
import type { Node, Span } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import type { Codebase, File } from '../plan.js';
import { clashAt } from './clashes.js';
import { riskAt, type Suspicion, suspicionAt } from './doubts.js';
import { objectionTo, type Subject } from './subject.js';

export interface Site {
  readonly path: string;
  readonly span: Span;
  readonly role: Occurrence['role'];
  /** Two sites that share one must keep the same name. */
  readonly keys: readonly string[];
  /** Why the renaming must not reach it. */
  readonly obstacle: string | undefined;
  /** What may break if it is renamed. */
  readonly risk: string | undefined;
  /** Why it may mean the symbol even if nothing ties it. */
  readonly suspicion: Suspicion | undefined;
  /** Where it declares a member, or a method's parameter. */
  readonly member: MemberPlace | undefined;
  /** The class whose name Python would put before a private name here. */
  readonly mangler: string | undefined;
}

export interface MemberPlace {
  readonly classSpan: Span;
  readonly name: string;
  readonly isOfProtocol: boolean;
}

/** Without a new name, no clash is looked for. */
export function sitesIn(file: File, codebase: Codebase, subject: Subject, newName?: string): Site[] {
  const { engine, module } = file;
  const home = codebase.realPathOf(module.path);
  return namesakesIn(file, subject.name).map((occurrence): Site => {
    const { node, span, referents, role } = occurrence;
    const meant = role === 'declaration' ? [...referents, ...describedBy(file, referents)] : referents;
    const family = [...meant, ...meant.flatMap((referent) => overriddenBy(engine, referent))];
    const isUseOfMember = role !== 'declaration' && receiverOf(node) !== undefined;
    const isKeyword = node.parent?.kind === 'Argument' && node.kind === 'Identifier';
    return {
      path: module.path,
      span,
      role,
      keys: [
        // A file that has two names is two modules, and one text.
        `${home}@${span.start}`,
        ...family.filter((referent) => !referent.module.isLibrary).map((referent) => keyOf(engine, referent)),
        ...bindingKeysOf(file, occurrence),
        ...claimsOf(file, subject, occurrence),
      ],
      obstacle:
        (isUseOfMember || isKeyword
          ? undefined
          : (obstacleAt(engine, subject, meant) ?? hiddenMeaningAt(file, occurrence))) ??
        (newName === undefined ? undefined : clashAt(file, occurrence, subject.name, newName)),
      risk: riskAt(file, subject, occurrence),
      suspicion: suspicionAt(file, subject, occurrence),
      member: role === 'declaration' ? memberPlaceOf(file, occurrence) : undefined,
      mangler: enclosingClass(node)?.name.name,
    };
  });
}

/** A stub may declare what its source imports or inherits. */
function describedBy({ engine, finder }: File, referents: readonly Referent[]): Referent[] {
  return referents.flatMap((each) =>
    each.module.isStub && each.kind === 'declaration'
      ? sourcesBehind(engine, finder, each).filter(
          (source) => source.kind === 'declaration' && source.declaration.name === each.declaration.name,
        )
      : [],
  );
}

/** What a site asks of a class and all its subclasses, when it uses what the class itself may lack. */
export function claimOn(engine: Engine, cls: Handle, { member, name }: Subject): string {
  return `${idOfMember(engine, cls, member!).key}?${name}`;
}

/** A mixin reads `self.size`, which its subclasses give. `cls(size=1)` calls the constructor of any of them. */
function claimsOf({ engine, module }: File, subject: Subject, { node, referents }: Occurrence): string[] {
  if (!subject.member || isMangled(subject.member)) return [];
  const call = holderOfKeyword(node);
  const isConstruction = subject.member === '__init__' && call?.kind === 'Call';
  const holder = isConstruction ? call.callee : subject.form === 'member' && receiverOf(node);
  const type = holder && computedTypeOf(engine, module, holder);
  return (type ? alternativesOf(engine, type) : []).flatMap((each) => {
    const cls = holderOfMembers(engine, each)?.of;
    const isOpen = isConstruction ? each.kind === 'class' && each.detail === 'orSubclass' : referents.length === 0;
    return cls && isOpen && !cls.module.isLibrary ? claimOn(engine, cls, subject) : [];
  });
}

/** `try: from fast import f` and `except ImportError: from slow import f` bind one variable. */
function bindingKeysOf({ module: { bound, path } }: File, { node }: Occurrence): string[] {
  const scope = bindingScopeOf(node);
  const symbol = scope && node.kind !== 'String' ? bound.lookUp(bound.scopeAround(scope), node.name) : undefined;
  return symbol && symbol.scope.kind !== 'class' ? [`${path}:${symbol.scope.id}=`] : [];
}

function bindingScopeOf(node: Node): Node | undefined {
  const { parent } = node;
  if (parent?.kind === 'ImportAlias') return node === (parent.asName ?? parent.parts[0]) ? parent : undefined;
  if (parent?.kind === 'FunctionDef' || parent?.kind === 'ClassDef') return parent.name === node ? parent : node;
  return node.kind === 'Name' ? node : undefined;
}

function obstacleAt(engine: Engine, { name }: Subject, referents: readonly Referent[]): string | undefined {
  const imported = referents.find(({ kind }) => kind === 'module');
  return (
    objectionTo(engine, name, referents) ?? (imported && `"${name}" also names the module ${imported.module.name}`)
  );
}

/** After `if old: range = xrange`, or on the right of `zip = zip`, the name may still be the builtin. */
function hiddenMeaningAt({ engine, module }: File, { node, role }: Occurrence): string | undefined {
  const symbol = node.kind === 'Name' && role === 'read' ? module.bound.lookUpFrom(node, node.name) : undefined;
  const first = symbol?.scope.kind === 'module' ? symbol.declarations[0]?.node : undefined;
  const hidden = first && lookUpOutside(engine, module, symbol!.name);
  if (!hidden) return undefined;
  const statement = first.kind === 'Name' || first.kind === 'ImportAlias' ? first.parent! : first;
  const isBoundFirst = statement.parent?.kind === 'Module' && (statement.end < node.start || enclosingFunction(node));
  return isBoundFirst ? undefined : `"${symbol!.name}" may also mean that of ${hidden.module.name} in ${module.name}`;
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
