/** Evaluates a type expression to the type that it denotes. */

import { isWithin } from '../../syntax/enclosing.js';
import { quotedAnnotationErrorOf, quotedAnnotationOf } from '../../syntax/quoted-annotation.js';
import type { Attribute, Binary, Expression, Name, StringLiteral, Subscript } from '../../syntax/tree.js';
import { aliasReference, classObject, instanceOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { isGradual } from '../../types/predicates.js';
import type { Type, TypeVarType } from '../../types/type.js';
import { membersOf, unionOf } from '../../types/union.js';
import { defaultInstanceOf } from '../classes/generics.js';
import { adopt, type Context, noteType, report } from '../context.js';
import { infer, operandTypeOf, tryInfer } from '../expressions/expression.js';
import { isAboutOrder } from '../flow/reference.js';
import { frameworksOfCallee, typeMadeByLibrary } from '../framework.js';
import { locateName } from '../names/resolve.js';
import { noneType, tupleOf } from '../standard.js';
import { factoryTypeOf } from '../synthesis/factories.js';
import { applyAlias, isRecursiveAlias } from './aliases.js';
import { type Meaning, meaningOf } from './meaning.js';
import { indexesOf } from './mentions.js';
import { checkSubscriptedClass, checkUnionOperator } from './newer-spellings.js';
import { evaluateClassOf, evaluateForm } from './special-forms.js';
import { typeSpelledBy } from './spelling.js';
import { evaluateArguments, evaluateTupleElements } from './type-arguments.js';
import {
  defaultArgumentsOf,
  isDeclaredInBrackets,
  typeParametersOf,
  type VariableMeaning,
  variableInScope,
  variableOf,
} from './type-variables.js';

/** Where a type expression stands. */
export interface Site {
  readonly cx: Context;
  /** The definition that binds type variables not yet in scope. With `nothing` they stay free, and with `callable` they are left to the `Callable` around them; else they are errors. */
  readonly binder: Handle | 'nothing' | 'callable' | undefined;
  readonly isInAlias: boolean;
  /** Python does not evaluate it on the spot, so it may name what comes later. */
  readonly isDeferred: boolean;
  /** It is an ordinary expression, as in `Optional[cls]`, and may hold any value. */
  readonly isValue: boolean;
}

export function siteFor(cx: Context, traits: Partial<Site> = {}): Site {
  const isDeferred = traits.isDeferred || cx.frame.module.isStub;
  return {
    cx,
    binder: traits.binder,
    isInAlias: traits.isInAlias ?? false,
    isDeferred,
    isValue: traits.isValue ?? false,
  };
}

export function evaluateType(site: Site, node: Expression): Type {
  return noteType(site.cx, node, denotedBy(site, node), 'denoted');
}

/** Reports an expression that is no type. */
export function invalid({ cx }: Site, node: Expression, message: string): Type {
  report(cx, 'reportInvalidTypeForm', node, message);
  return cx.engine.types.unknown;
}

/** Evaluates what a string holds with `evaluate`, and anything else directly. */
export function throughQuotes<T>(site: Site, node: Expression, evaluate: (site: Site, node: Expression) => T): T {
  const quoted =
    node.kind === 'String' && node.form === 'str' && !isRaw(site, node)
      ? quotedAnnotationOf(site.cx.frame.module.file, node)
      : undefined;
  return quoted ? throughQuotes({ ...site, isDeferred: true, isValue: false }, quoted, evaluate) : evaluate(site, node);
}

/** A type variable of any form, with the owner that it has at this place. */
export function evaluateVariable(
  { cx, binder, isInAlias, isValue }: Site,
  node: Expression,
  meaning: VariableMeaning,
): TypeVarType {
  const { engine, frame } = cx;
  const { handle } = meaning;
  if (isDeclaredInBrackets(handle)) return variableOf(engine, meaning, handle.parent);
  if (binder === 'nothing') return variableOf(engine, meaning, undefined);

  if (binder === 'callable')
    return variableInScope(engine, frame.module, node, handle) ?? variableOf(engine, meaning, undefined);
  const own = binder && variableOf(engine, meaning, binder);
  const isListed = own !== undefined && typeParametersOf(engine, own.of.owner!).includes(own);
  if (isListed) return own;
  const outer = variableInScope(engine, frame.module, node, handle);
  if (outer) return outer;
  if (own && !isInAlias) return own;
  if (!isValue || node.parent?.parent?.kind !== 'Assign') {
    report(
      cx,
      'reportGeneralTypeIssues',
      node,
      `No function, class or alias binds the type variable "${handle.name}" here`,
    );
  }
  return variableOf(engine, meaning, undefined);
}

function denotedBy(site: Site, node: Expression): Type {
  switch (node.kind) {
    case 'Name':
    case 'Attribute':
      return evaluateReference(site, node);
    case 'Subscript':
      return evaluateSubscript(site, node);
    case 'String':
      return evaluateQuoted(site, node);
    case 'Missing':
      return site.cx.engine.types.unknown;
    default:
      if (node.kind === 'Binary' && node.operator === '|') return evaluateUnion(site, node);
      if (node.kind === 'Constant' && node.value === 'None') return noneType(site.cx.engine);
      if (node.kind === 'Call') {
        const made = typeMadeByLibrary(site.cx.engine, site.cx.frame.module, node);
        if (made) return made;
      }
      return site.isValue && node.kind !== 'Starred'
        ? spelledByValue(site, node)
        : invalid(site, node, `${describe(node)} is not a type`);
  }
}

function describe(node: Expression): string {
  if (node.kind === 'Constant') return node.value === '...' ? 'Here "..."' : `The value ${node.value}`;
  const nouns: Partial<Record<Expression['kind'], string>> = {
    Call: 'A call',
    List: 'A list',
    Tuple: 'A tuple',
    Dict: 'A dict',
    Number: 'A number',
    FormattedString: 'An f-string',
    Starred: 'Here an unpacked expression',
  };
  return nouns[node.kind] ?? 'This expression';
}

function spelledByValue({ cx }: Site, node: Expression): Type {
  return typeSpelledBy(cx.engine, infer(cx, node)) ?? cx.engine.types.unknown;
}

function isRaw({ cx, isValue }: Site, { start }: StringLiteral): boolean {
  return !isValue && /r/i.test(cx.frame.module.file.text[start]!);
}

function evaluateQuoted(site: Site, node: StringLiteral): Type {
  const error = quotedAnnotationErrorOf(site.cx.frame.module.file, node);
  if (!error && isRaw(site, node)) return invalid(site, node, 'A raw string cannot hold a type');
  if (!error) return throughQuotes(site, node, evaluateType);
  return site.isValue
    ? site.cx.engine.types.unknown
    : invalid(site, node, `This string does not hold a type expression. ${error.message}`);
}

function evaluateUnion(site: Site, node: Binary): Type {
  const operands: Expression[] = [];
  let rest: Expression = node;
  for (; rest.kind === 'Binary' && rest.operator === '|'; rest = rest.left) operands.push(rest.right);
  operands.push(rest);
  operands.reverse();
  const members = operands.map((operand) => evaluateType(site, operand));

  if (!site.isDeferred && !members.some(({ kind }) => kind === 'unknown')) checkUnionOperator(site.cx, node);

  // `"Later" | int` raises a TypeError, unless the other side is an object of `typing`.
  const quoted = operands.find((operand) => operand.kind === 'String');
  const isForgiving = operands.some((operand, i) => operand.kind === 'Subscript' || members[i]!.kind === 'typeVar');
  if (quoted && !site.isDeferred && !isForgiving) {
    report(site.cx, 'reportGeneralTypeIssues', quoted, 'A string cannot be an operand of "|"; quote the whole union');
  }
  return unionOf(site.cx.engine, members);
}

function evaluateReference(site: Site, node: Name | Attribute): Type {
  const { engine, frame } = site.cx;
  const meaning = meaningOf(engine, frame.module, node);
  checkDefinedInTime(site, node);
  switch (meaning.kind) {
    case 'form':
      return evaluateForm(site, meaning.name, node, undefined);
    case 'class':
      if (meaning.handle.standardName === 'builtins.type') return classObject(engine, engine.types.any, 'bare');
      return defaultInstanceOf(engine, meaning.handle);
    case 'alias':
      return useAlias(site, meaning.handle, defaultArgumentsOf(engine, meaning.handle));
    case 'typeVariable':
      if (meaning.form === 'typeVar') {
        const variable = evaluateVariable(site, node, meaning);
        const isStray = !variable.of.owner && typeof site.binder !== 'string' && !site.isValue;
        return isStray ? engine.types.unknown : variable;
      }
      if (site.isValue) return engine.types.unknown;
      return invalid(
        site,
        node,
        `The ${meaning.form === 'paramSpec' ? 'ParamSpec' : 'TypeVarTuple'} "${meaning.handle.name}" cannot stand as a type here`,
      );
    default:
      return (
        (meaning.kind === 'call' && factoryTypeOf(engine, meaning.module, meaning.call)) ||
        evaluateNonType(site, node, meaning)
      );
  }
}

/** A name that declares no type: an error, unless nothing is known of it. */
function evaluateNonType(site: Site, node: Name | Attribute, meaning: Meaning): Type {
  const { cx } = site;
  const { engine, frame } = cx;
  if (site.isValue) return spelledByValue(site, node);
  if (node.kind === 'Name' && meaning.kind === 'unresolved' && locateName(engine, frame.module, node))
    return engine.types.unknown;

  // A module with a fallback under `except ImportError` may well have what the fallback lacks.
  if (node.kind === 'Attribute' && tryInfer(cx, node.value).type.kind === 'union') return engine.types.unknown;
  const made = meaning.kind === 'call' && typeMadeByLibrary(engine, meaning.module, meaning.call);
  if (made) return made;
  const type = inferOutOfOrder(cx, node);
  // `Alias = Base.Inner`, where `Base` is itself another name for a class.
  if (meaning.kind === 'unresolved' && type.kind === 'class' && type.detail !== 'orSubclass') return type.of;
  if (meaning.kind === 'call' && type.kind === 'class' && type.detail === 'exact') {
    // `User = get_user_model()`
    const callee = operandTypeOf(engine, meaning.module.frame, meaning.call.callee);
    if (frameworksOfCallee(engine, callee).length > 0) return type.of;
  }
  const isOpaque = membersOf(type).some((member) => isGradual(member.kind === 'class' ? member.of : member));
  const isCallResult = meaning.kind === 'call' && type.kind === 'any';
  if (node.kind === 'Name' && namesItself(cx, node))
    return invalid(site, node, `"${node.name}" is annotated with itself`);
  if ((isOpaque && !isCallResult && (type.kind === 'any' || !namesParameter(cx, node))) || type.kind === 'never')
    return type.kind === 'any' ? type : engine.types.unknown;
  const name = node.kind === 'Name' ? node.name : node.member.name;
  return invalid(site, node, `"${name}" is ${type.kind === 'module' ? 'a module' : 'a value'}, not a type`);
}

/** A value within a type expression, which may be evaluated long after the point at which it stands. */
export function inferOutOfOrder(cx: Context, node: Expression): Type {
  const { type, notes } = tryInfer(cx, node);
  adopt(cx, { notes: notes.filter((note) => note.kind !== 'problem' || !isAboutOrder(cx, note)) });
  return type;
}

function namesParameter({ engine, frame }: Context, node: Name | Attribute): boolean {
  return node.kind === 'Name' && locateName(engine, frame.module, node)?.symbol.declarations[0]?.kind === 'parameter';
}

function namesItself({ engine, frame }: Context, node: Name): boolean {
  const located = locateName(engine, frame.module, node);
  const declarations = located?.module === frame.module ? located.symbol.declarations : [];
  return declarations.some((d) => d.kind === 'variable' && d.annotation !== undefined && isWithin(node, d.annotation));
}

function checkDefinedInTime({ cx, isDeferred }: Site, node: Name | Attribute): void {
  if (isDeferred || node.kind !== 'Name') return;
  const { module } = cx.frame;
  const located = locateName(cx.engine, module, node);
  const first = located?.module === module ? located.symbol.declarations[0] : undefined;
  if (!first || first.kind === 'typeParameter' || first.kind === 'parameter') return;
  if ((first.kind === 'variable' ? first.node.parent! : first.node).end <= node.start) return;
  let scope = module.bound.scopeAround(node);
  while (scope !== located!.symbol.scope && scope.parent && (scope.kind === 'class' || scope.kind === 'typeParameters'))
    scope = scope.parent;
  const isLoopVariable = first.kind === 'variable' && !/Assign$/.test(first.node.parent!.kind);
  if (scope === located!.symbol.scope && !isLoopVariable) {
    report(cx, 'reportUndefinedVariable', node, `"${node.name}" is not defined yet; quote it to refer forward`);
  }
}

function useAlias({ cx, isInAlias }: Site, alias: Handle, args: readonly Type[]): Type {
  const { engine } = cx;
  return isInAlias && isRecursiveAlias(engine, alias)
    ? aliasReference(engine, alias, args)
    : applyAlias(engine, alias, args);
}

function evaluateSubscript(site: Site, node: Subscript): Type {
  const { engine, frame } = site.cx;
  const meaning = meaningOf(engine, frame.module, node.value);
  if (node.value.kind === 'Name') checkDefinedInTime(site, node.value);
  if (meaning.kind === 'form') {
    // `Literal[(1, 2)]` is a tuple value, which no literal can be.
    const isWhole = meaning.name === 'Literal' && node.index.kind === 'Tuple' && node.index.parenthesized;
    return evaluateForm(site, meaning.name, node, isWhole ? [node.index] : indexesOf(node));
  }
  if (meaning.kind === 'class') return specializeClass(site, meaning.handle, node);
  if (meaning.kind === 'alias') return useAlias(site, meaning.handle, evaluateArguments(site, meaning.handle, node));
  const made = meaning.kind === 'call' ? factoryTypeOf(engine, meaning.module, meaning.call) : undefined;
  if (made?.args.length) return specializeClass(site, made.of, node);
  if (site.isValue && node.value.kind !== 'Subscript') {
    const base = infer(site.cx, node.value);
    if (base.kind === 'class' && base.of.kind === 'instance') return specializeClass(site, base.of.of, node);
    infer(site.cx, node.index);
    return engine.types.unknown;
  }
  // Only the first subscript of `A[b][c][d]` can be right, and such a chain may be thousands long.
  let inner = node.value;
  while (inner.kind === 'Subscript' && inner.value.kind === 'Subscript') inner = inner.value;
  const base = evaluateType(site, inner);
  return isGradual(base) || site.isValue
    ? engine.types.unknown
    : invalid(site, node, 'This type takes no type arguments');
}

export function specializeClass(site: Site, cls: Handle, node: Subscript): Type {
  const { engine } = site.cx;
  if (!site.isDeferred) checkSubscriptedClass(site.cx, node);
  if (cls.standardName === 'builtins.tuple') return tupleOf(engine, evaluateTupleElements(site, indexesOf(node)));
  if (cls.standardName === 'builtins.type') return evaluateClassOf(site, node);
  return instanceOf(engine, cls, evaluateArguments(site, cls, node));
}
