/** The definitions of type aliases: `type X = ...`, `X: TypeAlias = ...` and `X = TypeAliasType(...)`. */

import { aliasDefinitionOf, aliasEvaluationOf, isCircularAlias } from '../infer/annotations/aliases.js';
import { isExplicitAlias, meaningOf, meaningOfDeclaration } from '../infer/annotations/meaning.js';
import { typeParametersOf } from '../infer/annotations/type-variables.js';
import { report } from '../infer/context.js';
import { handleOfNode } from '../program/handles.js';
import { enclosingFunction } from '../syntax/enclosing.js';
import { keywordArgument } from '../syntax/idioms.js';
import type { AnnotatedAssign, Assign, Call, Span, TypeAlias } from '../syntax/tree.js';
import type { Handle } from '../types/handle.js';
import { typeVariablesIn } from '../types/substitute.js';
import { type Checker, reject } from './checker.js';
import { checkParameterOrder } from './type-parameter-order.js';

export function checkTypeStatement(cx: Checker, node: TypeAlias): void {
  if (enclosingFunction(node)) reject(cx, node.name, 'A type alias cannot be defined in a function');
  const alias = handleOfNode(cx.module, node);
  checkNotCircular(cx, node.name, alias);
  checkParameterOrder(cx, node, typeParametersOf(cx.engine, alias));
}

export function checkAliasAssignment(cx: Checker, node: Assign | AnnotatedAssign): void {
  const { engine, module } = cx;
  const isExplicit = node.kind === 'AnnotatedAssign' && isExplicitAlias(engine, module, node.annotation);
  const mayBeImplicit = (node.value?.kind === 'Subscript' || node.value?.kind === 'Binary') && !enclosingFunction(node);
  if (!isExplicit && node.value?.kind !== 'Call' && !mayBeImplicit) return;
  const target = node.kind === 'Assign' ? node.targets[0]! : node.target;
  if (isExplicit && !node.value) reject(cx, target, 'A type alias needs a value');
  const declaration = module.bound.declarationAt(target);
  const meaning = declaration && meaningOfDeclaration(engine, module, declaration);
  if (node.value?.kind === 'Call' && node.value.args.length < 2 && meaning?.kind === 'alias')
    report(cx, 'reportCallIssue', node.value, '"TypeAliasType" takes a name and a type');
  if (meaning?.kind !== 'alias') return;
  if (enclosingFunction(node)) reject(cx, target, 'A type alias cannot be defined in a function');
  checkNotCircular(cx, target, meaning.handle);
  checkParameterOrder(cx, { name: target, typeParameters: [] }, typeParametersOf(engine, meaning.handle));
  const call = aliasDefinitionOf(engine, meaning.handle)?.call;
  if (call) checkAliasCall(cx, call);
  else checkOwnVariables(cx, target, meaning.handle);
}

function checkNotCircular(cx: Checker, at: Span, alias: Handle): void {
  if (isCircularAlias(cx.engine, alias)) reject(cx, at, `The alias "${alias.name}" leads back to itself`);
}

/** In a generic class, `Pair: TypeAlias = tuple[T, T]` could mean the class's `T` or one of its own. */
function checkOwnVariables(cx: Checker, at: Span, alias: Handle): void {
  const { engine } = cx;
  const borrowed = typeVariablesIn(engine, aliasEvaluationOf(engine, alias).type).find(
    ({ of }) => of.owner && of.owner !== alias,
  );
  if (borrowed)
    reject(cx, at, `An alias cannot use ${borrowed.of.name}, which belongs to "${borrowed.of.owner!.name}"`);
}

function checkAliasCall(cx: Checker, call: Call): void {
  const extra = call.args.find(({ name }, index) =>
    name ? !/^(?:name|value|type_params)$/.test(name.name) : index > 1,
  );
  if (extra) report(cx, 'reportCallIssue', extra, '"TypeAliasType" takes only a name, a type and "type_params"');
  const list = keywordArgument(call.args, 'type_params');
  if (!list) return;
  const isVariable = (node: typeof list): boolean => meaningOf(cx.engine, cx.module, node).kind === 'typeVariable';
  if (list.kind !== 'Tuple' || !list.elements.every(isVariable))
    reject(cx, list, '"type_params" must be a tuple of type variables, written in place');
}
