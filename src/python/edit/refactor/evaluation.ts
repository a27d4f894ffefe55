/** When an expression is evaluated, and whether that matters. */

import type { NameSymbol } from '../../binding/scope.js';
import { lookUpName } from '../../infer/names/lookup.js';
import { isMarked } from '../../inspect/marks.js';
import { referentsOf } from '../../inspect/referents/lookup.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Attribute, Expression, Name, Node, Statement } from '../../syntax/tree.js';
import { forEachChild, has, walk } from '../../syntax/walk.js';
import type { File } from '../plan.js';

export const Weight = {
  /** It has the same value wherever in its statement it is evaluated. */
  steady: 0,
  /** It reads what a call may change. */
  reads: 1,
  /** It may change something. */
  acts: 2,
} as const;

/** Builtins that only look at their arguments. */
const INQUIRIES =
  /^(?:len|isinstance|issubclass|type|id|callable|hasattr|getattr|abs|bool|int|float|str|repr|ord|chr|range|super)$/;

export interface Timing {
  readonly statement: Statement;
  /** What the statement evaluates first. */
  readonly earlier: readonly Node[];
}

/** Undefined unless the expression is evaluated exactly once each time its statement starts. */
export function timingOf(expression: Node): Timing | undefined {
  const earlier: Node[] = [];
  for (let node = expression; ; node = node.parent!) {
    const parent = node.parent!;
    const before = evaluatedBefore(parent, node);
    if (!before) return undefined;
    earlier.push(...before);
    if (STATEMENTS.test(parent.kind)) return { statement: parent as Statement, earlier };
  }
}

/** Whether an expression can change places with what is evaluated before it: surely, perhaps, or not. */
export function mayOvertake(file: File, value: Node, earlier: readonly Node[]): 'yes' | 'perhaps' | 'no' {
  const theirs = Math.max(Weight.steady, ...earlier.map((each) => weightOf(file, each)));
  const own = weightOf(file, value);
  if ([value, ...earlier].some(assigns) && earlier.some(({ kind }) => kind !== 'Number' && kind !== 'String'))
    return 'no';
  if (own === Weight.steady || theirs === Weight.steady || own + theirs === 2 * Weight.reads) return 'yes';
  return own === theirs ? 'no' : 'perhaps';
}

export function weightOf(file: File, root: Node): number {
  let weight: number = Weight.steady;
  walk(root, (node) => {
    weight = Math.max(weight, ownWeightOf(file, node));
    return node.kind !== 'Lambda';
  });
  return weight;
}

/** Whether each evaluation makes an object that can be told from the last. */
export function isFresh(root: Node): boolean {
  return has(root, ({ kind }) => /^(?:List|Set|Dict|Comprehension|Lambda)$/.test(kind));
}

/** Code that can see a function's variables by their names. */
export function readsFrame(root: Node): boolean {
  const isReader = (name: string, count: number): boolean =>
    (count === 0 ? /^(?:locals|vars|dir)$/ : /^(?:eval|exec)$/).test(name);
  return has(
    root,
    (node) => node.kind === 'Call' && node.callee.kind === 'Name' && isReader(node.callee.name, node.args.length),
  );
}

/** Whether another function assigns it, through `global` or `nonlocal`. */
export function isShared({ declarations, scope }: NameSymbol): boolean {
  return declarations.some((each) => each.scope !== scope && each.scope.kind !== 'comprehension');
}

const STATEMENTS =
  /^(?:ExpressionStatement|Assign|AnnotatedAssign|AugmentedAssign|Return|Raise|Assert|If|For|With|Match)$/;

function evaluatedBefore(parent: Node, child: Node): readonly Node[] | undefined {
  const ifFirst = (first: Node | undefined): Node[] | undefined => (child === first ? [] : undefined);
  switch (parent.kind) {
    case 'Assign':
      if (child === parent.value) return [];
      return parent.targets.length === 1 && /^(?:Attribute|Subscript)$/.test(child.kind) && child === parent.targets[0]
        ? [parent.value]
        : undefined;
    case 'AugmentedAssign':
      return child === parent.value ? [parent.target] : [];
    case 'AnnotatedAssign':
      return ifFirst(parent.value);
    case 'Assert':
    case 'IfBranch':
    case 'Conditional':
      return ifFirst(parent.test);
    case 'If':
      return ifFirst(parent.branches[0]);
    case 'For':
    case 'ForClause':
      return ifFirst(parent.iterable);
    case 'Comprehension':
      return ifFirst(parent.clauses[0]);
    case 'With':
      return ifFirst(parent.items[0]);
    case 'WithItem':
      return ifFirst(parent.manager);
    case 'Match':
      return ifFirst(parent.subject);
    case 'Logical':
      return ifFirst(parent.operands[0]);
    case 'Walrus':
      return ifFirst(parent.value);
    case 'Compare':
      return child === parent.operands[1] ? [parent.operands[0]!] : ifFirst(parent.operands[0]);
    case 'Call':
      // Keywords come after `*args`, wherever they are written.
      return child === parent.callee
        ? []
        : [
            parent.callee,
            ...parent.args.filter(
              (each) =>
                each.start < child.start || (each !== child && each.star === '*' && (child as typeof each).name),
            ),
          ];
    default: {
      if (
        /Pattern$|Def$|^(?:Lambda|While|Delete|Parameter|TypeAlias|TypeParameter|ExceptHandler|MatchCase|Module)$/.test(
          parent.kind,
        )
      )
        return undefined;
      const siblings: Node[] = [];
      forEachChild(parent, (each) => void (each.start < child.start && siblings.push(each)));
      return siblings;
    }
  }
}

function assigns(root: Node): boolean {
  return has(root, ({ kind }) => kind === 'Walrus');
}

function ownWeightOf(file: File, node: Node): number {
  const { engine, module } = file;
  switch (node.kind) {
    case 'Name':
      return isSteadyName(file, node) ? Weight.steady : Weight.reads;
    case 'Attribute':
      return isSteadyAttribute(file, node) ? Weight.steady : Weight.reads;
    case 'Call': {
      const name = node.callee.kind === 'Name' ? node.callee.name : '';
      const isInquiry =
        INQUIRIES.test(name) &&
        lookUpName(engine, module, module.bound.scopeAround(node), name)?.module.name === 'builtins';
      return isInquiry ? (lastNameOf(node) === 'super' ? Weight.steady : Weight.reads) : Weight.acts;
    }
    case 'Argument':
      return node.star ? Weight.reads : Weight.steady;
    case 'Unary':
    case 'Binary':
      return has(node, ({ kind }) => kind === 'Name') ? Weight.reads : Weight.steady;
    case 'Await':
    case 'Yield':
    case 'YieldFrom':
    case 'Walrus':
    case 'Comprehension':
      return Weight.acts;
    default:
      return /^(?:Subscript|Compare|Logical|Conditional|Starred|FormattedString)$/.test(node.kind)
        ? Weight.reads
        : Weight.steady;
  }
}

function isSteadyName({ module: { bound } }: File, node: Name): boolean {
  const symbol = bound.lookUpFrom(node, node.name);
  return !symbol || !isShared(symbol);
}

/** A method, or what a module defines. */
function isSteadyAttribute({ engine, module }: File, node: Attribute): boolean {
  const referents = referentsOf(engine, module, node.member);
  const isCalled = node.parent?.kind === 'Call' && node.parent.callee === (node as Expression);
  if (referents.length === 0) return isCalled;
  return referents.every(
    (each) =>
      each.kind === 'module' ||
      each.declaration.kind === 'class' ||
      (each.declaration.kind === 'function' && !isMarked(engine, each, 'property')) ||
      (each.declaration.node.kind === 'Name' &&
        /^[A-Z][A-Z\d_]*$/.test(each.declaration.name) &&
        referents.length === 1),
  );
}
