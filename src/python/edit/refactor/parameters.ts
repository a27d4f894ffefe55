/** One list of parameters turned into another, in a definition and in a call. */
import { namesakesIn } from '../../inspect/references.js';
import { starsOf, withSeparators } from '../../syntax/idioms.js';
import { parseFile, syntaxErrorsOf } from '../../syntax/parse.js';
import { NEWEST_VERSION } from '../../syntax/target.js';
import type { Argument, Call, FunctionDef, Parameter, ParameterForm, Span } from '../../syntax/tree.js';
import { refuse } from '../change.js';
import { sharesParentheses } from '../expressions.js';
import type { File } from '../plan.js';
import { isFreeIn } from '../rename/clashes.js';
import { applyEdits, type Edit, replacement, sourceOf } from '../text.js';
import { mayOvertake, Weight, weightOf } from './evaluation.js';

interface Slot {
  readonly name: string;
  readonly form: ParameterForm;
  /** Of a new parameter, as it is to be written. */
  readonly text?: string | undefined;
}

/** Plain data. Neither list has the receiver. */
export interface Reshaping {
  readonly before: readonly Slot[];
  readonly after: readonly Slot[];
}

/** A list as `reshapingOf` takes it. */
export function spelled(parameters: readonly Pick<Slot, 'name' | 'form'>[]): string[] {
  return withSeparators(parameters).map((each) => (typeof each === 'string' ? each : starsOf(each.form) + each.name));
}

export function reshapingOf(old: readonly Parameter[], wanted: readonly string[]): Reshaping {
  const before = old.map(({ name, form }) => ({ name: name.name, form }));
  const hasDefault = (name: string): boolean => old.some((each) => each.name.name === name && each.defaultValue);
  const file = parseFile(`def f(${wanted.map((each) => (hasDefault(each) ? `${each}=0` : each)).join(', ')}): ...`, {
    isStub: false,
    bodies: 'eager',
  });
  const [fault] = syntaxErrorsOf(file, NEWEST_VERSION);
  const [definition, other] = file.module.statements;
  if (fault || other || definition?.kind !== 'FunctionDef') refuse(fault?.message ?? 'That is no list of parameters');
  const after = definition.parameters.map((parameter): Slot => {
    const {
      form,
      defaultValue,
      name: { name },
    } = parameter;
    const known = before.find((each) => each.name === name);
    if (known ? starsOf(known.form) !== starsOf(form) || !wanted.includes(starsOf(form) + name) : !defaultValue)
      refuse(known ? `Give "${name}" by its name alone` : `The new parameter "${name}" needs a default`);
    return { name, form, text: known ? undefined : sourceOf(file, parameter) };
  });
  return { before, after };
}

export function definitionEdit(file: File, node: FunctionDef, receivers: number, { before, after }: Reshaping): Edit[] {
  const { file: parsed, bound } = file.module;
  const own = node.parameters.slice(receivers);
  const scope = bound.scopeInside(node);
  const place = `${node.name.name} in ${file.module.name}`;
  if (own.map(({ name }) => name.name).join() !== before.map(({ name }) => name).join())
    refuse(`${place} has other parameters`);
  for (const { name } of before.filter((each) => !after.some((kept) => kept.name === each.name))) {
    const isUsed = namesakesIn(file, name).some(
      (each) => each.node.kind === 'Name' && bound.lookUpFrom(each.node, name)?.scope === scope,
    );
    if (isUsed) refuse(`${place} uses "${name}"`);
  }
  for (const { name, text } of after)
    if (text && !isFreeIn(file, scope, name)) refuse(`"${name}" is already in use in ${place}`);

  // Overloads and overrides have defaults of their own.
  const optional = after
    .filter(isPositional)
    .map(({ name, text }) => !!text || own.some((each) => each.name.name === name && each.defaultValue));
  if (optional.some((isOptional, index) => !isOptional && optional[index - 1]))
    refuse(`In ${place}, a parameter without a default would follow one that has one`);

  const opening = parsed.text.indexOf('(', (node.typeParameters.at(-1) ?? node.name).end) + 1;
  const start = opening + /^\s*/.exec(parsed.text.slice(opening))![0].length;
  const lastEnd = node.parameters.at(-1)?.end ?? start;
  const list = { start, end: lastEnd + (/^\s*,\s*\//.exec(parsed.text.slice(lastEnd))?.[0].length ?? 0) };
  const separator =
    separatorOf(parsed.text, list, node.parameters) ?? refuse(`${place} has comments among its parameters`);
  const textOf = ({ name, text }: Slot): string =>
    text ?? sourceOf(parsed, own.find((each) => each.name.name === name)!);
  const texts = withSeparators(after).map((each) => (typeof each === 'string' ? each : textOf(each)));
  const receiver = node.parameters
    .slice(0, receivers)
    .flatMap((each) => [
      sourceOf(parsed, each),
      ...(each.form === 'positionalOnly' && !texts.includes('/') ? ['/'] : []),
    ]);
  return replacing(parsed.text, list, [...receiver, ...texts].join(separator));
}

/** `inner` are edits within the arguments, which the call's edit takes in. `skipped` arguments are the receiver. */
export function callEdit(
  file: File,
  call: Call,
  skipped: number,
  { before, after }: Reshaping,
  inner: readonly Edit[],
): { edit?: Edit | undefined; reason?: string | undefined } {
  const { text } = file.module;
  const args = call.args.slice(skipped);
  const [oldOrder, newOrder] = [before, after].map((slots) => slots.filter(isPositional).map(({ name }) => name)) as [
    string[],
    string[],
  ];
  const positional = args.filter(({ name, star }) => !name && star !== '**');
  const isRemoved = (name: string | undefined): boolean =>
    before.some((each) => each.name === name) && !after.some((each) => each.name === name);
  const overflows = positional.length > oldOrder.length || positional.some(({ star }) => star);
  if (overflows && oldOrder.join() !== newOrder.join())
    return { reason: 'it is not known which parameters its arguments fill' };
  const nameOf = (argument: Argument): string | undefined =>
    argument.name?.name ?? (argument.star ? undefined : oldOrder[positional.indexOf(argument)]);
  const kept = args.filter((each) => !isRemoved(nameOf(each)));

  // Arguments stay positional as far as the new order has no gap.
  const mustBePositional = (name: string): boolean =>
    after.some((each) => each.name === name && each.form === 'positionalOnly');
  const leading: Argument[] = overflows ? positional : [];
  for (const name of overflows ? [] : newOrder) {
    const argument = kept.find((each) => nameOf(each) === name);
    const passed = argument ? kept.slice(0, kept.indexOf(argument)).filter((each) => !leading.includes(each)) : [];
    const keepsOrder = argument && !argument.name && mayOvertake(file, argument, passed) === 'yes';
    if (!argument || (!keepsOrder && !mustBePositional(name))) break;
    leading.push(argument);
  }
  const rest = kept.filter((each) => !leading.includes(each));
  if (rest.some((each) => mustBePositional(nameOf(each) ?? '')))
    return { reason: 'an argument can no longer be given' };
  const written = (argument: Argument): string =>
    applyEdits(
      text,
      inner.filter(({ start, end }) => argument.start <= start && end <= argument.end),
      argument,
    );
  const texts = [
    ...call.args.slice(0, skipped).map(written),
    ...leading.map((each) => (each.name ? written(each).replace(/^[^=]*=\s*/, '') : written(each))),
    ...rest.map((each) =>
      each.name || each.star
        ? written(each)
        : `${nameOf(each)}=${each.value.kind === 'Walrus' ? `(${written(each)})` : written(each)}`,
    ),
  ];
  if (texts.join() === call.args.map(written).join() && !args.some(({ star }) => star === '**')) return {};
  const list = { start: call.args[0]!.start, end: call.args.at(-1)!.end };
  const separator = separatorOf(text, list, call.args);
  if (!separator) return { reason: 'it has comments among its arguments' };
  const isLost = args.some((each) => !kept.includes(each) && weightOf(file, each) === Weight.acts);
  const isHidden =
    args.some(({ star }) => star === '**') &&
    (before.some(({ name }) => isRemoved(name)) || after.some(({ form }) => form === 'positionalOnly'));
  const joined = sharesParentheses(call.args[0]!.value) ? `(${texts.join()})` : texts.join(separator);
  const [edit] = replacing(text, list, joined);
  return {
    edit,
    reason: isLost
      ? 'an argument is no longer evaluated'
      : isHidden
        ? 'it is not known which keywords it passes'
        : undefined,
  };
}

function isPositional({ form }: Slot): boolean {
  return form === 'standard' || form === 'positionalOnly';
}

/** What stands between the first two items. Undefined if a comment would be lost. */
function separatorOf(text: string, list: Span, items: readonly Span[]): string | undefined {
  const gaps = [...items, { start: list.end }].map(({ start }, index) =>
    text.slice(items[index - 1]?.end ?? list.start, start),
  );
  return gaps.some((gap) => gap.includes('#')) ? undefined : `,${/\r?\n[ \t]*$/.exec(gaps[1] ?? '')?.[0] ?? ' '}`;
}

/** An empty list has no comma after it. */
function replacing(text: string, list: Span, written: string): Edit[] {
  const end = written ? list.end : list.end + (/^\s*,/.exec(text.slice(list.end))?.[0].length ?? 0);
  return written === text.slice(list.start, end) ? [] : [replacement({ start: list.start, end }, written)];
}
