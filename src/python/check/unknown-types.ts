/** The rules of strict mode that ask for every type to be known. */

import { givesValue } from '../binding/scope.js';
import { meaningOfDeclaration } from '../infer/annotations/meaning.js';
import { calledSignaturesOf } from '../infer/answers.js';
import { matchArguments } from '../infer/calls/matching.js';
import type { Actual } from '../infer/calls/site.js';
import { headerOf } from '../infer/classes/header.js';
import { report } from '../infer/context.js';
import { signatureOf } from '../infer/declarations/function.js';
import { typeOfImport } from '../infer/declarations/imports.js';
import { returnTypeOf } from '../infer/declarations/returns.js';
import { hasReceiver } from '../infer/declarations/traits.js';
import { isRoomToFill } from '../infer/declarations/widening.js';
import { iteratedTypeOf } from '../infer/expressions/protocols.js';
import { resolveImport, standardNameOf } from '../infer/names/resolve.js';
import { handleOfNode } from '../program/handles.js';
import type { Rule } from '../rules.js';
import { enclosingFunction } from '../syntax/enclosing.js';
import type {
  Argument,
  Call,
  ClassDef,
  Expression,
  FunctionDef,
  ImportAlias,
  Lambda,
  Name,
  Node,
  Return,
  Span,
} from '../syntax/tree.js';
import { rewrite } from '../types/substitute.js';
import type { FunctionType } from '../types/type.js';
import { Contains, type Type } from '../types/type.js';
import { mapUnion } from '../types/union.js';
import { type Checker, isEnabled, quoted, typeOf } from './checker.js';

export function checkKnownDefinition(cx: Checker, node: FunctionDef | ClassDef): void {
  const rule = node.kind === 'ClassDef' ? 'reportUntypedClassDecorator' : 'reportUntypedFunctionDecorator';
  for (const decorator of isEnabled(cx, rule) ? node.decorators : []) {
    const type = typeOf(cx, decorator);
    if (
      type.kind === 'unknown' ||
      (node.kind === 'FunctionDef' &&
        type.kind === 'function' &&
        !type.of.declaration &&
        isPartlyUnknown(returnTypeOf(cx.engine, type)))
    )
      report(cx, rule, decorator, 'This decorator, or what it makes, is of unknown type');
  }
  if (node.kind === 'FunctionDef') checkKnownSignature(cx, node);
  else if (headerOf(cx.engine, handleOfNode(cx.module, node)).hasUnknownBase) {
    for (const { name, value } of node.args)
      if (!name && typeOf(cx, value).kind === 'unknown')
        report(cx, 'reportUntypedBaseClass', value, 'This base class is unknown');
  }
}

export function checkKnownType(cx: Checker, node: Node, type: Type): void {
  if (node.kind === 'Call') checkKnownArguments(cx, node);
  if (!(type.flags & Contains.Unknown)) return;
  if (node.kind === 'Lambda' && type.kind === 'function') checkKnownLambda(cx, node, type);
  else if (node.kind === 'Attribute' && isEnabled(cx, 'reportUnknownMemberType')) {
    const isStored = cx.module.bound.declarationAt(node) !== undefined;
    if (isStored && (node.parent?.kind === 'AnnotatedAssign' || typeOf(cx, node.value).kind === 'unknown')) return;
    const isClassPassed = type.kind === 'class' && node.parent?.kind === 'Argument';
    if (!isClassPassed)
      requireKnown(
        cx,
        'reportUnknownMemberType',
        node.member,
        isStored ? withoutEmpty(cx, type) : type,
        `"${node.member.name}"`,
      );
  } else if (node.kind === 'Name' && node.name !== '_' && holdsValue(cx, node))
    requireKnown(cx, 'reportUnknownVariableType', node, withoutEmpty(cx, type), `"${node.name}"`);
}

export function checkKnownReturn(cx: Checker, { value }: Return): void {
  if (value && isEnabled(cx, 'reportUnknownVariableType'))
    requireKnown(cx, 'reportUnknownVariableType', value, typeOf(cx, value), 'The returned value');
}

export function checkKnownImport(cx: Checker, alias: ImportAlias): void {
  const declaration = isEnabled(cx, 'reportUnknownVariableType') ? cx.module.bound.declarationAt(alias) : undefined;
  if (declaration?.kind !== 'import') return;
  const source = resolveImport(cx.engine, cx.module, declaration);
  if (
    source.kind === 'declaration' &&
    meaningOfDeclaration(cx.engine, source.module, source.declaration).kind === 'alias'
  )
    return;
  const type = typeOfImport(cx.engine, cx.module, declaration);
  requireKnown(cx, 'reportUnknownVariableType', declaration.node, withoutEmpty(cx, type), `"${declaration.name}"`);
}

function checkKnownLambda(cx: Checker, node: Lambda, { of: { parameters, returnType } }: FunctionType): void {
  for (const [index, { type }] of parameters.entries()) {
    const { name } = node.parameters[index]!;
    if (!name.name.startsWith('_')) requireKnown(cx, 'reportUnknownLambdaType', name, type, `"${name.name}"`);
  }
  requireKnown(cx, 'reportUnknownLambdaType', node.body, withoutEmpty(cx, returnType!), 'The result of this lambda');
}

/** A test of the class is how a value comes to be known. */
const CLASS_TEST = /^builtins\.is(?:instance|subclass)$/;

function checkKnownArguments(cx: Checker, node: Call): void {
  if (!isEnabled(cx, 'reportUnknownArgumentType')) return;
  const { engine, module } = cx;
  const actuals = node.args.map(({ star, name, value }): Actual => {
    const kind = star === '*' ? 'spread' : star ? 'mapping' : name ? 'keyword' : 'positional';
    return {
      kind,
      name: name?.name ?? '',
      argument: { star, node: value },
      type: passedBy(cx, star, typeOf(cx, value)),
      isOptional: false,
    };
  });
  if (!actuals.some(({ type }) => type!.flags & Contains.Unknown)) return;
  const [callee] = calledSignaturesOf(engine, module, node);
  if (!callee && node.args.length === 1 && standardNameOf(engine, module, node.callee) === 'builtins.type')
    requireKnown(cx, 'reportUnknownArgumentType', node.args[0]!, actuals[0]!.type!, 'This argument');
  if (!callee || CLASS_TEST.test(callee.of.declaration?.standardName ?? '')) return;
  for (const { actual, parameter } of matchArguments(engine, callee.of, actuals).pairs) {
    const type = actual.type!;
    const wanted = parameter.type;
    // What takes anything, or gives back whatever it is given, is none the worse for it.
    if (wanted.kind === 'any' || wanted.kind === 'typeVar' || (type.kind !== 'unknown' && isPartlyUnknown(wanted)))
      continue;
    if (!holdsOnlyEmpty(cx, actual.argument.node!, type))
      requireKnown(cx, 'reportUnknownArgumentType', actual.argument.node!, type, 'This argument');
  }
}

/** The type of each value that an argument passes. */
function passedBy({ engine }: Checker, star: Argument['star'], type: Type): Type {
  if (!star || !(type.flags & Contains.Unknown)) return type;
  return star === '*'
    ? (iteratedTypeOf(engine, type) ?? type)
    : mapUnion(engine, type, (mapping) => mapping.args.at(-1) ?? mapping);
}

/** Nothing can be added to the list in `log({"rows": []})` before it is passed. */
function holdsOnlyEmpty({ engine }: Checker, node: Expression, type: Type): boolean {
  const { empty, any } = engine.types;
  const isWrittenOut = /^(?:List|Set|Dict|Tuple|Logical|Conditional)$/.test(node.kind);
  return (
    isWrittenOut && !isPartlyUnknown(rewrite(engine, type, Contains.Unknown, (leaf) => (leaf === empty ? any : leaf)))
  );
}

/** `rows = []` is judged where it is used. */
function withoutEmpty({ engine }: Checker, type: Type): Type {
  return mapUnion(engine, type, (member) => (member.args[0] === engine.types.empty ? undefined : member));
}

function holdsValue({ engine, module }: Checker, target: Name): boolean {
  const declaration = module.bound.declarationAt(target);
  if (!declaration || !givesValue(declaration)) return false;
  return enclosingFunction(target) !== undefined || meaningOfDeclaration(engine, module, declaration).kind !== 'alias';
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

/** A class that is named without arguments is known, and a function's result is judged where it is declared or called. */
function isPartlyUnknown(type: Type, seen = new Set<Type>()): boolean {
  if (!(type.flags & Contains.Unknown) || seen.has(type) || isRoomToFill(type)) return false;
  const isOpen = (part: Type | undefined): boolean => part !== undefined && isPartlyUnknown(part, seen.add(type));
  switch (type.kind) {
    case 'unknown':
      return true;
    case 'class':
      return type.detail !== 'bare' && isOpen(type.of);
    case 'repeated':
      return isOpen(type.of);
    case 'function':
      return (
        type.of.parameters.some((each) => isOpen(each.type)) ||
        (!type.of.boundTo && type.of.declaration !== undefined && isOpen(type.of.returnType))
      );
    case 'property':
      return false;
    default:
      return type.args.some(isOpen);
  }
}

function requireKnown(cx: Checker, rule: Rule, at: Span, type: Type, subject: string): void {
  if (!isEnabled(cx, rule) || !isPartlyUnknown(type)) return;
  const account = type.kind === 'unknown' ? 'an unknown type' : `a partly unknown type, ${quoted(cx, type)}`;
  report(cx, rule, at, `${subject} has ${account}`);
}
