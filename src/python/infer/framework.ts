/**
 * What a library makes at run time, told by the layer above. A hook is found by the package that declares a base, a
 * decorator or a callee, so code that uses no such library never reaches one. Hooks run inside queries, and obey their rule.
 */

import type { Declaration } from '../binding/scope.js';
import type { Engine } from '../program/engine.js';
import { handleOf, moduleOf } from '../program/handles.js';
import type { Module } from '../program/module.js';
import type { Rule } from '../rules.js';
import type * as tree from '../syntax/tree.js';
import type { Call, Expression, FunctionDef, Identifier, StringLiteral } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import {
  asInstance,
  isFunctionLike,
  isInstanceOf,
  isNone,
  isObject,
  isTuple,
  signaturesOf,
} from '../types/predicates.js';
import type { FunctionType, InstanceType, OverloadedType, Type } from '../types/type.js';
import { loosened, mapUnion, unionOf } from '../types/union.js';
import { headerOf } from './classes/header.js';
import type { Member } from './classes/members.js';
import type { Context } from './context.js';
import { widen } from './declarations/widening.js';
import type { Located } from './names/lookup.js';
import { resolveReference } from './names/resolve.js';
import type { DataclassField } from './synthesis/dataclass-fields.js';
import type { DataclassOptions } from './synthesis/dataclass-options.js';
import type { MemberMakers } from './synthesis/methods.js';

export interface Framework {
  /** The top-level packages whose declarations it speaks for. */
  readonly packages: readonly string[];

  /** The names of the type parameters, one or two, that a class of the library has by custom and not in its source. */
  typeParameters?(cls: Handle): readonly string[] | undefined;
  /** The bases of such a class, in terms of those. */
  bases?(engine: Engine, cls: Handle): readonly InstanceType[] | undefined;
  /** For a class with a base or a decorator of the library's. They hide what the class writes. */
  members?(engine: Engine, cls: Handle): MemberMakers | undefined;
  /** Those that other files give a class. They are looked for only when it and its bases have none of that name. */
  readonly distantMembers?: DistantMembers;
  /** For the classes that the library makes through `dataclass_transform`. */
  readonly dataclasses?: DataclassRules;

  /** Corrects the signature of one of the library's functions. */
  signature?(engine: Engine, fn: FunctionType): FunctionType | undefined;
  /** What an overloaded function of the library's stubs really is. */
  overloaded?(engine: Engine, fn: OverloadedType): Type | undefined;
  /** Its source is so dynamic that no error may follow from what is inferred there. */
  readonly isDynamic?: boolean;
  /** The type in the body of any unannotated parameter of the project's. It must turn most down by their syntax. */
  parameter?(engine: Engine, module: Module, node: tree.Parameter): Injected | undefined;
  /** What one of the library's decorators makes of a function. */
  decorated?(cx: Context, decorator: Expression, callee: Type, fn: Type): Type | undefined;
  /** Whether a class passes through one of its decorators, and only gains members. */
  keepsClass?(decorator: Handle): boolean;

  /** The type that a call of one of its functions stands for, where it is written as an annotation. */
  annotation?(engine: Engine, module: Module, called: Handle, node: Call): Type | undefined;

  /** Evaluates a call in place of the usual rules. */
  call?(cx: Context, node: Call, callee: Type, expected: Type | undefined): Type | undefined;
  /** What more can be said of a call whose arguments fit. It may report, and undefined keeps the result. */
  result?(cx: Context, call: FinishedCall): Type | undefined;

  /** Whether what a check has found at a node does not happen, for what the library does to code that is not its own. */
  excuses?(engine: Engine, module: Module, rule: Rule, node: tree.Node): boolean;

  /** The declarations that a string, a keyword or a defined name spells by the library's conventions. Checks never ask. */
  spellings?(engine: Engine, module: Module, node: Identifier | StringLiteral): readonly Spelling[] | undefined;
  /** The names that the library makes of a declaration's, and what each becomes if that is renamed. */
  derivedNames?(engine: Engine, module: Module, declaration: Declaration, newName: string): readonly DerivedName[];
  /** What may be typed as a keyword of a call, a parameter of a function, or the text of a string. */
  suggestions?(
    engine: Engine,
    module: Module,
    place: Call | FunctionDef | StringLiteral,
    typed: string,
  ): readonly string[] | undefined;
}

export interface DistantMembers {
  find(engine: Engine, cls: Handle, name: string): Member | undefined;
  names(engine: Engine, cls: Handle): readonly string[];
}

export interface DataclassRules {
  options(engine: Engine, cls: Handle, usual: DataclassOptions): DataclassOptions;
  /** The fields of the class's own body. */
  fields(engine: Engine, cls: Handle, usual: readonly DataclassField[]): readonly DataclassField[];
  /** The `validator` of `@size.validator`, in the body of a class with a field `size`. */
  readonly fieldDecorators?: readonly string[];
}

/** All or part of a name or a string, as `band` is of `band__name`. */
export interface Spelling {
  readonly name: string;
  /** Within the name, or the string's value. */
  readonly offset: number;
  readonly target: Located;
}

/** As `album_set` is of `Album`, or the keyword `size` of a field `_size`. */
export interface DerivedName {
  readonly name: string;
  readonly newName: string;
  /** What its uses refer to. */
  readonly target: Located;
  readonly isKeyword: boolean;
}

export interface Injected {
  readonly type: Type;
  /** Before its literals were widened. It is tried where the parameter is passed on and `type` does not fit. */
  readonly exact?: Type;
  /** Where `type` is `Unknown`, what it may well be. It is an observed type, from which no error follows. */
  readonly guess?: Type;
}

export interface FinishedCall {
  readonly node: Call;
  readonly callee: Type;
  /** Parallel to the node's arguments. */
  readonly argumentTypes: readonly Type[];
  readonly type: Type;
}

/** What is known of libraries by spelling alone. It bears on edits, stubs and suggestions, and on no type or error. */
export interface Customs {
  /** The module that each name stands for, after `import ... as`. */
  readonly importAliases: Readonly<Record<string, string>>;
  /** Modules that a tool loads, from which people import nothing. */
  readonly unimportedModules: readonly string[];
  /** Files that belong to the tests wherever they lie. */
  readonly testSupportFiles: readonly string[];
  /** Functions that declare a field, as `dataclasses.field` does. */
  readonly fieldMakers: readonly string[];
  /** Functions that run a string as code. */
  readonly evaluators: readonly string[];
  /** Functions by which a test expects an exception. */
  readonly errorTests: RegExp;
  /** Functions that call what they are given with only the arguments that are written beside it. */
  readonly transparentCallers: RegExp;
}

export class Frameworks {
  readonly byPackage: ReadonlyMap<string, Framework>;
  readonly ofParameters: readonly Framework[];

  constructor(
    readonly all: readonly Framework[],
    readonly customs: Customs,
  ) {
    this.byPackage = new Map(all.flatMap((framework) => framework.packages.map((name) => [name, framework])));
    this.ofParameters = all.filter((framework) => framework.parameter);
  }
}

declare module '../program/engine.js' {
  interface EngineHost {
    readonly frameworks: Frameworks;
  }
}

export const NO_FRAMEWORKS: readonly Framework[] = [];

export function frameworkOf(engine: Engine, declaration: Handle | undefined): Framework | undefined {
  const maker = declaration?.anchor.kind === 'intersection' ? declaration.anchor.making?.maker : undefined;
  if (maker) return engine.host.frameworks.byPackage.get(maker);
  return declaration && frameworkOfModule(engine, moduleOf(declaration));
}

export function frameworkOfModule({ host }: Engine, { isLibrary, packageName }: Module): Framework | undefined {
  return isLibrary ? host.frameworks.byPackage.get(packageName) : undefined;
}

/** Those of a class's ancestors; or that of a function, or else those of its receiver. */
export function frameworksOfCallee(engine: Engine, callee: Type): readonly Framework[] {
  let holder: Type | undefined = callee;
  if (isFunctionLike(callee)) {
    const { declaration, boundTo } = signaturesOf(callee)[0]!.of;
    const own = frameworkOf(engine, declaration);
    if (own) return [own];
    if (declaration?.standardName) return NO_FRAMEWORKS;
    holder = boundTo;
  }
  const instance = holder?.kind === 'class' ? holder.of : holder;
  return instance?.kind === 'instance' ? headerOf(engine, instance.of).frameworks : NO_FRAMEWORKS;
}

export function firstAnswerOf<T>(
  frameworks: readonly Framework[],
  hook: (framework: Framework) => T | undefined,
): T | undefined {
  for (const framework of frameworks) {
    const answer = hook(framework);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

/** What `@name` or `@name(...)` names. It infers nothing. */
export function decoratorHandleOf(engine: Engine, module: Module, decorator: Expression): Handle | undefined {
  const resolution = resolveReference(engine, module, decorator.kind === 'Call' ? decorator.callee : decorator);
  return resolution.kind === 'declaration' ? handleOf(resolution.module, resolution.declaration) : undefined;
}

export function typeMadeByLibrary(engine: Engine, module: Module, node: Call): Type | undefined {
  const called = decoratorHandleOf(engine, module, node);
  return frameworkOf(engine, called)?.annotation?.(engine, module, called!, node);
}

/** The `value.name` that a check has found fault with, as it does where the value lacks the name. */
export function accessAt(rule: Rule, node: tree.Node): tree.Attribute | undefined {
  const isOfAccess = rule === 'reportAttributeAccessIssue' || rule === 'reportFunctionMemberAccess';
  return isOfAccess && node.parent?.kind === 'Attribute' && node.parent.member === node ? node.parent : undefined;
}

export function isDynamicSource(engine: Engine, module: Module): boolean {
  return !module.isStub && frameworkOfModule(engine, module)?.isDynamic === true;
}

/** What was inferred in a module, as far as it can be trusted. In a dynamic library, `None` and `{}` are places left to fill. */
export function asInferredIn(engine: Engine, module: Module, type: Type): Type {
  if (!isDynamicSource(engine, module)) return type;
  const { unknown } = engine.types;
  // A wrapper or a proxy stands for whatever it was given.
  const isStandIn = (member: Type): boolean =>
    isFunctionLike(member) ||
    isInstanceOf(member, 'functools._Wrapped') ||
    asInstance(member)?.of.parent !== undefined ||
    isObject(member);
  const trusted = mapUnion(engine, widen(engine, type), (member) => (isStandIn(member) ? unknown : member));
  const isEmpty = isTuple(trusted) ? trusted.args.length === 0 : trusted.args[0]?.kind === 'unknown';
  const isPlaceholder = isNone(trusted) || (isEmpty && asInstance(trusted)?.of.module.name === 'builtins');
  return loosened(engine, isPlaceholder ? unionOf(engine, [unknown, trusted]) : trusted);
}

/** What a library passes to a function that it calls. */
export function injectedInto(engine: Engine, module: Module, node: tree.Parameter): Injected | undefined {
  if (node.annotation || module.isLibrary) return undefined;
  for (const framework of engine.host.frameworks.ofParameters) {
    const injected = framework.parameter!(engine, module, node);
    if (injected) return injected;
  }
  return undefined;
}

/** The target's name among the words of a longer one, as in `get_size_display`. */
export function spellingWithin(whole: string, target: Located): Spelling | undefined {
  const { name } = target.symbol;
  const offset = `_${whole}_`.lastIndexOf(`_${name}_`);
  return offset < 0 ? undefined : { name, offset, target };
}
