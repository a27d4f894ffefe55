/** How well a name matches what was typed. */

export const Quality = { Exact: 0, Prefix: 1, PrefixInOtherCase: 2, Part: 3, Scattered: 4 } as const;

/** Undefined unless the name has all the typed characters, in their order. Lower is better. */
export function matchQuality(typed: string, name: string): number | undefined {
  if (name.startsWith(typed)) return name === typed ? Quality.Exact : Quality.Prefix;
  if (name.length < typed.length) return undefined;
  const [wanted, lower] = [typed.toLowerCase(), name.toLowerCase()];
  const index = lower.indexOf(wanted);
  if (index >= 0) return index === 0 ? Quality.PrefixInOtherCase : Quality.Part;
  let from = 0;
  for (const character of wanted) {
    from = lower.indexOf(character, from) + 1;
    if (from === 0) return undefined;
  }
  return Quality.Scattered;
}
