// `typewell trace`: reports on a trace, or records one from any server that speaks on stdio.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { type Fault, findFaults } from '../runtime/trace/faults.js';
import { latencyByMethod, type MethodLatency } from '../runtime/trace/latency.js';
import { describeNegotiation, negotiationIn } from '../runtime/trace/negotiation.js';
import { recordCommand } from '../runtime/trace/outside.js';
import type { Recorder, TraceEntry } from '../runtime/trace/recorder.js';
import { recordToFile } from '../runtime/trace/trace-file.js';
import { messageOf } from '../runtime/transport/errors.js';
import { ExitStatus, UsageError } from './exit.js';
import { jsonLineOf } from './json-lines.js';
import { type Palette, paletteFor, printable, printLine } from './terminal.js';

const DEFAULT_FILE = 'typewell-trace.jsonl';

const HELP = `Usage: typewell trace [--json] FILE
       typewell trace [--payloads] [FILE] -- COMMAND...

Shows the latency of each method in a trace, and the faults of protocol in it.
With a command, starts that server, passes stdin and stdout through, and records
the messages in FILE (${DEFAULT_FILE} unless named).

Options:
  --json      print the report as JSON
  --payloads  also record params and results, with secrets redacted
  -h, --help  print this help

Exit status: 1 if the trace holds a fault. When recording, that of the server.`;

/** `args` are those after `trace`. Resolves to the exit status. */
export async function runTrace(args: readonly string[]): Promise<number> {
  const split = args.indexOf('--');
  const { values: flags, positionals: files } = parseFlags(split < 0 ? args : args.slice(0, split));
  if (flags.help) {
    printLine(HELP);
    return ExitStatus.success;
  }
  if (files.length > 1) throw new UsageError('trace takes one file; put "--" before a command to record');
  if (split >= 0) return record(args.slice(split + 1), files[0] ?? DEFAULT_FILE, flags.payloads ?? false);
  if (!files[0]) throw new UsageError('trace needs a file to read, or "-- COMMAND" to record');

  const { entries, lines } = await readTrace(files[0]);
  const latency = latencyByMethod(entries);
  const faults = findFaults(entries).map(({ index, ...fault }) => ({ line: lines[index]!, ...fault }));
  const negotiated = negotiationIn(entries);
  if (flags.json) printLine(jsonLineOf({ messages: entries.length, negotiated, latency, faults }));
  else {
    if (negotiated) printLine(`${printable(describeNegotiation(negotiated))}\n`);
    printReport(entries.length, latency, faults, paletteFor(process.stdout));
  }
  return faults.length > 0 ? ExitStatus.findings : ExitStatus.success;
}

function parseFlags(args: readonly string[]): {
  values: { json?: boolean; payloads?: boolean; help?: boolean };
  positionals: string[];
} {
  const flag = { type: 'boolean' } as const;
  try {
    return parseArgs({
      args: [...args],
      allowPositionals: true,
      options: { json: flag, payloads: flag, help: { ...flag, short: 'h' } },
    });
  } catch (error) {
    throw new UsageError(`${messageOf(error).split('. ')[0]}; see "typewell trace --help"`);
  }
}

async function record(command: readonly string[], file: string, payloads: boolean): Promise<number> {
  if (!command[0]) throw new UsageError('name the server to record after "--"');
  let recorder: Recorder;
  try {
    recorder = recordToFile(file, { payloads });
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
  const status = await recordCommand(command, recorder).catch((error) => {
    throw new UsageError(`cannot start ${command[0]}: ${error.code === 'ENOENT' ? 'no such program' : error.message}`);
  });
  process.stderr.write(`typewell: recorded in ${printable(file)}\n`);
  return status;
}

/** `lines` gives each entry's line number. Payloads are dropped, so that a large trace fits in memory. */
async function readTrace(file: string): Promise<{ entries: TraceEntry[]; lines: number[] }> {
  const entries: TraceEntry[] = [];
  const lines: number[] = [];
  let number = 0;
  let unreadable: number | undefined;
  for await (const line of linesOf(file)) {
    number++;
    if (line.trim() === '') continue;
    if (unreadable) throw notATrace(file, unreadable);
    const entry = parseEntry(line.trim());
    if (entry) {
      entries.push(entry);
      lines.push(number);
    } else unreadable = number;
  }
  if (unreadable && entries.length === 0) throw notATrace(file, unreadable);
  // A server that was killed may have written half of its last line.
  if (unreadable) process.stderr.write(`typewell: line ${unreadable} is cut short, and was left out\n`);
  return { entries, lines };
}

async function* linesOf(file: string): AsyncGenerator<string> {
  try {
    yield* createInterface({ input: createReadStream(file), crlfDelay: Number.POSITIVE_INFINITY });
  } catch (error) {
    const reasons: Record<string, string> = { ENOENT: 'no such file', EISDIR: 'it is a folder' };
    throw new UsageError(`cannot read ${file}: ${reasons[(error as NodeJS.ErrnoException).code!] ?? messageOf(error)}`);
  }
}

function notATrace(file: string, line: number): UsageError {
  return new UsageError(`${file}:${line}: this is not a line of a trace`);
}

function parseEntry(line: string): TraceEntry | undefined {
  try {
    const entry: TraceEntry = { ...JSON.parse(line), payload: undefined };
    const isValid = /^(in|out)$/.test(entry.direction) && /^(request|notification|response|invalid)$/.test(entry.kind);
    return isValid ? entry : undefined;
  } catch {
    return undefined;
  }
}

type PlacedFault = Omit<Fault, 'index'> & { line: number };

function printReport(messages: number, latency: MethodLatency[], faults: PlacedFault[], paint: Palette): void {
  if (latency.length > 0) {
    const [heading, ...rows] = latencyTable(latency);
    for (const line of [paint.bold(heading!), ...rows, '']) printLine(line);
  }
  for (const { line, kind, message } of faults) printLine(`line ${line}: ${paint.red(kind)}: ${printable(message)}`);
  const count = (amount: number, noun: string): string => `${amount || 'no'} ${noun}${amount === 1 ? '' : 's'}`;
  printLine(`${count(messages, 'message')}, ${count(faults.length, 'fault')}`);
}

function latencyTable(latency: MethodLatency[]): string[] {
  const rows = [
    ['method', 'count', 'errors', 'cancelled', 'median ms', 'p95 ms', 'max ms', 'total ms'],
    ...latency.map((row) => [
      printable(`${row.method}${row.answeredBy === 'client' ? ' (client)' : ''}`),
      ...[row.count, row.errors, row.cancelled].map(String),
      ...[row.median, row.p95, row.max, row.total].map((milliseconds) => milliseconds.toFixed(1)),
    ]),
  ];
  const widths = rows[0]!.map((_, column) => rows.reduce((width, row) => Math.max(width, row[column]!.length), 0));
  return rows.map((row) =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]!) : cell.padStart(widths[column]!))).join('  '),
  );
}
