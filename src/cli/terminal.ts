// Colour, and text that is safe to print.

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

/** Spells out what would command the terminal, break the line or reorder it. Tabs stay. */
export function printable(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    return hex.length > 2 ? `\\u${hex}` : `\\x${hex.padStart(2, '0')}`;
  });
}

export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

export function printLine(line = ''): void {
  process.stdout.write(`${line}\n`);
}
