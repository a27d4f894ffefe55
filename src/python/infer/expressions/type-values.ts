/** Types in ordinary expressions: `list[int]`, `int | None`, `TypeVar("T")`, and what is passed as a `TypeForm`. */

import type { Call, Expression, Subscript } from '../../syntax/tree.js';
import { isGradual, isInstanceOf, isNone } from '../../types/predicates.js';
import type { Type, TypeVariable } from '../../types/type.js';
import { membersOf, unionOf } from '../../types/union.js';
import { aliasEvaluationOf } from '../annotations/aliases.js';
import { formOf, type Meaning, meaningOf, meaningOfDeclaration } from '../annotations/meaning.js';
import { typeSpelledBy, valueOfMeaning, valueSpelling } from '../annotations/spelling.js';
import { evaluateDefault } from '../annotations/type-arguments.js';
import { evaluateType, siteFor, specializeClass } from '../annotations/type-expression.js';
import { typeParametersOf, writtenInCall } from '../annotations/type-variables.js';
import { readSpecialMember } from '../classes/access.js';
import { metaclassOf } from '../classes/header.js';
import { findMember } from '../classes/members.js';
import { adopt, branchOf, type Context, hasMismatch, noteType, report } from '../context.js';
import { isNewTypeItself } from '../relations/class-objects.js';
import { standardInstance } from '../standard.js';
import { infer, mayBeTypeForm } from './expression.js';

/** `Generic[...]` as a value; undefined if the subscript is an ordinary one. */
export function inferSpecialization(cx: Context, node: Subscript, base: Type): Type | undefined {
  const { engine, frame } = cx;
  if (base.kind !== 'class' && !base.carries && base.kind !== 'unknown') return undefined;
  const site = siteFor(cx, { isValue: true });
  const meaning = meaningOf(engine, frame.module, node.value);
  if (meaning.kind === 'alias' || meaning.kind === 'form')
    return valueSpelling(engine, evaluateType(site, node), formOf(engine, frame.module, node));
  if (base.kind !== 'class' || base.of.kind !== 'instance' || isNewTypeItself(engine, base)) return undefined;

  const cls = base.of.of;
  const isGeneric = typeParametersOf(engine, cls).length > 0 || cls.standardName === 'builtins.type';
  if (isGeneric) return valueSpelling(engine, specializeClass(site, cls, node));
  // `Color["RED"]` is a lookup by the metaclass.
  if (readSpecialMember(engine, base, '__getitem__') || !findMember(engine, cls, '__class_getitem__')) return undefined;
  infer(cx, node.index);
  return base;
}

/** `int | None`; undefined unless both sides spell types. */
export function inferUnionOfTypes({ engine }: Context, left: Type, right: Type): Type | undefined {
  const spellsType = (side: Type): boolean =>
    side.kind === 'class' || (side.carries !== undefined && !isInstanceOf(side, 'functools.partial'));
  if (
    ![left, right].some(spellsType) ||
    ![left, right].every((side) => spellsType(side) || isNone(side) || isGradual(side))
  )
    return undefined;
  const hasOwnOperator = (side: Type): boolean => {
    const metaclass =
      side.kind === 'class' && side.of.kind === 'instance' ? metaclassOf(engine, side.of.of) : undefined;
    const method = metaclass?.kind === 'instance' ? findMember(engine, metaclass.of, '__or__') : undefined;
    return method !== undefined && method.owner.standardName === undefined;
  };
  if (hasOwnOperator(left)) return undefined;
  return valueSpelling(
    engine,
    unionOf(
      engine,
      [left, right].map((side) => typeSpelledBy(engine, side) ?? engine.types.unknown),
    ),
  );
}

/** The expression as a type, where a `TypeForm` is expected and it is a valid type expression. */
export function asTypeForm(cx: Context, node: Expression, expected: Type): Type | undefined {
  if (!mayBeTypeForm(expected)) return undefined;
  const acceptsText = membersOf(expected).some((member) => isInstanceOf(member, 'builtins.str'));
  const acceptsNone = node.kind === 'Constant' && membersOf(expected).some(isNone);
  if ((node.kind === 'String' && acceptsText) || acceptsNone) return undefined;
  const trial = branchOf(cx);
  const type = evaluateType(siteFor(trial), node);
  const { engine, frame } = cx;
  // `Optional`, `Final[int]` and `T` can be meant as nothing but types, so their faults stand.
  const isForm =
    formOf(engine, frame.module, node) !== undefined || meaningOf(engine, frame.module, node).kind === 'typeVariable';
  if (!isForm && (hasMismatch(trial) || type.kind === 'unknown')) return undefined;
  adopt(cx, trial);
  return standardInstance(engine, 'typing_extensions.TypeForm', [type]);
}

/** `TypeVar(...)`, its kin, `TypeAliasType(...)` and `TypeForm(...)`; undefined for any other call. */
export function inferTypeDefinition(cx: Context, node: Call, callee: Type): Type | undefined {
  const { engine, frame } = cx;
  if (callee.carries && formOf(engine, frame.module, node.callee) === 'TypeForm') return inferTypeFormCall(cx, node);
  const className = callee.kind === 'class' && callee.of.kind === 'instance' ? callee.of.of.standardName : undefined;
  if (!className || !/^typing\.(TypeVar|ParamSpec|TypeVarTuple|TypeAliasType)$/.test(className)) return undefined;
  const target = node.parent?.kind === 'Assign' ? node.parent.targets[0] : undefined;
  const declaration = target?.kind === 'Name' ? frame.module.bound.declarationAt(target) : undefined;
  const meaning: Meaning | undefined = declaration && meaningOfDeclaration(engine, frame.module, declaration);
  if (meaning?.kind !== 'typeVariable' && meaning?.kind !== 'alias') return undefined;

  const first = node.args[0]?.value;
  if (first?.kind !== 'String' || first.value !== meaning.handle.name) {
    report(
      cx,
      'reportGeneralTypeIssues',
      first ?? node,
      `The first argument must be the variable's name, "${meaning.handle.name}"`,
    );
  }
  const typeParts =
    meaning.kind === 'typeVariable' ? inferVariableParts(cx, node, meaning.form) : inferAliasParts(cx, node, meaning);
  for (const { value } of node.args) if (!typeParts.includes(value)) infer(cx, value);
  return valueOfMeaning(engine, meaning);
}

function inferTypeFormCall(cx: Context, node: Call): Type {
  const [argument, extra] = node.args;
  if (!argument || extra) report(cx, 'reportCallIssue', node, '"TypeForm" takes exactly one type expression');
  const type = argument ? evaluateType(siteFor(cx), argument.value) : cx.engine.types.unknown;
  return standardInstance(cx.engine, 'typing_extensions.TypeForm', [type]);
}

/** Returns the arguments that are type expressions. */
function inferVariableParts(cx: Context, node: Call, form: TypeVariable['form']): readonly (Expression | undefined)[] {
  const site = siteFor(cx, { binder: 'nothing' });
  const { bound, constraints, defaultValue } = writtenInCall(node);
  for (const part of bound ? [bound, ...constraints] : constraints) evaluateType(site, part);
  if (defaultValue) noteType(cx, defaultValue, evaluateDefault(site, form, defaultValue), 'denoted');
  return [bound, ...constraints, defaultValue];
}

function inferAliasParts(
  cx: Context,
  node: Call,
  { handle }: Extract<Meaning, { handle: unknown }>,
): readonly Expression[] {
  const evaluation = aliasEvaluationOf(cx.engine, handle);
  adopt(cx, evaluation);
  return node.args.map(({ value }) => value).filter((value) => evaluation.notes.some((note) => note.node === value));
}
