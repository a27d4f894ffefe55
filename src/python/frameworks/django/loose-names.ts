/** The names that the project puts on models where no type can carry them, as an `annotate` in a manager does. */

import { decoratorHandleOf } from '../../infer/framework.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { filesMentioning } from '../../program/surveys.js';
import { enclosingClass, enclosingFunction } from '../../syntax/enclosing.js';
import { argumentAt, keywordArgument, lastNameOf } from '../../syntax/idioms.js';
import type { Argument, Call } from '../../syntax/tree.js';
import { walk, walkBody } from '../../syntax/walk.js';
import { isFrom } from '../library.js';
import { fileFact, projectFact } from '../project-facts.js';
import { textOf } from '../source.js';

type Use = 'attribute' | 'lookup' | 'model';

/** A `model` is one that is handed to a library, which may add anything to it. Only for a name that is about to be reported. */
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
    'register(',
  ]);
  return new Set(files.flatMap((module) => looseNamesIn(engine, module)));
});

const looseNamesIn = fileFact('loose names', (engine, module) => {
  const found = new Set<string>();
  walk(module.file.module, (node) => {
    if (node.kind !== 'Call') return;
    const callee = lastNameOf(node.callee);
    const registered = callee === 'register' && node.args[0] && lastNameOf(node.args[0].value);
    if (registered && !isOfAdmin(engine, module, node)) found.add(`model ${registered}`);
    const isAnnotation = callee === 'annotate' || callee === 'alias';
    for (const name of isAnnotation ? node.args.map(aliasOf) : namesSetBy(callee, node)) {
      if (name) found.add(`lookup ${name}`);
      if (name && (!isAnnotation || mayBePassedOn(node))) found.add(`attribute ${name}`);
    }
  });
  return [...found].sort();
});

function isOfAdmin(engine: Engine, module: Module, { callee }: Call): boolean {
  const holder = callee.kind === 'Attribute' ? lastNameOf(callee.value) : undefined;
  return holder ? /admin|site/.test(holder) : isFrom(decoratorHandleOf(engine, module, callee), 'django');
}

/** `Count("books")` goes by `books__count`. */
export function aliasOf({ name, value }: Argument): string | undefined {
  if (name || value.kind !== 'Call') return name?.name;
  const field = textOf(value.args[0]?.value);
  return field && `${field}__${lastNameOf(value.callee).toLowerCase()}`;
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
