/** Lays down the points of one flow, in source order. */
import type * as tree from '../syntax/tree.js';
import type { Flow, FlowPoint, IdSource, LoopPoint, Place } from './flow.js';
import { earliestAfter } from './flow-values.js';

/** Every kind of point has this one shape. */
interface Draft {
  kind: FlowPoint['kind'];
  id: number;
  node: tree.Node;
  previous: FlowPoint | undefined;
  depth: number;
  shortcut: FlowPoint | undefined;
  gate: FlowPoint | undefined;
  remoteness: number;
  loop: LoopPoint | undefined;
  inputs: readonly FlowPoint[];
  places: readonly Place[];
  isPositive: boolean;
  last: FlowPoint | undefined;
}

/** All that was laid down from one point on. */
interface Stretch {
  readonly start: FlowPoint;
  readonly points: readonly FlowPoint[];
  readonly end: FlowPoint;
}

const NONE: readonly never[] = [];
/** The remoteness of the unreachable point. */
const NOWHERE = 1 << 20;

/** A `finally` within a `finally` doubles the copies. Past this many points, what comes next sees every path too. */
const LONGEST_REPEAT = 1000;

export class FlowBuilder implements Flow {
  readonly start: FlowPoint;
  readonly unreachable: FlowPoint;
  readonly wildcards: FlowPoint[] = [];
  /** The point that binding has come to. */
  end: FlowPoint;
  readonly #points: FlowPoint[] = [];
  #loop: LoopPoint | undefined;
  #lastLeft: FlowPoint;

  constructor(
    readonly ids: IdSource,
    node: tree.Node,
  ) {
    this.unreachable = this.#create('unreachable', node, undefined) as FlowPoint;
    this.start = this.#create('start', node, undefined) as FlowPoint;
    this.end = this.#lastLeft = this.start;
  }

  get isReachable(): boolean {
    return this.end.remoteness === 0;
  }

  /** Ends the current path and returns its last point. */
  leave(): FlowPoint {
    const last = this.end;
    if (last !== this.unreachable) this.#lastLeft = last;
    this.end = this.unreachable;
    return last;
  }

  /** Gives code that follows a jump a side branch to lie on. */
  resume(node: tree.Node): void {
    if (this.end === this.unreachable) this.end = this.after(this.#lastLeft, 'sideBranch', node);
  }

  /** Extends the current path. */
  add(kind: FlowPoint['kind'], node: tree.Node, places: readonly Place[] = NONE): void {
    this.end = this.after(this.end, kind, node, places, true);
  }

  after(
    previous: FlowPoint,
    kind: FlowPoint['kind'],
    node: tree.Node,
    places: readonly Place[] = NONE,
    isPositive = true,
  ): FlowPoint {
    if (previous === this.unreachable) return previous;
    const draft = this.#create(kind, node, previous);
    draft.places = places;
    draft.isPositive = isPositive;
    const point = draft as FlowPoint;
    if (kind === 'call' || kind === 'impliedElse' || kind === 'unmatched' || kind === 'swallowed') draft.gate = point;
    if (kind === 'sideBranch') draft.remoteness++;
    if (kind === 'wildcard') this.wildcards.push(point);
    for (const place of places) {
      if (kind === 'assign' || kind === 'unbind') place.writes = appended(place.writes, point);
      else place.tests = appended(place.tests, point);
      place.isEverUnbound ||= kind === 'unbind';
    }
    return point;
  }

  join(node: tree.Node, paths: readonly FlowPoint[]): FlowPoint {
    if (paths.length === 1) return paths[0]!;
    const nearest = paths.reduce((least, path) => Math.min(least, path.remoteness), NOWHERE);
    const inputs = [...new Set(paths)].filter((path) => path.remoteness === nearest);
    if (inputs.length < 2) return inputs[0] ?? this.unreachable;
    const fork = inputs.reduce(commonAncestor);
    const draft = this.#create('join', node, fork);
    draft.inputs = inputs;
    draft.remoteness = nearest;
    if (inputs.every((input) => input.gate !== fork.gate)) draft.gate = draft as FlowPoint;
    return draft as FlowPoint;
  }

  /** Returns the loop's head, which `closeLoop` takes. */
  openLoop(node: tree.Node): FlowPoint {
    this.add('loop', node);
    if (this.end.kind === 'loop') this.#loop = this.end;
    return this.end;
  }

  closeLoop(head: FlowPoint, repeats: readonly FlowPoint[]): void {
    if (head.kind !== 'loop') return;
    const draft: Draft = head;
    draft.inputs = repeats.filter((path) => path.remoteness === head.remoteness);
    draft.last = this.#points.at(-1);
    this.#loop = head.loop;
  }

  stretchFrom(start: FlowPoint): Stretch {
    const points = start === this.unreachable ? NONE : this.#points.slice(this.#points.lastIndexOf(start) + 1);
    return { start, points, end: this.end };
  }

  /**
   * Lays a copy of a stretch after `entry`, and returns its end. The code inside `finally` sees every path through
   * the `try`; the code that comes next, only those that lead there.
   */
  repeat({ start, points, end }: Stretch, entry: FlowPoint): FlowPoint {
    if (end === this.unreachable || entry === this.unreachable) return this.unreachable;
    if (points.length > LONGEST_REPEAT) return end;
    const copies = new Map([[start, entry]]);
    const copyOf = (point: FlowPoint): FlowPoint => copies.get(point) ?? point;
    const loops: LoopPoint[] = [];
    for (const point of points) {
      if (point.kind === 'join') {
        copies.set(point, this.join(point.node, point.inputs.map(copyOf)));
      } else if (point.kind === 'loop') {
        this.end = copyOf(point.previous!);
        copies.set(point, this.openLoop(point.node));
        loops.push(point);
      } else {
        copies.set(point, this.after(copyOf(point.previous!), point.kind, point.node, point.places, point.isPositive));
      }
      while (loops.at(-1)?.last === point) {
        const loop = loops.pop()!;
        this.closeLoop(copyOf(loop), loop.inputs.map(copyOf));
      }
    }
    return copyOf(end);
  }

  #create(kind: FlowPoint['kind'], node: tree.Node, previous: FlowPoint | undefined): Draft {
    const draft: Draft = {
      kind,
      id: this.ids.next++,
      node,
      previous,
      depth: previous ? previous.depth + 1 : 0,
      shortcut: previous && shortcutAfter(previous),
      gate: previous?.gate,
      remoteness: kind === 'unreachable' ? NOWHERE : (previous?.remoteness ?? 0),
      loop: this.#loop,
      inputs: NONE,
      places: NONE,
      isPositive: true,
      last: undefined,
    };
    this.#points.push(draft as FlowPoint);
    return draft;
  }
}

/** Most places are written once, and a first `push` would make room for 17. */
function appended(points: FlowPoint[], point: FlowPoint): FlowPoint[] {
  if (points.length === 0) return [point];
  points.push(point);
  return points;
}

/** Myers' skew-binary jump pointers: two equal jumps merge into one. */
function shortcutAfter(previous: FlowPoint): FlowPoint {
  const near = previous.shortcut;
  const far = near?.shortcut;
  return near && far && previous.depth - near.depth === near.depth - far.depth ? far : previous;
}

function commonAncestor(first: FlowPoint, second: FlowPoint): FlowPoint {
  let [a, b] = [first, second];
  while (a !== b) {
    if (a.id > b.id) a = earliestAfter(a, b.id).previous!;
    else b = earliestAfter(b, a.id).previous!;
  }
  return a;
}
