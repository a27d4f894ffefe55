/** The table that interns types. Everything else makes them through `construct.ts` and `union.ts`. */
import { detached } from '../syntax/scanning/detach.js';
import type { Handle, ModuleIdentity } from './handle.js';
import { HashSlots } from './hash-slots.js';
import type { Parameter, Signature, SignatureParts } from './signature.js';
import {
  type AliasType,
  type AnyType,
  Contains,
  type LiteralValue,
  type NeverType,
  type Type,
  type TypeVariable,
  type TypeVarType,
  type UnknownType,
} from './type.js';

/** Not frozen, since V8 would then take a slower path wherever a list of types is read. */
export const NO_TYPES: readonly never[] = [];

/** Whatever holds a table; in practice the engine. */
export interface HasTypes {
  readonly types: TypeTable;
}

export class TypeTable {
  #nextId = 0;
  readonly #types = new HashSlots<Type>();
  readonly #signatures = new HashSlots<Signature>();
  readonly #variables = new Map<Handle, TypeVariable[]>();

  readonly any = this.intern<AnyType>('any', undefined, NO_TYPES, undefined);
  readonly unknown = this.intern<UnknownType>('unknown', undefined, NO_TYPES, 'unknown');
  readonly pending = this.intern<UnknownType>('unknown', undefined, NO_TYPES, 'pending');
  readonly unbound = this.intern<UnknownType>('unknown', undefined, NO_TYPES, 'unbound');
  readonly empty = this.intern<UnknownType>('unknown', undefined, NO_TYPES, 'empty');
  readonly unsolved = this.intern<UnknownType>('unknown', undefined, NO_TYPES, 'unsolved');
  readonly never = this.intern<NeverType>('never', undefined, NO_TYPES, 'Never');
  readonly noReturn = this.intern<NeverType>('never', undefined, NO_TYPES, 'NoReturn');

  get size(): number {
    return this.#nextId;
  }

  intern<T extends Type>(
    kind: T['kind'],
    of: T['of'],
    args: readonly Type[],
    detail: T['detail'],
    origin?: TypeVarType,
    carries?: Type,
    alias?: AliasType,
  ): T {
    let hash = of ? mix(kind.length + ((of as Partial<Handle>).module?.id ?? 0), of.id) : kind.length;
    if (detail !== undefined) hash = mix(hash, hashOfValue(detail));
    for (let i = 0; i < args.length; i++) hash = mix(hash, args[i]!.id);
    if (origin || carries || alias) hash = mix(mix(mix(hash, origin?.id ?? 0), carries?.id ?? 0), alias?.id ?? 0);

    const slots = this.#types;
    let slot = slots.first(hash);
    for (let known = slots.at(slot); known; known = slots.at(slot)) {
      const isSame =
        known.of === of &&
        known.kind === kind &&
        known.detail === detail &&
        known.origin === origin &&
        known.carries === carries &&
        known.alias === alias &&
        sameElements(known.args, args);
      if (isSame) return known as T;
      slot = slots.after(slot, hash);
    }

    const id = ++this.#nextId;
    const kept = typeof detail === 'string' ? detached(detail) : detail;
    const type = { kind, id, flags: 0, depth: 0, of, args, detail: kept, origin, carries, alias, canonical: undefined };
    type.flags = flagsOf(type as Type);
    type.depth = depthOf(type as Type);
    slots.put(slot, hash, type as Type);
    return type as Type as T;
  }

  signature(parts: SignatureParts): Signature {
    const inner = typesIn(parts);
    let hash = mix(mix(parts.traits, parts.declaration?.id ?? 0), parts.declaration?.module.id ?? 0);
    let flags = parts.declaration ? tierOf(parts.declaration.module) : 0;
    let depth = 0;
    for (let i = 0; i < inner.length; i++) {
      const type = inner[i]!;
      hash = mix(hash, type.id);
      flags |= type.flags;
      depth = Math.max(depth, type.depth);
    }
    if (!parts.declaration) for (const { name } of parts.parameters) hash = mix(hash, hashOfValue(name));
    const slots = this.#signatures;
    let slot = slots.first(hash);
    for (; slots.at(slot); slot = slots.after(slot, hash))
      if (sameSignature(slots.at(slot)!, parts)) return slots.at(slot)!;
    const signature: Signature = {
      id: ++this.#nextId,
      flags,
      depth,
      name: parts.name,
      declaration: parts.declaration,
      parameters: parts.parameters,
      paramSpec: parts.paramSpec,
      returnType: parts.returnType,
      captured: parts.captured,
      typeParameters: parts.typeParameters,
      boundTo: parts.boundTo,
      traits: parts.traits,
      deprecation: parts.deprecation,
      type: undefined,
      layout: undefined,
    };
    slots.put(slot, hash, signature);
    return signature;
  }

  variable({ name, form, declaration, owner, generation }: Omit<TypeVariable, 'id'>): TypeVariable {
    const key = owner ?? declaration;
    const siblings = this.#variables.get(key) ?? [];
    for (const known of siblings) {
      const isSame = known.declaration === declaration && known.owner === owner && known.form === form;
      if (isSame && known.generation === generation) return known;
    }
    const variable = { id: ++this.#nextId, name, form, declaration, owner, generation };
    siblings.push(variable);
    this.#variables.set(key, siblings);
    return variable;
  }
}

export function sameElements<T>(a: readonly T[], b: readonly T[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Keeps to 29 bits, so that a hash is a small integer to V8. */
function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash + 0x2545f491, 0x9e3779b1) ^ Math.imul(value, 0x85ebca6b);
  return (mixed ^ (mixed >>> 15)) & 0x1fffffff;
}

function hashOfValue(value: LiteralValue): number {
  if (typeof value !== 'string') return (Number(value) % 0x1fffffff) | 0;
  let hash = value.length;
  const stride = 1 + (value.length >> 6);
  for (let i = 0; i < value.length; i += stride) hash = (Math.imul(hash, 31) + value.charCodeAt(i)) | 0;
  return hash;
}

function tierOf(module: ModuleIdentity): number {
  return module.isLibrary ? 0 : Contains.Project;
}

function flagsOf(type: Type): number {
  let flags = ownFlagsOf(type) | (type.carries?.flags ?? 0);
  for (const arg of type.args) flags |= arg.flags;
  if (type.origin) flags |= type.origin.flags;
  return type.alias ? flags | (type.alias.flags & Contains.Project) : flags;
}

function ownFlagsOf(type: Type): number {
  switch (type.kind) {
    case 'any':
      return Contains.Any;
    case 'unknown':
      return type.detail === 'pending' ? Contains.Unknown | Contains.Pending : Contains.Unknown;
    case 'instance':
      return tierOf(type.of.module) | (type.detail === undefined ? 0 : Contains.Literal);
    case 'property':
      return tierOf(type.of.module);
    case 'alias':
      return tierOf(type.of.module) | Contains.Alias;
    case 'module':
      return tierOf(type.of);
    case 'typeVar':
      return (
        Contains.TypeVar | tierOf(type.of.declaration.module) | tierOf((type.of.owner ?? type.of.declaration).module)
      );
    default:
      return type.of?.flags ?? 0;
  }
}

function depthOf(type: Type): number {
  let depth = type.kind === 'function' || type.kind === 'class' || type.kind === 'repeated' ? type.of.depth : 0;
  for (const arg of type.args) depth = Math.max(depth, arg.depth);
  return type.kind === 'union' ? depth : depth + 1;
}

function typesIn(parts: SignatureParts): Type[] {
  const types = parts.parameters.map(({ type }) => type);
  if (parts.returnType) types.push(parts.returnType);
  if (parts.paramSpec) types.push(parts.paramSpec);
  if (parts.boundTo) types.push(parts.boundTo);
  for (const type of parts.captured) types.push(type);
  return types;
}

function sameSignature(a: SignatureParts, b: SignatureParts): boolean {
  return (
    a.declaration === b.declaration &&
    a.name === b.name &&
    a.returnType === b.returnType &&
    a.paramSpec === b.paramSpec &&
    a.boundTo === b.boundTo &&
    a.traits === b.traits &&
    a.deprecation === b.deprecation &&
    sameElements(a.captured, b.captured) &&
    sameElements(a.typeParameters, b.typeParameters) &&
    a.parameters.length === b.parameters.length &&
    a.parameters.every((parameter, i) => sameParameter(parameter, b.parameters[i]!))
  );
}

function sameParameter(a: Parameter, b: Parameter): boolean {
  return (
    a.type === b.type &&
    a.name === b.name &&
    a.form === b.form &&
    a.defaultType === b.defaultType &&
    a.isUnpacked === b.isUnpacked &&
    a.isDeclared === b.isDeclared
  );
}
