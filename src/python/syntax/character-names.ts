/** The characters that `\N{BULLET}` names. */

/** As `unicode-name` has it. */
export interface NameLibrary {
  unicodeBaseName(codePoint: number): string | undefined;
  unicodeAliases(codePoint: number): Readonly<Record<string, readonly string[] | undefined>> | undefined;
}

/** Undefined if no character has the name. */
export type CharacterNames = (name: string) => string | undefined;

/** Outside these, characters are unnamed or are named by their number. */
const NAMED_RANGES = [
  [0, 0x33ff],
  [0xfb00, 0x16fff],
  [0x18b00, 0x1fbff],
  [0x4dc0, 0x4dff],
  [0xa000, 0xd7ff],
  [0xe0000, 0xe01ef],
] as const;

/** The library goes only from characters to names, so its table is read in order, as far as each name requires. */
export function characterNamesFrom(load: () => NameLibrary): CharacterNames {
  const known = new Map<string, number>();
  let unread: Iterator<readonly [string, number]> | undefined;
  return (written) => {
    const name = written.toUpperCase();
    const numbered = Number.parseInt(/-([\dA-F]{4,5})$/.exec(name)?.[1] ?? '', 16);
    if (numbered >= 0 && load().unicodeBaseName(numbered) === name) return String.fromCodePoint(numbered);
    unread ??= namesIn(load());
    while (!known.has(name)) {
      const { done, value } = unread.next();
      if (done) return undefined;
      known.set(value[0], value[1]);
    }
    return String.fromCodePoint(known.get(name)!);
  };
}

function* namesIn(library: NameLibrary): Generator<readonly [string, number]> {
  for (const [first, last] of NAMED_RANGES) {
    for (let codePoint = first; codePoint <= last; codePoint++) {
      const names = [library.unicodeBaseName(codePoint), ...Object.values(library.unicodeAliases(codePoint) ?? {})];
      for (const name of names.flat()) if (name) yield [name, codePoint];
    }
  }
}
