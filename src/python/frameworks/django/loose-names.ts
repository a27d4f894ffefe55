/** The names that the project puts on models where no type can carry them, as an `annotate` in a manager does. */

import type { Engine } from '../../program/engine.js';
import { filesMentioning } from '../../program/surveys.js';
import { enclosingClass, enclosingFunction } from '../../syntax/enclosing.js';
import { argumentAt, keywordArgument } from '../../syntax/idioms.js';
import type { Argument, Call } from '../../syntax/tree.js';
import { walk, walkBody } from '../../syntax/walk.js';
import { fileFact, projectFact } from '../project-facts.js';
import { lastNameOf, textOf } from '../source.js';

type Use = 'attribute' | 'lookup';

/** Only for a name that is about to be reported. */
export function isGivenLoosely(engine: Engine, name: string, use: Use): boolean {
  return looseNamesOf(engine).has(`${use} ${name}`);
}

const looseNamesOf = projectFact<ReadonlySet<string>>('django loose names', new Set(), (engine) => {
  const files = filesMentioning(engine, [
    'annotate(',
    '.alias(',
    '.extra(',
    'to_attr',
    'add_to_class(',
    'contribute_to_class(',
  ]);
  return new Set(files.flatMap((module) => looseNamesIn(engine, module)));
});

const looseNamesIn = fileFact('loose names', (_, module) => {
  const found = new Set<string>();
  walk(module.file.module, (node) => {
    if (node.kind !== 'Call') return;
    const callee = lastNameOf(node.callee) ?? '';
    const isAnnotation = callee === 'annotate' || callee === 'alias';
    for (const name of isAnnotation ? node.args.map(aliasOf) : namesSetBy(callee, node)) {
      if (name) found.add(`lookup ${name}`);
      if (name && (!isAnnotation || mayBePassedOn(node))) found.add(`attribute ${name}`);
    }
  });
  return [...found].sort();
});

/** `Count("books")` goes by `books__count`. */
export function aliasOf({ name, value }: Argument): string | undefined {
  if (name || value.kind !== 'Call') return name?.name;
  const field = textOf(value.args[0]?.value);
  return field && `${field}__${lastNameOf(value.callee)?.toLowerCase()}`;
}

function namesSetBy(callee: string, { args }: Call): (string | undefined)[] {
  if (callee === 'add_to_class') return [textOf(args[0]?.value)];
  if (callee === 'contribute_to_class') return [textOf(args[1]?.value)];
  const selected = callee === 'extra' ? argumentAt(args, 0, 'select') : undefined;
  return selected?.kind === 'Dict'
    ? selected.entries.map(({ key }) => textOf(key))
    : [textOf(keywordArgument(args, 'to_attr'))];
}

/** In a function that returns nothing, the queryset is used where its type is known. */
function mayBePassedOn(call: Call): boolean {
  const fn = enclosingFunction(call);
  if (!fn || enclosingClass(fn)) return true;
  let returnsValue = false;
  walkBody(fn, (node) => {
    returnsValue ||= (node.kind === 'Return' && node.value !== undefined) || node.kind === 'Yield';
  });
  return returnsValue;
}
