// The `logging` and `telemetry` features, and the client's settings for them.
import type { LogLevel } from '../protocol/initialize.js';
import type { Listener, Untyped } from '../protocol/methods.js';
import type { Port } from './members.js';

export type Logging = Record<LogLevel, (message: string) => void>;

export interface Telemetry {
  /** Sends the metric to the client, and nowhere else, unless the user has opted out. */
  emitMetric(metric: MetricEvent): void;
  onClientTelemetry(listener: Listener<Untyped>): void;
  /** For a server that has an export of its own. */
  isOptedOut(): boolean;
}

export interface Metric {
  name: string;
}

export type BusinessMetricEvent = Metric;

export interface MetricEvent extends Metric {
  data?: Untyped;
  result?: 'Succeeded' | 'Failed' | 'Cancelled';
  errorData?: { reason: string; errorCode?: string; httpStatusCode?: number };
}

/** In the order of LSP's message types, which count from 1. */
const LEVELS: readonly LogLevel[] = ['error', 'warn', 'info', 'log', 'debug'];
const MAX_EARLY_REPORTS = 1000;

export class Reporter {
  private level: LogLevel = 'log';
  private optedOut = false;
  /** Reports made before `initialize`, which brings the settings that decide their fate. */
  private early: (() => void)[] | undefined = [];

  constructor(private readonly send: (method: string, params: unknown) => void) {}

  /** A value that is not valid leaves its setting as it was. */
  configure(level: unknown, optedOut: unknown): void {
    if (LEVELS.includes(level as LogLevel)) this.level = level as LogLevel;
    if (typeof optedOut === 'boolean') this.optedOut = optedOut;
  }

  start(): void {
    const early = this.early ?? [];
    this.early = undefined;
    for (const report of early) report();
  }

  log(level: LogLevel, text: string): void {
    const type = LEVELS.indexOf(level) + 1;
    const time = new Date();
    this.whenStarted(() => {
      if (type > LEVELS.indexOf(this.level) + 1) return;
      this.send('window/logMessage', { type, message: `[${time.toISOString()}] lserver: ${text}` });
    });
  }

  emitMetric(metric: MetricEvent): void {
    this.whenStarted(() => {
      if (!this.optedOut) this.send('telemetry/event', metric);
    });
  }

  logging(): Logging {
    return Object.fromEntries(LEVELS.map((level) => [level, (text: string) => this.log(level, text)])) as Logging;
  }

  telemetry(port: Port): Telemetry {
    return {
      emitMetric: (metric) => this.emitMetric(metric),
      onClientTelemetry: (listener) => port.onNotification('telemetry/event', listener),
      isOptedOut: () => this.optedOut,
    };
  }

  private whenStarted(report: () => void): void {
    if (!this.early) report();
    else if (this.early.length < MAX_EARLY_REPORTS) this.early.push(report);
  }
}
