// The top-level modules that a text seems to import. It may name too many, which costs only a download.

const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+((?:[\w., \t]|\\\n)+))/gm;

export function importedModules(text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(
    ([, source, list]) => source ?? list!.split(',').flatMap((item) => /\w+/.exec(item)?.[0] ?? []),
  );
}
