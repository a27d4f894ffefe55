/** What is to be renamed, and the reasons for which it cannot be that show without a search. */

import { isMangled } from '../../binding/scope.js';
import { classTraitsOf } from '../../inspect/classes.js';
import { codeOf } from '../../inspect/implementation.js';
import { overriddenBy } from '../../inspect/inheritance.js';
import { kindOf } from '../../inspect/kinds.js';
import { madePartAt, nameOf, referenceAt, spanOfName } from '../../inspect/reference-at.js';
import { type Target, targetOf } from '../../inspect/references.js';
import { referentsOf } from '../../inspect/referents/lookup.js';
import { ownerOf } from '../../inspect/referents/referent.js';
import type { Engine } from '../../program/engine.js';
import type { DeclaredReferent, Referent } from '../../program/referent.js';
import { enclosingClass } from '../../syntax/enclosing.js';
import { isIdentifier, KEYWORDS } from '../../syntax/scanning/tokens.js';
import type { FunctionDef, Span } from '../../syntax/tree.js';
import type { Refusal } from '../change.js';
import type { File } from '../plan.js';

/** Plain data, which outlives the engine's trees. */
export interface Subject extends Target {
  readonly kind: 'symbol';
  readonly form: 'local' | 'global' | 'member' | 'parameter';
  /** The name under which a class holds it; for a parameter, the name of its method. */
  readonly member: string | undefined;
  /** For a parameter or a field, the name by which its function or its class is called. */
  readonly callee: string | undefined;
  /** A constructor may take it as a keyword. */
  readonly isField: boolean;
  /** No keyword is ever traced to such a parameter. */
  readonly isOfLambda: boolean;
  readonly isFunction: boolean;
  /** The program itself uses its name as text, as it does that of a class, an enum's member or a TypedDict's key. */
  readonly isShown: boolean;
}

export interface ModuleSubject {
  readonly kind: 'module';
  /** The module's file, or a package's folder. */
  readonly path: string;
}

export type Renaming = Subject | ModuleSubject | Refusal;

export function renamingAt(file: File, offset: number): (Renaming & { readonly span: Span }) | undefined {
  const { engine, module } = file;
  const part = madePartAt(file, offset);
  if (part) return { ...renamingOf(engine, part.name, part.referents), span: part.span };
  const node = referenceAt(file, offset);
  const referents = node ? referentsOf(engine, module, node, 'alias') : [];
  if (!node || (node.kind === 'String' && referents.length === 0)) return undefined;
  return { ...renamingOf(engine, nameOf(node), referents), span: spanOfName(module.file, node) };
}

export function renamingOf(engine: Engine, name: string, referents: readonly Referent[]): Renaming {
  const [first] = referents;
  if (!first) return { kind: 'refusal', reason: `The declaration of "${name}" is unknown` };
  const reason = objectionTo(engine, name, referents);
  if (reason) return { kind: 'refusal', reason };
  if (first.kind === 'module')
    return { kind: 'module', path: codeOf(engine, first.module).path.replace(/\/__init__\.pyi?$/, '') };
  if (isDerivedName(name, first))
    return {
      kind: 'refusal',
      reason: `A library derives "${name}" from the declaration of "${first.declaration.name}"`,
    };
  return subjectOf(engine, first, targetOf(engine, name, referents));
}

/** As `book_set` is. One that the declaration gives in a string, as `related_name="books"` does, can be renamed there. */
function isDerivedName(name: string, { module, declaration }: DeclaredReferent): boolean {
  if (declaration.name === name || declaration.kind === 'import' || isMangled(declaration.name)) return false;
  const { start, end } = declaration.kind === 'variable' ? declaration.node.parent! : declaration.node;
  return !new RegExp(`["']${name}["']`).test(module.text.slice(start, end));
}

export function faultInName(name: string): string | undefined {
  if (KEYWORDS.has(name)) return `"${name}" is a keyword`;
  return isIdentifier(name) ? undefined : `"${name}" is not a valid name in Python`;
}

export function isSpecialName(name: string): boolean {
  return /^__\w+__$/.test(name);
}

export function objectionTo(engine: Engine, name: string, referents: readonly Referent[]): string | undefined {
  const isForeign = ({ module }: Referent): boolean => codeOf(engine, module).isLibrary;
  const foreign = referents.find(isForeign);
  if (foreign) return `"${name}" belongs to the library module ${foreign.module.name}`;
  const overridden = referents.flatMap((each) => overriddenBy(engine, each)).find(isForeign);
  if (overridden) return `"${name}" must keep the name that it has in a base class from ${overridden.module.name}`;
  if (isSpecialName(name)) return `"${name}" is a special name, which is looked up by its spelling`;
  const isUnresolved = (referent: Referent): boolean =>
    referent.kind === 'declaration' && referent.declaration.kind === 'import' && !referent.declaration.node.asName;
  return referents.some(isUnresolved) ? `"${name}" is imported from a module that could not be read` : undefined;
}

export function subjectOf(engine: Engine, referent: DeclaredReferent, target: Target): Subject {
  const { module, declaration } = referent;
  const fn = declaration.kind === 'parameter' && !target.isLocal ? (declaration.node.parent as FunctionDef) : undefined;
  const owner = ownerOf(referent);
  const isMember = owner !== undefined;
  const isField =
    isMember && declaration.kind === 'variable' && declaration.node.kind === 'Name' && !!declaration.annotation;
  return {
    ...target,
    kind: 'symbol',
    form: target.isLocal ? 'local' : fn ? 'parameter' : isMember ? 'member' : 'global',
    member: isMember
      ? target.name
      : fn && module.bound.declarationAt(fn)?.scope.kind === 'class'
        ? fn.name.name
        : undefined,
    callee:
      isField || /^__(?:init|new)__$/.test(fn?.name.name ?? '')
        ? enclosingClass(declaration.node)?.name.name
        : fn?.name.name,
    isField,
    isOfLambda: declaration.scope.kind === 'lambda',
    isFunction: declaration.kind === 'function',
    isShown:
      declaration.kind === 'class' ||
      kindOf(engine, referent) === 'enumMember' ||
      (owner !== undefined && classTraitsOf(engine, owner).isTypedDict),
  };
}
