/**
 * Which value a place holds at a point: static single assignment form, built only where it is read.
 * The search leaps over all code that does not mention the place, so its cost hardly grows with the function.
 */

import type { FlowPoint, FlowValue, LoopPoint, Place } from './flow.js';
import { offsetOf } from './flow.js';

export function valueAt(place: Place, point: FlowPoint): FlowValue {
  place.values ??= new Map();
  let value = place.values.get(point);
  if (value) return value;
  const passed: FlowPoint[] = [];
  for (let current = point; !value; ) {
    passed.push(current);
    const next = stepBack(place, current);
    value = next === current ? { id: place.scope.flow.ids.next++, place, point: next } : place.values.get(next);
    current = next;
  }
  for (const each of passed) place.values.set(each, value);
  return value;
}

/** The value that a test, a loop or a wildcard import starts from. */
export function valueBefore(value: FlowValue): FlowValue {
  return valueAt(value.place, value.point.previous!);
}

/** The values that an exception may carry to a `caught` point. */
export function valuesRaisedWith(value: FlowValue): FlowValue[] {
  const { place, point } = value;
  const writes = writesBetween(place, point.previous!, point).filter(
    (write) => offsetOf(write) >= offsetOf(point) && write.remoteness === point.remoteness,
  );
  return [valueBefore(value), ...writes.map((write) => valueAt(place, write))];
}

/** The points after `from`, up to and including `to`, that write to the place or to a prefix of it. */
export function writesBetween(place: Place, from: FlowPoint, to: FlowPoint): FlowPoint[] {
  let found = slice(place.scope.flow.wildcards, from, to);
  for (let prefix: Place | undefined = place; prefix; prefix = prefix.parent) {
    found = found.concat(slice(prefix.writes, from, to));
  }
  return found;
}

function isWrittenBetween(place: Place, from: FlowPoint, to: FlowPoint): boolean {
  return lastWriteId(place, to.id) > from.id;
}

/** Whether some path from `point` may write to the place of a name. */
export function isWrittenAfter(place: Place, point: FlowPoint): boolean {
  let earliest = point;
  while (earliest.loop) earliest = earliest.loop;
  return slice(place.writes, earliest, undefined).some((write) => leadsTo(point, write));
}

/** Whether every path to `point` passes `earlier`. */
export function dominates(earlier: FlowPoint, point: FlowPoint): boolean {
  return point === earlier || (point.id > earlier.id && earliestAfter(point, earlier.id).previous === earlier);
}

/** The earliest point on the chain from `point` whose id is above `id`, as that of `point` must be. */
export function earliestAfter(point: FlowPoint, id: number): FlowPoint {
  let current = point;
  while (current.previous && current.previous.id > id) {
    current = current.shortcut!.id > id ? current.shortcut! : current.previous;
  }
  return current;
}

/** An earlier point at which the place has the same value, or `point` itself if the value arises there. */
function stepBack(place: Place, point: FlowPoint): FlowPoint {
  if (!point.previous) return point;
  const mention = Math.max(lastWriteId(place, point.id), lastIdUpTo(place.tests, point.id));
  if (mention === point.id) return point;
  // A loop that only tests a place brings nothing new round to its head.
  let loop: LoopPoint | undefined = point.kind === 'loop' ? point : point.loop;
  for (; loop && loop.id > mention; loop = loop.loop) {
    if (isWrittenBetween(place, loop, loop.last!)) return loop;
  }
  if (mention < 0) return place.scope.flow.start;
  const next = earliestAfter(point, mention);
  const isMeeting = next.kind === 'join' || next.kind === 'caught';
  return isMeeting && next.previous!.id < mention ? next : next.previous!;
}

function lastWriteId(place: Place, limit: number): number {
  let last = lastIdUpTo(place.scope.flow.wildcards, limit);
  for (let prefix: Place | undefined = place; prefix; prefix = prefix.parent) {
    last = Math.max(last, lastIdUpTo(prefix.writes, limit));
  }
  return last;
}

function lastIdUpTo(points: readonly FlowPoint[], limit: number): number {
  const count = countUpTo(points, limit);
  return count === 0 ? -1 : points[count - 1]!.id;
}

function slice(points: readonly FlowPoint[], from: FlowPoint, to: FlowPoint | undefined): FlowPoint[] {
  return points.slice(countUpTo(points, from.id), to && countUpTo(points, to.id));
}

function countUpTo(points: readonly FlowPoint[], limit: number): number {
  let low = 0;
  let high = points.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (points[middle]!.id <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function leadsTo(source: FlowPoint, target: FlowPoint): boolean {
  if (dominates(source, target)) return true;
  const seen = new Set([target.previous!]);
  for (const point of seen) {
    if (point === source) return true;
    if (point.kind === 'caught' && point.previous!.id < source.id && source.id < point.id) return true;
    if (point.id < source.id && !point.loop && point.kind !== 'loop') continue;
    if (point.previous) seen.add(point.previous);
    for (const input of point.inputs) seen.add(input);
  }
  return false;
}
