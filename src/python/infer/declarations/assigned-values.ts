/** The value that reaches each target of an assignment, a loop, a `with`, an `except`, a `:=` or a pattern. */

import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { ask, type Query } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import type { ExceptHandler, Expression, ListDisplay, Node, TupleDisplay, WithItem } from '../../syntax/tree.js';
import { repeated } from '../../types/construct.js';
import { isGradual, isNone, isVariadic } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { isLoose, loosened, mapUnion, membersOf, unionOf } from '../../types/union.js';
import { unfold } from '../annotations/aliases.js';
import type { CallArgument } from '../calls/call.js';
import { elementTypeOf, tupleElementsOf } from '../classes/generics.js';
import { isSubclass } from '../classes/header.js';
import type { Evaluation } from '../context.js';
import { accountableFor, type Context, createContext, noteType, report } from '../context.js';
import { cycleOfTyped } from '../cycles.js';
import { operandTypeOf } from '../expressions/expression.js';
import { awaitedTypeOf, callSpecial, iterate } from '../expressions/protocols.js';
import { capturedTypeOf } from '../narrowing/patterns.js';
import { partsAroundStar } from '../narrowing/tuple-length.js';
import { printType } from '../print.js';
import { evaluationOf } from '../roots.js';
import { standardClass, standardInstance } from '../standard.js';
import { declaredTypeOfTarget } from './assignment.js';
import { widen, withRoomToFill } from './widening.js';

/** Before any declared type has narrowed it. */
export function assignedTypeOf(engine: Engine, frame: Frame, target: Expression): Type {
  const { parent } = target;
  const isWhole = (parent?.kind === 'Assign' || parent?.kind === 'AnnotatedAssign') && parent.value;
  if (isWhole) {
    const { type } = evaluationOf(engine, frame, parent.value!);
    const roomy = parent.kind === 'Assign' ? withRoomToFill(engine, parent.value, type) : type;
    // What is declared leaves no room to guess.
    return roomy === type || declaredTypeOfTarget(engine, frame, target) ? type : roomy;
  }

  let whole = target;
  while (isTargetList(whole.parent) || whole.parent?.kind === 'Starred') whole = whole.parent;
  const { notes, type } = deliveryOf(engine, frame, whole);
  const note = notes.find((candidate) => candidate.kind === 'computed' && candidate.node === target);
  return note?.kind === 'computed' ? note.type : type;
}

/** Notes the value that each part of a whole target receives, and what goes wrong on the way. */
export function deliveryOf(engine: Engine, frame: Frame, whole: Expression): Evaluation {
  return ask(engine, DELIVERY, frame, whole);
}

export function isTargetList(node: Node | undefined): node is TupleDisplay | ListDisplay {
  return node?.kind === 'Tuple' || node?.kind === 'List';
}

/** What `with` gives to its target, which it need not have. */
export function enterContext(outer: Context, item: WithItem): Type {
  const { engine, frame } = outer;
  const managers = evaluationOf(engine, frame, item.manager).type;
  const cx = accountableFor(outer, managers);
  const isAsync = item.parent?.kind === 'With' && item.parent.isAsync;
  const [enter, exit] = isAsync ? ['__aenter__', '__aexit__'] : ['__enter__', '__exit__'];
  const anything = { star: '', type: engine.types.any } as const;
  return mapUnion(engine, managers, (manager) => {
    const resultOf = (name: string, args: CallArgument[]): Type | undefined => {
      const result = callSpecial(cx, manager, name, args, item.manager);
      return result && isAsync ? awaitedTypeOf(engine, result) : result;
    };
    const entered = resultOf(enter, []);
    if (entered && resultOf(exit, [anything, anything, anything])) return entered;
    const rule = isNone(manager) ? 'reportOptionalContextManager' : 'reportGeneralTypeIssues';
    report(
      cx,
      rule,
      item.manager,
      () => `"${printType(engine, manager)}" is not a context manager: it has no fitting "${entered ? exit : enter}"`,
    );
    return isNone(manager) ? undefined : engine.types.unknown;
  });
}

const DELIVERY: Query<Expression, Evaluation> = {
  name: 'delivery',
  about: NODES,
  cycle: cycleOfTyped<Evaluation>((type) => ({ type, notes: [] })),
  compute(engine: Engine, frame: Frame, whole: Expression): Evaluation {
    const cx = createContext(engine, frame);
    const type = sourceOf(cx, whole);
    deliver(cx, whole, type);
    return { type, notes: cx.notes };
  },
};

function sourceOf(cx: Context, whole: Expression): Type {
  const { engine, frame } = cx;
  const holder = whole.parent!;
  switch (holder.kind) {
    case 'Assign':
    case 'AnnotatedAssign':
      return holder.value ? evaluationOf(engine, frame, holder.value).type : engine.types.unknown;
    case 'AugmentedAssign':
      return evaluationOf(engine, frame, holder).type;
    case 'Walrus':
      return operandTypeOf(engine, frame, holder.value);
    case 'For':
      return iterate(cx, evaluationOf(engine, frame, holder.iterable).type, holder.iterable, holder.isAsync);
    case 'ForClause':
      return iterate(cx, operandTypeOf(engine, frame, holder.iterable), holder.iterable, holder.isAsync);
    case 'WithItem':
      return enterContext(cx, holder);
    case 'ExceptHandler':
      return caughtBy(cx, holder);
    default:
      return whole.kind === 'Name' && holder.kind.endsWith('Pattern')
        ? capturedTypeOf(engine, frame, whole)
        : engine.types.unknown;
  }
}

function caughtBy({ engine, frame }: Context, { exception, isGroup }: ExceptHandler): Type {
  const instancesOf = (classes: Type): Type =>
    mapUnion(engine, unfold(engine, classes), (member) => {
      if (member.kind === 'class') return member.of;
      const elements = tupleElementsOf(engine, member);
      if (elements)
        return unionOf(
          engine,
          elements.map((element) => instancesOf(elementTypeOf(engine, element))),
        );
      return isGradual(member) ? member : engine.types.unknown;
    });
  const caught = exception ? instancesOf(evaluationOf(engine, frame, exception).type) : engine.types.unknown;
  if (!isGroup) return caught;
  const ordinary = standardClass(engine, 'builtins.Exception');
  const isOrdinary = membersOf(caught).every(
    (member) => member.kind !== 'instance' || isSubclass(engine, member.of, ordinary),
  );
  return standardInstance(engine, isOrdinary ? 'builtins.ExceptionGroup' : 'builtins.BaseExceptionGroup', [caught]);
}

function deliver(cx: Context, target: Expression, type: Type): void {
  const { engine } = cx;
  noteType(cx, target, type);
  if (target.kind === 'Starred') deliver(cx, target.value, type);
  if (!isTargetList(target)) return;
  const rows = membersOf(type).map((member) => unpack(accountableFor(cx, type), target, member));
  for (const [index, element] of target.elements.entries()) {
    const column = unfold(
      engine,
      unionOf(
        engine,
        rows.flatMap((row) => row?.[index] ?? []),
      ),
    );
    const isRefused = rows.length > 0 && rows.every((row) => !row);
    const received = isRefused ? engine.types.unknown : isLoose(type) ? loosened(engine, column) : column;
    const rest = received.kind === 'never' ? engine.types.empty : widen(engine, received);
    deliver(cx, element, element.kind === 'Starred' ? standardInstance(engine, 'builtins.list', [rest]) : received);
  }
}

/** One type for each element of the target; for a starred one, of each value that it collects. */
function unpack(cx: Context, target: TupleDisplay | ListDisplay, type: Type): readonly Type[] | undefined {
  const { engine } = cx;
  const count = target.elements.length;
  const source = target.parent?.kind === 'Assign' ? target.parent.value : target;
  const elements = tupleElementsOf(engine, type);
  if (!elements) {
    const element = iterate(cx, type, source, false);
    return element.kind === 'never' ? undefined : new Array<Type>(count).fill(element);
  }

  const star = target.elements.findIndex(({ kind }) => kind === 'Starred');
  const open = elements.findIndex(isVariadic);
  if (open >= 0 && star >= 0) {
    const known = elements.map((element) =>
      isVariadic(element) ? repeated(engine, elementTypeOf(engine, element)) : element,
    );
    return partsAroundStar(engine, known, count, star);
  }
  // An unbounded part stretches to fill the target.
  const copies = Math.max(count - (elements.length - 1), 0);
  const values =
    open < 0
      ? elements
      : elements.toSpliced(open, 1, ...new Array<Type>(copies).fill(elementTypeOf(engine, elements[open]!)));
  if (star < 0 ? values.length !== count : values.length < count - 1) {
    const needed = star < 0 ? `${count}` : `at least ${count - 1}`;
    report(
      cx,
      'reportAssignmentType',
      source,
      () => `"${printType(engine, type)}" cannot be unpacked into ${needed} targets`,
    );
    return undefined;
  }
  if (star < 0) return values;
  const end = values.length - (count - star - 1);
  return [...values.slice(0, star), unionOf(engine, values.slice(star, end)), ...values.slice(end)];
}
