/** What to write after `->`: what every `return` gives, and every method that may be called in this one's place. */

import { computedTypeOf } from '../../infer/answers.js';
import { headerOf } from '../../infer/classes/header.js';
import { declaredReturnOf, isPlaceholderBody } from '../../infer/declarations/returns.js';
import { traitsOf } from '../../infer/declarations/traits.js';
import { iteratedTypeOf } from '../../infer/expressions/protocols.js';
import { canFallOffEnd, isReachable } from '../../infer/flow/reachability.js';
import { noneType, standardInstance } from '../../infer/standard.js';
import { overridingMethodsOf } from '../../observe/answers.js';
import { handleOfNode } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { classOfMethod } from '../../syntax/enclosing.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Expression, FunctionDef, Node, Return } from '../../syntax/tree.js';
import { walkBody } from '../../syntax/walk.js';
import { asSelf, isFunctionLike, isInstanceOf, isNone } from '../../types/predicates.js';
import { Trait } from '../../types/signature.js';
import type { Type } from '../../types/type.js';
import { mapUnion, membersOf, unionOf } from '../../types/union.js';
import { isConstructor } from '../inheritance.js';
import type { ProjectModule } from '../reference-at.js';
import { withoutSelf } from '../type-parts.js';
import { customaryFormsOf } from './customary.js';
import { firmTypeOf } from './values.js';

/** Python itself refuses any other result of these. */
const FIXED_RESULTS: Readonly<Record<string, string>> = {
  __init__: 'types.NoneType',
  __str__: 'builtins.str',
  __repr__: 'builtins.str',
  __format__: 'builtins.str',
  __bytes__: 'builtins.bytes',
  __bool__: 'builtins.bool',
  __len__: 'builtins.int',
  __hash__: 'builtins.int',
  __int__: 'builtins.int',
  __index__: 'builtins.int',
  __float__: 'builtins.float',
};

/** Best first. */
export function suggestedForResult(file: ProjectModule, node: FunctionDef): Type[] {
  const { engine, module } = file;
  const { name } = node.name;
  if (classOfMethod(node) && Object.hasOwn(FIXED_RESULTS, name))
    return [standardInstance(engine, FIXED_RESULTS[name]!)];
  const overrides = isConstructor(name) ? [] : overridingMethodsOf(engine, module, node);
  const theirs = overrides.map(
    (each) => declaredReturnOf(engine, each.module, each.node) ?? resultOf({ engine, module: each.module }, each.node),
  );
  const type = unionOf(engine, [resultOf(file, node), ...theirs.map((each) => withoutSelf(engine, each))]);
  // A method that only raises is left for subclasses to write.
  if (type.kind === 'never')
    return classOfMethod(node) || isPlaceholderBody(engine, module, node) ? [] : [engine.types.noReturn];
  // `Callable[..., T]` would say less than is inferred, and take its signature from whatever this decorates.
  const isDecorator = (member: Type): boolean =>
    isFunctionLike(member) || (member.kind === 'class' && returnsParameter(node));
  if (membersOf(type).some(isDecorator)) return [];
  const owner = classOfMethod(node);
  if (owner && asSelf(type)?.of.declaration === handleOfNode(module, owner)) return [type];
  return customaryFormsOf(file, type).flatMap((form) =>
    node.body.notes.yields ? generatorForms(file, node, form) : form,
  );
}

function resultOf(file: ProjectModule, node: FunctionDef): Type {
  const { engine, module } = file;
  const { unknown, never } = engine.types;
  const { frame } = module;
  if (isLeftToOthers(file, node)) return never;
  const typeOf = callsParameter(module, node)
    ? (value: Node) => computedTypeOf(engine, module, value)
    : (value: Node) => firmTypeOf(file, value);
  const typeOfValue = (value: Expression | undefined): Type => (value ? (typeOf(value) ?? unknown) : noneType(engine));
  const { returns, yields } = module.bound.scopeInside(node);
  // Code that this platform or version rules out returns too.
  const values = returnsIn(node).map((each) =>
    returns.includes(each) && isReachable(engine, frame, each) ? typeOfValue(each.value) : each.value ? unknown : never,
  );
  const all = unionOf(engine, canFallOffEnd(engine, frame, node) ? [...values, noneType(engine)] : values);
  const returned = mapUnion(engine, all, (each) =>
    /NotImplementedType$/.test(standardNameOf(each)) ? undefined : each,
  );
  if (!node.body.notes.yields) return returned.kind === 'never' && all.kind !== 'never' ? unknown : returned;

  const yielded = yields.map(({ kind, value }) =>
    kind === 'Yield' ? typeOfValue(value) : (iteratedTypeOf(engine, typeOfValue(value)) ?? unknown),
  );
  const sent = yields.every(({ parent }) => parent?.kind === 'ExpressionStatement') ? noneType(engine) : unknown;
  const args = [unionOf(engine, yielded), sent];
  return node.isAsync
    ? standardInstance(engine, 'typing.AsyncGenerator', args)
    : standardInstance(engine, 'typing.Generator', [...args, returned.kind === 'never' ? noneType(engine) : returned]);
}

/** A wrapper gives whatever it is told to call, and the project's calls show only some of that. */
function callsParameter({ bound }: Module, node: FunctionDef): boolean {
  let isFound = false;
  walkBody(node, (each) => {
    const callee = each.kind === 'Call' && each.args.some(({ star }) => star) ? each.callee : undefined;
    const source = callee?.kind === 'Name' ? bound.lookUpFrom(callee, callee.name)?.declarations[0] : undefined;
    isFound ||= source?.kind === 'parameter';
  });
  return isFound;
}

function returnsParameter(node: FunctionDef): boolean {
  return returnsIn(node).some(({ value }) =>
    node.parameters.some(({ name }) => value?.kind === 'Name' && value.name === name.name),
  );
}

function standardNameOf(type: Type): string {
  return (type.kind === 'instance' && type.of.standardName) || '';
}

function returnsIn(node: FunctionDef): Return[] {
  const found: Return[] = [];
  walkBody(node, (each) => {
    if (each.kind === 'Return') found.push(each);
    return each.kind !== 'FunctionDef' && each.kind !== 'ClassDef';
  });
  return found;
}

/** An abstract method, or one of a protocol, whose empty body says nothing. */
function isLeftToOthers({ engine, module }: ProjectModule, node: FunctionDef): boolean {
  if (!isPlaceholderBody(engine, module, node)) return false;
  const owner = classOfMethod(node);
  const isOfProtocol = owner !== undefined && headerOf(engine, handleOfNode(module, owner)).isProtocol;
  return isOfProtocol || (traitsOf(engine, module, node).traits & (Trait.Abstract | Trait.Overload)) !== 0;
}

/** People write `Iterator` for a generator that only yields, unless it is for `@contextmanager`. */
function generatorForms({ engine }: ProjectModule, node: FunctionDef, form: Type): Type[] {
  const isGenerator = isInstanceOf(form, node.isAsync ? 'typing.AsyncGenerator' : 'typing.Generator');
  const [element, ...rest] = form.args;
  const isManager = node.decorators.some((each) => lastNameOf(each).endsWith('contextmanager'));
  if (!isGenerator || isManager || !rest.every(isNone)) return [form];
  return [standardInstance(engine, node.isAsync ? 'typing.AsyncIterator' : 'typing.Iterator', [element!]), form];
}
