// Colour, and text that is safe to print.
import { printable, spelledOut } from '../python/printable.js';

export { printable, printableLines } from '../python/printable.js';

const COLOURS = { red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 } as const;

export type Paint = (text: string) => string;
export type Palette = Record<keyof typeof COLOURS | 'bold' | 'dim', Paint>;

/** Paints only on a terminal. `NO_COLOR` and `FORCE_COLOR` overrule that. */
export function paletteFor(stream: { isTTY?: boolean }, env: NodeJS.ProcessEnv = process.env): Palette {
  const isOn = env.FORCE_COLOR
    ? env.FORCE_COLOR !== '0' && env.FORCE_COLOR !== 'false'
    : stream.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';
  const paint =
    (open: number, close: number): Paint =>
    (text) =>
      isOn && text ? `\x1b[${open}m${text}\x1b[${close}m` : text;
  const colours = Object.entries(COLOURS).map(([name, code]) => [name, paint(code, 39)]);
  return { ...Object.fromEntries(colours), bold: paint(1, 22), dim: paint(2, 22) };
}

/** GitHub obeys a line of its log that starts with `::`, and `##[` anywhere; Azure Pipelines obeys `##vso[`. */
export function withoutLogCommands(output: string): string {
  return output.replace(/:(?<=^[^\S\n]*:)(?=:\S)|#(?=#(?:vso)?\[)/gm, spelledOut);
}

export function printLine(line = ''): void {
  process.stdout.write(`${withoutLogCommands(line)}\n`);
}

/** On standard error, apart from the output that may be piped on. */
export function tell(...lines: string[]): void {
  for (const line of lines) process.stderr.write(`${printable(line)}\n`);
}
