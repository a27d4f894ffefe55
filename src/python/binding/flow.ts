/**
 * The flow of control through one module, class, function or lambda.
 *
 * A *point* is a moment in the code. Each names one earlier point that every path to it passes, so points form a
 * tree, and they are numbered in source order. A *place* is what can be narrowed: `a`, `a.b` or `a[0]`. A *value* is
 * what a place holds from some point on; `flow-values.ts` finds them on demand, so unread variables cost nothing.
 */
import type * as tree from '../syntax/tree.js';
import type { Scope } from './scope.js';

export type FlowPoint =
  | PointOf<'start', tree.Node>
  /** Where a path is after a jump. No code is read there. */
  | PointOf<'unreachable', tree.Node>
  /** Begins a side branch: code that a jump or a static test rules out. It has types, but never joins live code. */
  | PointOf<'sideBranch', tree.Node>
  | AssignPoint
  /** `del x`, and the end of `except E as x`. */
  | PointOf<'unbind', tree.Expression>
  | PointOf<'wildcard', tree.ImportFrom>
  | TestPoint
  | PatternPoint
  /** Passed only if the call returns. */
  | PointOf<'call', tree.Call>
  /** Passed only if the cases leave something of the subject. */
  | PointOf<'unmatched', tree.Match>
  /** Passed only if one of the context managers swallows exceptions. */
  | PointOf<'swallowed', tree.With>
  /** Reached by an exception from anywhere between `previous` and here. */
  | PointOf<'caught', tree.Try | tree.With>
  | PointOf<'join', tree.Node>
  | LoopPoint;

interface PointOf<Kind extends string, Node extends tree.Node> {
  readonly kind: Kind;
  readonly id: number;
  readonly node: Node;
  /** The latest point that lies on every path to this one. */
  readonly previous: FlowPoint | undefined;
  /** The length of the chain of `previous`, and a point far up it, by which the chain is searched in few steps. */
  readonly depth: number;
  readonly shortcut: FlowPoint | undefined;
  /** The nearest point on that chain, this one included, that types may show to be impassable. */
  readonly gate: FlowPoint | undefined;
  /** How many side branches, one within another, lead here: none in live code. */
  readonly remoteness: number;
  /** The innermost loop that holds this point, not counting the point itself. */
  readonly loop: LoopPoint | undefined;
  /** Of a join, the paths that meet; of a loop, those that go round again. */
  readonly inputs: readonly FlowPoint[];
  /** The places that the point assigns or may narrow. */
  readonly places: readonly Place[];
  /** Whether the test was true, or the pattern matched. */
  readonly isPositive: boolean;
}

export type AssignedNode =
  | tree.Name
  | tree.Attribute
  | tree.Subscript
  | tree.Parameter
  | tree.FunctionDef
  | tree.ClassDef
  | tree.TypeAlias
  | tree.ImportAlias;

export type AssignPoint = PointOf<'assign', AssignedNode>;
/** An `impliedElse` is a test on the way round an `if` that has no `else`. It is impassable if it leaves nothing. */
export type TestPoint = PointOf<'test' | 'impliedElse', tree.Expression>;
export type PatternPoint = PointOf<'pattern', tree.MatchCase>;

export interface LoopPoint extends PointOf<'loop', tree.Node> {
  /** The last point of the body. */
  readonly last: FlowPoint | undefined;
}

export interface Place {
  /** The place of `a` for that of `a.b`. Assigning it resets this one. */
  readonly parent: Place | undefined;
  /** The name at the root of the path, and the scope that holds its place. */
  readonly name: string;
  readonly scope: Scope;
  /** By `accessorOf`. */
  children: Map<string, Place> | undefined;
  /** The points that assign or unbind it, in order. */
  writes: FlowPoint[];
  /** Whether any of those unbinds it. */
  isEverUnbound: boolean;
  /** The points that may narrow it, in order. */
  tests: FlowPoint[];
  /** The values found so far, by the point asked about. */
  values: Map<FlowPoint, FlowValue> | undefined;
}

export interface FlowValue {
  readonly id: number;
  readonly place: Place;
  /** Where the value arises: the start, a write to the place or to a prefix of it, a test, or a meeting of paths. */
  readonly point: FlowPoint;
}

export interface Flow {
  readonly start: FlowPoint;
  /** Where control falls off the end. */
  readonly end: FlowPoint;
  readonly wildcards: readonly FlowPoint[];
  readonly ids: IdSource;
}

/** Numbers everything that is bound in one file. */
export interface IdSource {
  next: number;
}

/** Where a point lies in the text. Paths meet at the end of the statement that parted them. */
export function offsetOf({ kind, node }: FlowPoint): number {
  return kind === 'join' ? node.end : node.start;
}
