// Puts the engine's types on the wire, in the shapes that Pyright's type server gives them.

import { returnTypeOf } from '../../python/infer/answers.js';
import { valueOfEnumMember } from '../../python/inspect/classes.js';
import {
  aliasTraitsOf,
  instanceOfType,
  isPackedArgument,
  typeCarriedBy,
  withoutAlias,
  withoutSelf,
} from '../../python/inspect/type-parts.js';
import { type Stub, stubOfClass, stubOfFunction } from '../../python/inspect/writing/stub.js';
import type { Engine } from '../../python/program/engine.js';
import { moduleOf, nodeOf } from '../../python/program/handles.js';
import { noteLimit } from '../../python/program/marks.js';
import { instanceOf } from '../../python/types/construct.js';
import type { Handle, ModuleIdentity } from '../../python/types/handle.js';
import { isGradual, isTuple, isTypeVarTuple } from '../../python/types/predicates.js';
import type * as python from '../../python/types/type.js';
import * as tsp from '../../tsp/protocol.js';
import type { Catalogue } from './catalogue.js';
import { type Slot, slotsOf } from './parameter-slots.js';

const { TypeKind: Kind, TypeFlags: Flag } = tsp;

/** The annotation `list[int]` is sent as the class object that it is, and a value of that type as an instance. */
export type Form = 'value' | 'annotation';

/**
 * Some clients cannot follow references, so only cycles have them. But types that share parts can double in size at
 * each level: past this many parts in one response, a repeat is a reference too.
 */
const PARTS_WITHOUT_SHARING = 2000;
/** Past these, the rest of a response is `unknown`. */
const MAX_PARTS = 100_000;
const MAX_DEPTH = 100;

const GRADUAL_FLAGS = Flag.Instantiable | Flag.Instance | Flag.Callable;
const CLASS_OBJECT_FLAGS = Flag.Instantiable | Flag.Callable;
const FUNCTION_FLAGS = Flag.Instance | Flag.Callable;

/** @param asker The module that the query was about, to which anonymous types are credited. */
export function encodeType(catalogue: Catalogue, asker: ModuleIdentity, type: python.Type, form: Form): tsp.Type {
  return new Encoder(catalogue, asker).encode(type, form);
}

/** Encodes one response. */
class Encoder {
  readonly #engine: Engine;
  readonly #catalogue: Catalogue;
  readonly #asker: ModuleIdentity;
  /** The ids of types by `keyOf`: those being encoded, and those done. */
  readonly #open = new Map<number, number>();
  readonly #done = new Map<number, number>();
  #nextId = 0;

  constructor(catalogue: Catalogue, asker: ModuleIdentity) {
    this.#engine = catalogue.engine;
    this.#catalogue = catalogue;
    this.#asker = asker;
  }

  encode(written: python.Type, form: Form = 'value'): tsp.Type {
    const type = withoutAlias(this.#engine, written);
    const id = this.#nextId++;
    const key = keyOf(type, form);
    const target = this.#open.get(key) ?? (id > PARTS_WITHOUT_SHARING ? this.#done.get(key) : undefined);
    if (target !== undefined) return { id, kind: Kind.TypeReference, flags: Flag.None, typeReferenceId: target };
    if (id > MAX_PARTS || this.#open.size > MAX_DEPTH) {
      noteLimit(this.#engine, 'responseSize');
      return builtIn(id, 'unknown');
    }

    this.#open.set(key, id);
    const encoded = this.#encodeAs(id, type, form);
    if (type.alias) {
      encoded.flags |= Flag.FromAlias;
      encoded.typeAliasInfo = this.#aliasInfo(type.alias);
    }
    this.#open.delete(key);
    this.#done.set(key, id);
    return encoded;
  }

  #encodeAs(id: number, type: python.Type, form: Form): tsp.Type {
    switch (type.kind) {
      case 'any':
        return builtIn(id, 'any');
      // An alias that is still folded here is defined as nothing but itself.
      case 'alias':
      case 'unknown':
        return builtIn(id, type.detail === 'unbound' ? 'unbound' : 'unknown');
      case 'never':
        return builtIn(id, type.detail === 'NoReturn' ? 'noreturn' : 'never');
      case 'instance': {
        const carried = typeCarriedBy(this.#engine, type);
        return carried ? this.#carried(id, carried) : this.#instance(id, type, form);
      }
      case 'class':
        if (form === 'value' && !isGradual(type.of)) return this.#encodeAs(id, type.of, 'annotation');
        return this.#asType(id, type, form);
      case 'property':
        return this.#instance(id, instanceOf(this.#engine, type.of), form);
      case 'function':
        return this.#function(id, type, form);
      case 'overloaded':
        return this.#overloaded(id, type);
      case 'module':
        return this.#module(id, type.of);
      case 'typeVar':
        return this.#typeVariable(id, type, form);
      case 'union': {
        const subTypes = type.args.map((member) => this.encode(member, form));
        return { id, kind: Kind.Union, flags: flagsOf(form), subTypes };
      }
      case 'repeated':
        return this.#encodeAs(id, type.of, form);
    }
  }

  #carried(id: number, type: python.Type): tsp.Type {
    const encoded = this.#encodeAs(id, type, 'annotation');
    return type.alias ? { ...withFlag(encoded, Flag.FromAlias), typeAliasInfo: this.#aliasInfo(type.alias) } : encoded;
  }

  #instance(id: number, type: python.InstanceType, form: Form): tsp.Type {
    const entry = this.#catalogue.classEntry(type.of);
    const flags = flagsOf(form) | entry.flags;
    const literalValue = this.#literalValue(type);
    if (!entry.isWritten && literalValue === undefined) {
      const stubFlags = type.detail === undefined ? flags : flags | Flag.Literal;
      return this.#synthesized(id, stubFlags, stubOfClass(this.#engine, type.of), type.of.module);
    }

    const encoded: tsp.ClassType = { id, kind: Kind.Class, flags, declaration: entry.declaration };
    if (literalValue !== undefined) {
      encoded.flags |= Flag.Literal;
      encoded.literalValue = literalValue;
    }
    if (isTuple(type)) encoded.typeArgs = type.args.map((element) => this.#element(element));
    else if (type.args.length > 0) encoded.typeArgs = this.#typeArguments(type.of, type.args);
    return encoded;
  }

  /** `type[Any]` is an instance of `type`, and the annotation `type[C]` is the class `type`. */
  #asType(id: number, type: python.ClassType, form: Form): tsp.Type {
    const encoded = this.#instance(id, instanceOfType(this.#engine), form) as tsp.ClassType;
    return type.detail === 'bare' ? encoded : { ...encoded, typeArgs: [this.encode(type.of)] };
  }

  #literalValue(type: python.InstanceType): tsp.LiteralValue | undefined {
    const { detail, of } = type;
    // A JSON number cannot hold a big integer safely, so that is sent as a plain `int`.
    if (typeof detail !== 'string') return typeof detail === 'bigint' ? undefined : detail;
    if (!this.#catalogue.classEntry(of).isEnum) return of.anchor.kind === 'node' ? undefined : detail;
    return { className: of.name, itemName: detail, itemType: this.encode(valueOfEnumMember(this.#engine, type)) };
  }

  #element(element: python.Type): tsp.Type {
    return element.kind === 'repeated' ? withFlag(this.encode(element.of), Flag.Unbound) : this.encode(element);
  }

  #typeArguments(generic: Handle, args: readonly python.Type[]): tsp.Type[] {
    return args.map((argument, index) => {
      const isPacked = isPackedArgument(this.#engine, generic, index, argument);
      const [only, other] = argument.args;
      if (isPacked && only && !other && isTypeVarTuple(only)) return this.encode(only);
      return withFlag(this.encode(argument), isPacked ? Flag.Unpacked : Flag.None);
    });
  }

  #typeVariable(id: number, type: python.TypeVarType, form: Form): tsp.Type {
    const variable = type.of;
    if (variable.form === 'self') return this.#encodeAs(id, withoutSelf(this.#engine, type), form);
    const flags = flagsOf(form) | (variable.form === 'typeVarTuple' ? Flag.Unpacked : Flag.None);
    return { id, kind: Kind.TypeVar, flags, declaration: this.#catalogue.declaration(variable.declaration) };
  }

  #function(id: number, type: python.FunctionType, form: Form): tsp.Type {
    const { declaration, boundTo } = type.of;
    const flags = flagsOf(form) | Flag.Callable;
    const node = declaration && nodeOf(this.#engine, declaration);
    const slots = node?.kind === 'FunctionDef' ? slotsOf(type.of, node) : undefined;
    if (!declaration || !slots)
      return this.#synthesized(id, flags, stubOfFunction(this.#engine, type), declaration?.module);

    const returned = returnTypeOf(this.#engine, type);
    const encoded: tsp.FunctionType = {
      id,
      kind: Kind.Function,
      flags,
      declaration: this.#catalogue.declaration(declaration),
      returnType: this.encode(returned),
      specializedTypes: { ...this.#parameterTypes(slots), returnType: this.encode(returned) },
    };
    if (boundTo) encoded.boundToType = this.encode(boundTo);
    return encoded;
  }

  #parameterTypes(slots: readonly Slot[]): tsp.SpecializedFunctionTypes {
    const parameterTypes = slots.map((slot) =>
      withFlag(this.encode(slot?.type ?? this.#engine.types.unknown), slot?.isUnpacked ? Flag.Unpacked : Flag.None),
    );
    if (!slots.some((slot) => slot?.defaultType)) return { parameterTypes };
    const parameterDefaultTypes = slots.map((slot) => (slot?.defaultType ? this.encode(slot.defaultType) : null));
    return { parameterTypes, parameterDefaultTypes };
  }

  #overloaded(id: number, type: python.OverloadedType): tsp.OverloadedType {
    const overloads = type.args.map((overload) => this.encode(overload));
    const encoded: tsp.OverloadedType = { id, kind: Kind.Overloaded, flags: FUNCTION_FLAGS, overloads };
    if (type.of) encoded.implementation = this.encode(type.of);
    return encoded;
  }

  #module(id: number, module: ModuleIdentity): tsp.ModuleType {
    const hasNoFile = moduleOf(module).location.form === 'namespace' || moduleOf(module).isMissing;
    const uri = hasNoFile ? '' : this.#catalogue.uriOf(module);
    return { id, kind: Kind.Module, flags: CLASS_OBJECT_FLAGS, moduleName: module.name, uri };
  }

  #synthesized(id: number, flags: number, stub: Stub, home: ModuleIdentity | undefined): tsp.SynthesizedType {
    const module = this.#module(this.#nextId++, home ?? this.#asker);
    if (!home) module.moduleName = '';
    const metadata = { module, primaryDefinitionOffset: stub.definitionOffset };
    return { id, kind: Kind.Synthesized, flags, stubContent: stub.text, metadata };
  }

  #aliasInfo({ of: alias, args }: python.AliasType): tsp.TypeAliasInfo {
    const { parameters, isTypeAliasType } = aliasTraitsOf(this.#engine, alias);
    const info: tsp.TypeAliasInfo = {
      name: alias.name,
      fullName: alias.fullName,
      moduleName: alias.module.name,
      fileUri: this.#catalogue.uriOf(alias.module),
      scopeId: alias.fullName,
      isTypeAliasType,
    };
    if (parameters.length > 0) info.typeParams = parameters.map((parameter) => this.encode(parameter));
    if (args.length > 0) info.typeArgs = this.#typeArguments(alias, args);
    return info;
  }
}

function keyOf(type: python.Type, form: Form): number {
  return form === 'value' ? type.id : -type.id;
}

function flagsOf(form: Form): number {
  return form === 'value' ? Flag.Instance : CLASS_OBJECT_FLAGS;
}

function builtIn(id: number, name: tsp.BuiltInType['name']): tsp.BuiltInType {
  return { id, kind: Kind.BuiltIn, flags: GRADUAL_FLAGS, name };
}

function withFlag(type: tsp.Type, flag: number): tsp.Type {
  type.flags |= flag;
  return type;
}
