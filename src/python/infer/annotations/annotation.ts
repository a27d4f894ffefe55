/** Annotations: a type expression under the qualifiers that its place allows. */

import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { handleOfNode } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { trimmed } from '../../syntax/factory.js';
import type { AnnotatedAssign, Expression, FunctionDef, Node, Parameter } from '../../syntax/tree.js';
import { paramSpecPart } from '../../types/construct.js';
import { isGradual } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { tupleElementsOf } from '../classes/generics.js';
import { headerOf } from '../classes/header.js';
import { type Context, createContext, type Evaluation, noteType } from '../context.js';
import { cycleOfTyped } from '../cycles.js';
import { tupleOf } from '../standard.js';
import { classDefinedWith } from '../synthesis/factories.js';
import { formOf } from './meaning.js';
import { indexesOf } from './mentions.js';
import { annotatedOperand } from './special-forms.js';
import { evaluateUnpacked, unpackedOperand, variableOfForm } from './type-arguments.js';
import { evaluateType, invalid, type Site, siteFor, throughQuotes } from './type-expression.js';

export { typeSpelledBy } from './spelling.js';

const QUALIFIERS = ['Final', 'ClassVar', 'Required', 'NotRequired', 'ReadOnly', 'InitVar', 'TypeAlias'] as const;
export type Qualifier = (typeof QUALIFIERS)[number];

export interface Annotation extends Evaluation {
  readonly qualifiers: ReadonlySet<Qualifier>;
  /** A qualifier stands alone, and leaves the type to be inferred. */
  readonly isBare: boolean;
  /** `*args: *Ts` or `**kwargs: Unpack[Options]`: the type is of all the values together. */
  readonly isUnpacked: boolean;
}

const NO_QUALIFIERS: ReadonlySet<Qualifier> = new Set();

export function annotationOf(engine: Engine, module: Module, node: Expression): Annotation {
  return ask(engine, ANNOTATION, module.frame, node);
}

/** A type expression that is an argument of a call, as in `cast(T, value)`. */
export function evaluateTypeExpression(cx: Context, node: Expression): Type {
  return evaluateType(siteFor(cx), node);
}

const ANNOTATION: Query<Expression, Annotation> = {
  name: 'annotation',
  about: NODES,
  cycle: cycleOfTyped<Annotation>((type) => ({
    type,
    notes: [],
    qualifiers: NO_QUALIFIERS,
    isBare: false,
    isUnpacked: false,
  })),
  compute(engine: Engine, frame: Frame, node: Expression): Annotation {
    const site = siteOf(createContext(engine, frame), node);
    const { parent } = node;
    const isStarred = parent?.kind === 'Parameter' && (parent.form === 'variadic' || parent.form === 'keywords');
    const starred = isStarred
      ? throughQuotes(site, node, (inner, part) => evaluateStarred(inner, part, parent))
      : undefined;
    const annotation = starred ?? evaluateQualified(site, node, node, NO_QUALIFIERS);
    if (node.kind === 'String') noteType(site.cx, node, annotation.type, 'denoted');
    return { ...annotation, notes: trimmed(site.cx.notes) };
  },
};

function siteOf(cx: Context, node: Expression): Site {
  const { module } = cx.frame;
  const holder = node.parent?.kind === 'Parameter' ? node.parent.parent : node.parent;
  const signature = holder?.kind === 'FunctionDef' ? holder : undefined;
  const isLocal = holder?.kind === 'AnnotatedAssign' && enclosingBody(holder)?.kind === 'FunctionDef';
  const isDeferred =
    module.bound.hasFutureAnnotations || cx.engine.target.version >= 314 || isLocal || isTypeComment(node, signature);
  return siteFor(cx, {
    binder: signature ? handleOfNode(module, signature) : classDefinedWith(module, node),
    isDeferred,
  });
}

function isTypeComment(node: Expression, signature: FunctionDef | undefined): boolean {
  const { parent } = node;
  if (parent?.kind === 'Parameter') return node.start >= parent.end;
  return signature ? node.start >= signature.body.start : parent?.kind !== 'AnnotatedAssign';
}

function annotation({ cx }: Site, type: Type, traits: Partial<Annotation> = {}): Annotation {
  const { qualifiers = NO_QUALIFIERS, isBare = false, isUnpacked = false } = traits;
  return { type, notes: cx.notes, qualifiers, isBare, isUnpacked };
}

/** The forms that only `*args` and `**kwargs` may have. */
function evaluateStarred(site: Site, node: Expression, { form }: Parameter): Annotation | undefined {
  const { engine } = site.cx;
  const paramSpec = node.kind === 'Attribute' ? variableOfForm(site, node.value, 'paramSpec') : undefined;
  if (paramSpec && node.kind === 'Attribute') {
    const part = form === 'variadic' ? 'args' : 'kwargs';
    const type =
      node.member.name === part
        ? paramSpecPart(engine, paramSpec, part)
        : invalid(site, node, `This parameter takes "${paramSpec.of.name}.${part}"`);
    return annotation(site, noteType(site.cx, node, type, 'denoted'));
  }
  const operand = unpackedOperand(site, node);
  if (!operand) return undefined;
  // `*args: *T`, where `T` is bound to a tuple.
  const bounded = form === 'variadic' ? variableOfForm(site, operand, 'typeVar') : undefined;
  const elements = bounded && tupleElementsOf(engine, bounded);
  if (elements) return annotation(site, tupleOf(engine, elements), { isUnpacked: true });
  if (form === 'variadic')
    return annotation(site, tupleOf(engine, evaluateUnpacked(site, node)!), { isUnpacked: true });
  const type = evaluateType(site, operand);
  if (type.kind === 'instance' && headerOf(engine, type.of).isTypedDict)
    return annotation(site, type, { isUnpacked: true });
  return annotation(site, isGradual(type) ? type : invalid(site, node, '"**kwargs" can unpack only a TypedDict'));
}

function evaluateQualified(
  outer: Site,
  root: Expression,
  quoted: Expression,
  found: ReadonlySet<Qualifier>,
): Annotation {
  return throughQuotes(outer, quoted, (site, node) => {
    const { engine, frame } = site.cx;
    const form = formOf(engine, frame.module, node);
    const qualifier = QUALIFIERS.find((candidate) => candidate === form);
    const args = node.kind === 'Subscript' ? indexesOf(node) : undefined;
    if (!qualifier && !(form === 'Annotated' && args))
      return annotation(site, evaluateType(site, node), { qualifiers: found });

    let qualifiers = found;
    if (qualifier) {
      const fault = faultOfQualifier(site, qualifier, root, found, args?.length);
      if (fault) invalid(site, node, `"${qualifier}" ${fault}`);
      else qualifiers = new Set([...found, qualifier]);
    }
    if (!args) return annotation(site, engine.types.unknown, { qualifiers, isBare: qualifiers !== found });
    const result = evaluateQualified(site, root, qualifier ? args[0]! : annotatedOperand(site, node, args), qualifiers);
    if (args[0]!.kind === 'String') noteType(site.cx, args[0]!, result.type, 'denoted');
    noteType(site.cx, node, result.type, 'denoted');
    return result;
  });
}

function faultOfQualifier(
  site: Site,
  qualifier: Qualifier,
  root: Expression,
  outer: ReadonlySet<Qualifier>,
  count: number | undefined,
): string | undefined {
  const mayBeBare =
    qualifier === 'Final' || qualifier === 'ClassVar' || qualifier === 'TypeAlias' || qualifier === 'InitVar';
  if (count === undefined ? !mayBeBare : count !== 1) return 'takes exactly one type argument';
  if (outer.has(qualifier)) return 'is repeated';
  const holder = root.parent!;
  const place = placeOf(site, holder);
  switch (qualifier) {
    case 'Required':
    case 'NotRequired':
    case 'ReadOnly':
      if (qualifier !== 'ReadOnly' && (outer.has('Required') || outer.has('NotRequired')))
        return 'contradicts the qualifier around it';
      return place === 'typedDict' || place === 'unknownClass'
        ? undefined
        : 'is allowed only on an item of a TypedDict';
    case 'Final':
      if (place === 'typedDict' || place === 'namedTuple' || place === 'other') return 'is not allowed here';
      return outer.has('ClassVar') && !isDecoratedClass(holder)
        ? 'already makes a class variable; drop "ClassVar"'
        : undefined;
    case 'TypeAlias':
      return place !== 'other' && count === undefined && outer.size === 0 ? undefined : 'is not allowed here';
    default:
      if (outer.has('Final')) return 'cannot stand inside "Final"';
      return place === 'class' || place === 'unknownClass'
        ? undefined
        : 'is allowed only on a variable in a class body';
  }
}

type Place = 'variable' | 'class' | 'unknownClass' | 'typedDict' | 'namedTuple' | 'other';

function placeOf({ cx }: Site, holder: Node): Place {
  // `TypedDict("Movie", {"year": NotRequired[int]})`
  if (holder.kind === 'DictEntry' || holder.kind === 'Argument') return 'typedDict';
  if (holder.kind !== 'AnnotatedAssign' && holder.kind !== 'Assign') return 'other';
  const body = enclosingBody(holder);
  if (body?.kind !== 'ClassDef' || (holder as AnnotatedAssign).target?.kind === 'Attribute') return 'variable';
  const header = headerOf(cx.engine, handleOfNode(cx.frame.module, body));
  if (header.isTypedDict) return 'typedDict';
  if (header.bases.some((base) => base.of.standardName === 'typing.NamedTuple')) return 'namedTuple';
  return header.hasUnknownBase ? 'unknownClass' : 'class';
}

/** In a dataclass `Final` alone makes a field, so `ClassVar[Final[int]]` says something more. */
function isDecoratedClass(holder: Node): boolean {
  const body = enclosingBody(holder);
  return body?.kind === 'ClassDef' && body.decorators.length > 0;
}
