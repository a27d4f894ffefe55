/** The places that may reach a name without being a reference to it: text that holds it, and names that are computed. */
import { computedTypeOf } from '../../infer/answers.js';
import { referentsOfMember } from '../../inspect/referents/lookup.js';
import { holderNamedBy, ownerOfNamespace, templateFilledBy } from '../../inspect/referents/spelled.js';
import { keyOf } from '../../inspect/symbol-id.js';
import { isWithin } from '../../syntax/enclosing.js';
import { lastNameOf } from '../../syntax/idioms.js';
import { smallestNodeCovering } from '../../syntax/locate.js';
import type { Expression, Node, Span } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { type Doubt, doubtAt } from '../change.js';
import type { Codebase, File } from '../plan.js';
import { sourceOf } from '../text.js';
import type { Subject } from './subject.js';

/** A file that lacks all of these computes no name. */
export const REFLECTION = ['attr(', 'attr__(', '__dict__', 'vars(', 'asdict(', 'globals(', 'locals(', 'methodcaller('];

/** Where a text has a name as a whole word. */
export function wordsIn(text: string, name: string): Span[] {
  const pattern = new RegExp(`(?<!\\p{ID_Continue})${name.replaceAll('.', '\\.')}(?!\\p{ID_Continue})`, 'gu');
  return [...text.matchAll(pattern)].map(({ index }) => ({ start: index, end: index + name.length }));
}

/** Strings that look like code: a doctest, a dotted path, a template's field, a list of names, the text of a `repr`. */
export function mentionsIn({ module }: File, subject: Pick<Subject, 'name' | 'form' | 'isShown' | 'isField'>): Doubt[] {
  const { file } = module;
  return wordsIn(file.text, subject.name).flatMap((span) => {
    const node = smallestNodeCovering(file, span.start, span.end);
    if (node.kind !== 'String' && node.kind !== 'FormattedString') return [];
    const line = file.lines.lineAt(span.start);
    const before = file.text.slice(Math.max(node.start, file.lines.startOf(line)), span.start);
    const after = file.text.slice(span.end, Math.min(node.end, file.lines.endOf(line)));
    const isCode = /^\s*(?:>>>|\.\.\.) /.test(file.lines.textOf(line));
    const isProse = node.parent?.kind === 'ExpressionStatement' && !isCode;
    if (isProse || !mayBeUse(subject, before, after, isCode || isEvaluated(node))) return [];
    return doubtAt(module, span, isCode ? 'a doctest has the name' : 'a string has the name');
  });
}

/** `getattr(self, "on_" + event)`, `vars(point)` and the like, where they could give or take the name. */
export function reflectionsIn(file: File, { name, form }: Subject, keys: ReadonlySet<string>): Doubt[] {
  const { engine, module } = file;
  const { bound } = module;
  const isRenamed = (receiver: Expression | undefined): boolean => {
    const type = receiver && computedTypeOf(engine, module, receiver);
    return !!type && referentsOfMember(engine, type, name).some((each) => keys.has(keyOf(engine, each)));
  };
  const holdsName = (node: Node, isGlobal: boolean): boolean =>
    (isGlobal ? bound.moduleScope : bound.scopeAround(node)).symbols
      .get(name)
      ?.declarations.some((declaration) => keys.has(keyOf(engine, { kind: 'declaration', module, declaration }))) ??
    false;
  const doubts = form === 'member' || form === 'global' ? composedNamesIn(file, name) : [];
  walk(module.file.module, (node) => {
    const callee = node.kind === 'Call' && node.args.length === 0 ? lastNameOf(node.callee) : '';
    const isExposed = /^(?:locals|vars|globals)$/.test(callee)
      ? !templateFilledBy(node) && holdsName(node, callee === 'globals')
      : form !== 'local' && form !== 'parameter' && isRenamed(exposedBy(node));
    if (isExposed) doubts.push(doubtAt(module, node, 'names are computed here'));
  });
  return doubts;
}

/** An entry point, as in `run = "shop.cli:main"`. `name` may be dotted. */
export function mentionsInManifests(codebase: Codebase, name: string): Doubt[] {
  return codebase.manifests().flatMap((path) => {
    const text = codebase.textOf(path);
    return wordsIn(text, name)
      .filter(
        ({ start, end }) =>
          /\w[:.]$/.test(text.slice(start - 2, start)) || /^[\w.]*:\w/.test(text.slice(end, end + 200)),
      )
      .map((span) => doubtAt({ path }, span, 'the settings of the project have the name'));
  });
}

function mayBeUse(
  { form, isShown, isField }: Pick<Subject, 'form' | 'isShown' | 'isField'>,
  before: string,
  after: string,
  isCode: boolean,
): boolean {
  const isKeyword = /^=(?!=)/.test(after);
  const isListed = /^\w?["']+[\w, ]*$/.test(before) && /^[\w, ]*["']+$/.test(after) && /,/.test(before + after);
  if (form === 'local') return isCode && !/^\s*(?:>>>|\.\.\.) /.test(before);
  if (form === 'parameter') return (isKeyword && isCode) || isListed;
  if (isShown || isListed || (isField && isKeyword)) return true;
  const isPath = !/\s/.test(before + after);
  const isInField = /\{[^{}\s]*$/.test(before);
  if (/[\w)\]{}"'][.:]$/.test(before) && (isCode || isPath || isInField)) return true;
  return form === 'global' && (isCode || /\bimport\b/.test(before) || (isPath && /^[.(:]\w/.test(after)));
}

function isEvaluated({ parent }: Node): boolean {
  const call = parent?.parent;
  return call?.kind === 'Call' && /^(?:eval|exec|compile|timeit|query)$/.test(lastNameOf(call.callee));
}

/** The value whose attributes a node reaches by names that it does not spell. */
export function exposedBy(node: Node): Expression | undefined {
  if (node.kind === 'Argument') return node.value.kind === 'String' ? undefined : holderNamedBy(node.value);
  if (node.kind === 'Call' && lastNameOf(node.callee) === 'asdict') return node.args[0]?.value;
  if (node.kind === 'Attribute' && node.member.name === '_asdict') return node.value;
  const { parent } = node;
  return parent?.kind === 'Subscript' && parent.index.kind === 'String' ? undefined : ownerOfNamespace(node);
}

/** A constant start or end of a name: `f"on_{event}"`, `"on_" + event`, `"%s_hook" % kind`. */
function composedNamesIn({ module }: File, name: string): Doubt[] {
  const { file } = module;
  const pieces = /["'](\w{2,})(?:\{|%s|["']\s*\+|["']\))|(?:\}|%s|\+\s*["'])(\w{2,})["']/g;
  return [...file.text.matchAll(pieces)].flatMap(({ 0: whole, 1: start, 2: end, index }) => {
    const isPrefixTest = whole.endsWith(')') && file.text.endsWith('startswith(', index);
    const fits = start ? name.startsWith(start) && (isPrefixTest || !whole.endsWith(')')) : name.endsWith(end!);
    const span = { start: index, end: index + whole.length };
    const node =
      fits && (start ?? end) !== name
        ? smallestNodeCovering(file, index + whole.indexOf(start ?? end!), index + whole.indexOf(start ?? end!) + 1)
        : undefined;
    return node?.kind.endsWith('String') && (isWithin(node, span) || sourceOf(file, node).length < 80)
      ? doubtAt(module, node, 'the name may be put together here')
      : [];
  });
}
