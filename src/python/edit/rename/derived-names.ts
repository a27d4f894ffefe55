/** The names that a library makes of the one that is renamed, as `album_set` of `Album`, must follow it. */
import { receiverOf } from '../../inspect/reference-at.js';
import { namesakesIn } from '../../inspect/references.js';
import { derivationsOf } from '../../inspect/referents/made.js';
import { keyOf } from '../../inspect/symbol-id.js';
import { type Doubt, doubtAt, type FileEdit } from '../change.js';
import { type Codebase, type File, inFiles, mentioning, type Plan } from '../plan.js';
import type { Site } from './sites.js';

interface Derived {
  readonly name: string;
  readonly newName: string;
  readonly isKeyword: boolean;
  readonly keys: readonly string[];
}

export function* derivedUsesOf(
  codebase: Codebase,
  sites: readonly Site[],
  name: string,
  newName: string,
): Plan<{ edits: FileEdit[]; doubts: Doubt[] }> {
  const declarations = sites.filter(({ role }) => role === 'declaration');
  const all = yield* inFiles([...new Set(declarations.map(({ path }) => path))], (file) =>
    derivedIn(file, declarations, name, newName),
  );
  const uses: Use[] = [];
  for (const word of new Set(all.map((each) => each.name))) {
    const namesakes = all.filter((each) => each.name === word);
    uses.push(...(yield* inFiles(mentioning(codebase, [word]), (file) => usesIn(file, namesakes))));
  }
  return {
    edits: uses.filter(({ isSure }) => isSure).map(({ edit }) => edit),
    doubts: uses
      .filter(({ isSure }) => !isSure)
      .map(({ edit }) => ({ ...doubtAt(edit, edit, `a library makes such a name of "${name}"`), text: edit.text })),
  };
}

function derivedIn(file: File, declarations: readonly Site[], name: string, newName: string): Derived[] {
  const { engine, module } = file;
  return namesakesIn(file, name)
    .filter(({ span }) => declarations.some((site) => site.path === module.path && site.span.start === span.start))
    .flatMap(({ referents }) => referents)
    .flatMap((referent) => (referent.kind === 'declaration' ? derivationsOf(engine, referent, newName) : []))
    .filter((derived) => derived.name !== name || derived.newName !== newName)
    .map(({ referents, ...names }) => ({ ...names, keys: referents.map((each) => keyOf(engine, each)) }));
}

interface Use {
  readonly edit: FileEdit;
  readonly isSure: boolean;
}

/** `namesakes` share their name, as the accessors of two relations to different models do. */
function usesIn(file: File, namesakes: readonly Derived[]): Use[] {
  const { engine, module } = file;
  const { name, newName, isKeyword } = namesakes[0]!;
  const keys = namesakes.flatMap((each) => each.keys);
  return namesakesIn(file, name).flatMap(({ node, span, referents }) => {
    const isGiven = node.kind === 'Identifier' && node.parent?.kind === 'Argument';
    if (isKeyword ? !isGiven : !isGiven && node.kind !== 'String' && !receiverOf(node)) return [];
    const isSure = referents.some((each) => keys.includes(keyOf(engine, each)));
    return isSure || referents.length === 0 ? { edit: { path: module.path, ...span, text: newName }, isSure } : [];
  });
}
