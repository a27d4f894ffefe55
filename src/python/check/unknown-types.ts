/** The rules of strict mode that ask for every type to be known. */

import { headerOf } from '../infer/classes/header.js';
import { report } from '../infer/context.js';
import { signatureOf } from '../infer/declarations/function.js';
import { returnTypeOf } from '../infer/declarations/returns.js';
import { hasReceiver } from '../infer/declarations/traits.js';
import { handleOfNode } from '../program/handles.js';
import type { Rule } from '../rules.js';
import type { ClassDef, FunctionDef, Node, Span } from '../syntax/tree.js';
import { isFunctionLike } from '../types/predicates.js';
import { Contains, type Type } from '../types/type.js';
import { type Checker, isEnabled, quoted, typeOf } from './checker.js';

export function checkKnownDefinition(cx: Checker, node: FunctionDef | ClassDef): void {
  const rule = node.kind === 'ClassDef' ? 'reportUntypedClassDecorator' : 'reportUntypedFunctionDecorator';
  for (const decorator of isEnabled(cx, rule) ? node.decorators : []) {
    if (typeOf(cx, decorator).kind === 'unknown')
      report(cx, rule, decorator, 'The type of this decorator is unknown, so it is ignored');
  }
  if (node.kind === 'FunctionDef') checkKnownSignature(cx, node);
  else if (headerOf(cx.engine, handleOfNode(cx.module, node)).hasUnknownBase) {
    for (const { name, value } of node.args)
      if (!name && typeOf(cx, value).kind === 'unknown')
        report(cx, 'reportUntypedBaseClass', value, 'This base class is unknown');
  }
}

export function checkKnownType(cx: Checker, node: Node, type: Type): void {
  if (node.kind === 'Lambda' && type.kind === 'function' && type.of.returnType)
    requireKnown(cx, 'reportUnknownLambdaType', node, type.of.returnType, 'The result of this lambda');
  if (!(type.flags & Contains.Unknown)) return;
  if (node.kind === 'Attribute')
    requireKnown(cx, 'reportUnknownMemberType', node.member, type, `"${node.member.name}"`);
  else if (node.kind === 'Name' && cx.module.bound.declarationAt(node) && node.name !== '_')
    requireKnown(cx, 'reportUnknownVariableType', node, type, `"${node.name}"`);
  const isEmpty =
    (node.kind === 'List' && node.elements.length === 0) || (node.kind === 'Dict' && node.entries.length === 0);
  if (node.parent?.kind === 'Argument' && node.kind !== 'Identifier' && !isEmpty)
    requireKnown(cx, 'reportUnknownArgumentType', node, type, 'This argument');
}

function checkKnownSignature(cx: Checker, node: FunctionDef): void {
  if (!isEnabled(cx, 'reportMissingParameterType') && !isEnabled(cx, 'reportUnknownParameterType')) return;
  const { engine, module } = cx;
  const signature = signatureOf(engine, module, node);
  for (const { name, annotation } of node.parameters.slice(hasReceiver(node, signature.of) ? 1 : 0)) {
    if (name.name === '_') continue;
    if (!annotation) report(cx, 'reportMissingParameterType', name, `"${name.name}" has no annotation`);
    requireKnown(cx, 'reportUnknownParameterType', name, typeOf(cx, name), `"${name.name}"`);
  }
  if (isEnabled(cx, 'reportUnknownParameterType'))
    requireKnown(cx, 'reportUnknownParameterType', node.name, returnTypeOf(engine, signature), 'The result');
}

/** A bare generic class and a function are judged where they are declared. */
function requireKnown(cx: Checker, rule: Rule, at: Span, type: Type, subject: string): void {
  if (!(type.flags & Contains.Unknown) || type.kind === 'class' || isFunctionLike(type) || !isEnabled(cx, rule)) return;
  const account = type.kind === 'unknown' ? 'an unknown type' : `a partly unknown type, ${quoted(cx, type)}`;
  report(cx, rule, at, `${subject} has ${account}`);
}
