/**
 * A root is an expression that is no part of another: a statement's value or target, an annotation, a decorator.
 * It is evaluated as a whole, once, in the way that its place asks for, and its notes hold the types of all its parts.
 */

import type { Engine } from '../program/engine.js';
import { type Frame, frameAt } from '../program/frame.js';
import { handleOfNode } from '../program/handles.js';
import { ask, type Query } from '../program/query.js';
import { NODES } from '../program/subjects.js';
import { enclosingFunction, outwardFrom } from '../syntax/enclosing.js';
import { trimmed } from '../syntax/factory.js';
import type { AugmentedAssign, Expression, Node, TypeParameter } from '../syntax/tree.js';
import type { Type } from '../types/type.js';
import { aliasEvaluationOf } from './annotations/aliases.js';
import { annotationOf } from './annotations/annotation.js';
import { isExplicitAlias, meaningOfDeclaration } from './annotations/meaning.js';
import { valueOfMeaning } from './annotations/spelling.js';
import { evaluateDefault } from './annotations/type-arguments.js';
import { evaluateType, siteFor } from './annotations/type-expression.js';
import { baseEvaluationOf } from './classes/bases.js';
import { adopt, type Context, createContext, type Evaluation } from './context.js';
import { cycleOfTyped } from './cycles.js';
import { declaredTypeOfTarget, inheritedTypeOfName } from './declarations/assignment.js';
import { infer } from './expressions/expression.js';
import { expectedReturnOf } from './expressions/generators.js';
import { inferAugmented } from './expressions/operators.js';
import { checkDeletion, checkTarget } from './expressions/targets.js';

/** An augmented assignment is a root as a whole, for the value that it computes; its target is another, for the store. */
export type Root = Expression | AugmentedAssign;

export type Role = 'value' | 'target' | 'deletion' | 'annotation' | 'base' | 'alias' | 'bound';

export function evaluationOf(engine: Engine, frame: Frame, root: Root): Evaluation {
  return ask(engine, ROOT, frameAt(frame, root.start), root);
}

/** The root that holds a node; undefined for a statement or a part of one that is no expression. */
export function rootOf(node: Node): Root | undefined {
  let root: Root | undefined;
  for (let part: Node | undefined = node; part; part = outwardFrom(part)) {
    if (isExpression(part)) root = part;
    else if (part.kind === 'AugmentedAssign') return root === part.target && root === node ? root : part;
    else if (!isWithinExpression(part)) break;
  }
  return root;
}

export function roleOf(root: Root): Role {
  const holder = root.parent!;
  switch (holder.kind) {
    case 'Delete':
      return 'deletion';
    case 'TypeAlias':
      return 'alias';
    case 'TypeParameter':
      return 'bound';
    case 'Argument':
      return holder.name || holder.star ? 'value' : 'base';
    case 'Assign':
      if (root === holder.typeComment) return 'annotation';
      return root === holder.value ? 'value' : 'target';
    default: {
      const fields = holder as Partial<Record<'annotation' | 'returns' | 'typeComment' | 'target' | 'rest', unknown>>;
      if (root === fields.annotation || root === fields.returns || root === fields.typeComment) return 'annotation';
      return root === fields.target || root === fields.rest ? 'target' : 'value';
    }
  }
}

/** What the statement around a value asks of it. */
export function expectedOfRoot(engine: Engine, frame: Frame, root: Root): Type | undefined {
  const holder = root.parent!;
  const { module } = frame;
  switch (holder.kind) {
    case 'Assign':
    case 'AnnotatedAssign': {
      for (const target of holder.kind === 'Assign' ? holder.targets : [holder.target]) {
        const declared =
          declaredTypeOfTarget(engine, frame, target) ??
          (target.kind === 'Name' ? inheritedTypeOfName(engine, module, target) : undefined);
        if (declared) return declared;
      }
      return undefined;
    }
    case 'Return': {
      const node = enclosingFunction(holder);
      return node && expectedReturnOf(engine, module, node);
    }
    case 'Parameter':
      return holder.annotation && annotationOf(engine, module, holder.annotation).type;
    default:
      return undefined;
  }
}

export function isExpression(node: Node): node is Expression {
  return EXPRESSION_KINDS.has(node.kind);
}

const EXPRESSION_KINDS: ReadonlySet<string> = new Set<Expression['kind']>([
  ...(['Name', 'Number', 'String', 'FormattedString', 'Constant', 'Attribute', 'Subscript', 'Slice', 'Call'] as const),
  ...(['Unary', 'Binary', 'Logical', 'Compare', 'Conditional', 'Lambda', 'Await', 'Yield', 'YieldFrom'] as const),
  ...(['Starred', 'Walrus', 'List', 'Set', 'Tuple', 'Dict', 'Comprehension', 'Missing'] as const),
]);

function isWithinExpression({ kind, parent }: Node): boolean {
  if (kind === 'Argument') return parent?.kind === 'Call';
  if (kind === 'Parameter') return parent?.kind === 'Lambda';
  return kind === 'DictEntry' || kind === 'ForClause' || kind === 'Identifier';
}

const ROOT: Query<Root, Evaluation> = {
  name: 'root',
  about: NODES,
  cycle: cycleOfTyped<Evaluation>((type) => ({ type, notes: [] })),
  compute(engine: Engine, frame: Frame, root: Root): Evaluation {
    const cx = createContext(engine, frame);
    const type = root.kind === 'AugmentedAssign' ? inferAugmented(cx, root) : evaluateRoot(cx, root);
    return { type, notes: trimmed(cx.notes) };
  },
};

function evaluateRoot(cx: Context, root: Expression): Type {
  const { engine, frame } = cx;
  switch (roleOf(root)) {
    case 'value':
      return (
        evaluateAliasValue(cx, root) ??
        infer(cx, root, isIndifferent(root) ? undefined : expectedOfRoot(engine, frame, root))
      );
    case 'target':
      return checkTarget(cx, root);
    case 'deletion':
      return checkDeletion(cx, root);
    case 'annotation':
      return evaluateAnnotation(cx, root);
    case 'base':
      return adopted(cx, baseEvaluationOf(engine, frame.module, root));
    case 'alias':
      return root.parent?.kind === 'TypeAlias'
        ? adopted(cx, aliasEvaluationOf(engine, handleOfNode(frame.module, root.parent)))
        : engine.types.unknown;
    case 'bound':
      return evaluateBound(cx, root, root.parent as TypeParameter);
  }
}

/** `self.count = 0` needs no look at what `self.count` is. */
function isIndifferent(root: Expression): boolean {
  return root.kind === 'Number' || (root.kind === 'Constant' && root.value !== 'None');
}

function adopted(cx: Context, evaluation: Evaluation): Type {
  adopt(cx, evaluation);
  return evaluation.type;
}

function evaluateAnnotation(cx: Context, root: Expression): Type {
  // `a, b = f()  # type: int, str` has one annotation for each target.
  const isList =
    root.kind === 'Tuple' &&
    root.parent?.kind !== 'AnnotatedAssign' &&
    root.parent?.kind !== 'Parameter' &&
    root.parent?.kind !== 'FunctionDef';
  const types = (isList ? root.elements : [root]).map((part) =>
    adopted(cx, annotationOf(cx.engine, cx.frame.module, part)),
  );
  return types[0] ?? cx.engine.types.unknown;
}

/** The right side of an alias is a type expression, though it is written as a value. */
function evaluateAliasValue(cx: Context, root: Expression): Type | undefined {
  const { engine, frame } = cx;
  const holder = root.parent!;
  const isExplicit = holder.kind === 'AnnotatedAssign' && isExplicitAlias(engine, frame.module, holder.annotation);
  const isLikely =
    holder.kind === 'Assign' && (root.kind === 'Subscript' || root.kind === 'Binary') && !enclosingFunction(holder);
  const target =
    holder.kind === 'Assign' ? holder.targets[0] : holder.kind === 'AnnotatedAssign' ? holder.target : undefined;
  const declaration = target && (isExplicit || isLikely) ? frame.module.bound.declarationAt(target) : undefined;
  const meaning = declaration && meaningOfDeclaration(engine, frame.module, declaration);
  if (meaning?.kind !== 'alias') return undefined;
  const evaluation = aliasEvaluationOf(engine, meaning.handle);
  // `first = Color["RED"]` only looked like an alias.
  if (!isExplicit && (evaluation.type.kind === 'unknown' || isLookup(evaluation, root))) return undefined;
  adopt(cx, evaluation);
  return valueOfMeaning(engine, meaning);
}

function isLookup({ type }: Evaluation, root: Expression): boolean {
  const isPlainClass = type.kind === 'instance' && type.args.length === 0 && type.detail === undefined;
  return isPlainClass && root.kind === 'Subscript' && root.index.kind !== 'Tuple';
}

function evaluateBound(cx: Context, root: Expression, { star, defaultValue }: TypeParameter): Type {
  const site = siteFor(cx, { binder: 'nothing', isDeferred: true });
  if (root === defaultValue)
    return evaluateDefault(site, ({ '': 'typeVar', '*': 'typeVarTuple', '**': 'paramSpec' } as const)[star], root);
  const types = (root.kind === 'Tuple' ? root.elements : [root]).map((part) => evaluateType(site, part));
  return types[0] ?? cx.engine.types.unknown;
}
