/** Users' text, made safe to show in a terminal, an editor or a tool's reply. */

/** Spells out what would command a terminal, break the line or reorder it. Tabs stay. */
export function printable(text: string): string {
  if (isPlainAscii(text)) return text;
  return text.replace(/(?!\t)[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, spelledOut);
}

/** Most text is, and no test is quicker. */
export function isPlainAscii(text: string): boolean {
  return !/[^ -~]/.test(text);
}

export function printableLines(text: string): string {
  return isPlainAscii(text) ? text : text.split(/\r?\n/).map(printable).join('\n');
}

/** As Python would escape it. */
export function spelledOut(character: string): string {
  const hex = character.charCodeAt(0).toString(16);
  return hex.length > 2 ? `\\u${hex}` : `\\x${hex.padStart(2, '0')}`;
}
