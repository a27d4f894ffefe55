// How long each method took, from the responses in a trace.
import type { TraceEntry } from './recorder.js';

export interface MethodLatency {
  method: string;
  /** The side that answered. */
  answeredBy: 'server' | 'client';
  count: number;
  errors: number;
  cancelled: number;
  /** Milliseconds, as are the three below. */
  median: number;
  p95: number;
  max: number;
  total: number;
}

/** The method that took the most time comes first. */
export function latencyByMethod(entries: readonly TraceEntry[]): MethodLatency[] {
  const groups = new Map<string, TraceEntry[]>();
  for (const entry of entries) {
    if (entry.kind !== 'response' || entry.method === undefined || typeof entry.duration !== 'number') continue;
    const key = `${entry.direction} ${entry.method}`;
    const group = groups.get(key) ?? [];
    group.push(entry);
    groups.set(key, group);
  }
  return [...groups.values()].map(summarize).sort((a, b) => b.total - a.total);
}

function summarize(responses: TraceEntry[]): MethodLatency {
  const durations = responses.map(({ duration }) => duration!).sort((a, b) => a - b);
  const percentile = (share: number): number => durations[Math.ceil(share * durations.length) - 1]!;
  return {
    method: responses[0]!.method!,
    answeredBy: responses[0]!.direction === 'out' ? 'server' : 'client',
    count: responses.length,
    errors: responses.filter(({ status }) => status === 'error').length,
    cancelled: responses.filter(({ status }) => status === 'cancelled').length,
    median: percentile(0.5),
    p95: percentile(0.95),
    max: percentile(1),
    total: durations.reduce((sum, duration) => sum + duration, 0),
  };
}
