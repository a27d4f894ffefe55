/** A digest of a type that is the same in every process, whatever was asked before. */
import { type Digest, digestOf } from '../syntax/digest.js';
import type { Handle } from './handle.js';
import type { Signature } from './signature.js';
import type { Type } from './type.js';

/** Types share their parts, so a small one may have a vast spelling. */
const digests = new WeakMap<Type, Digest>();

export function digestOfType(type: Type): Digest {
  let digest = digests.get(type);
  if (digest === undefined) {
    const { kind, detail, args, origin, carries, alias } = type;
    digest = digestOf(
      `${kind} ${subjectOf(type)} ${spell([origin, carries, alias, ...args])} ${typeof detail} ${detail}`,
    );
    digests.set(type, digest);
  }
  return digest;
}

/** Tells a declaration from all others in its module. */
export function labelOf({ parent, name, anchor }: Handle): string {
  const path = parent ? `${labelOf(parent)}.${name}` : name;
  if (anchor.kind === 'declaration') return `${path}#${anchor.ordinal}`;
  if (anchor.kind === 'node') return `${path}@${anchor.piece}:${anchor.start}:${anchor.end}`;
  const { kind = '', parts = [] } = anchor.making ?? {};
  return `${path}@${spell(anchor.bases)}${kind}${[...parts].map(([part, type]) => `${part}=${digestOfType(type)}`)}`;
}

function subjectOf(type: Type): string {
  switch (type.kind) {
    case 'instance':
    case 'property':
    case 'alias':
      return nameOf(type.of);
    case 'module':
      return type.of.portablePath;
    case 'typeVar':
      return `${type.of.form} ${nameOf(type.of.declaration)} ${nameOf(type.of.owner)} ${type.of.generation}`;
    case 'function':
      return spellSignature(type.of);
    default:
      return spell([type.of]);
  }
}

function spellSignature(signature: Signature): string {
  const { name, declaration, traits, deprecation, returnType, paramSpec, boundTo } = signature;
  const parameters = signature.parameters.map(
    (each) => `${each.form} ${each.name} ${each.isUnpacked} ${each.isDeclared} ${spell([each.type, each.defaultType])}`,
  );
  const types = [[returnType, paramSpec, boundTo], signature.captured, signature.typeParameters].map(spell);
  return [name, nameOf(declaration), traits, ...types, ...parameters, deprecation].join(';');
}

function nameOf(handle: Handle | undefined): string {
  return handle ? `${handle.module.portablePath} ${labelOf(handle)}` : '';
}

function spell(types: readonly (Type | undefined)[]): string {
  return types.map((type) => type && digestOfType(type)).join();
}
