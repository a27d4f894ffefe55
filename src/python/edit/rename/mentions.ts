/** The places that may reach a name without being a reference to it: text that holds it, and names that are computed. */

import { computedTypeOf } from '../../infer/answers.js';
import { alternativesOf, holderOfMembers } from '../../inspect/members.js';
import { referentsInModule, referentsOfMember } from '../../inspect/referents/lookup.js';
import { templateFilledBy } from '../../inspect/referents/spelled.js';
import { keyOf } from '../../inspect/symbol-id.js';
import type { Engine } from '../../program/engine.js';
import { lastNameOf } from '../../syntax/idioms.js';
import { smallestNodeCovering } from '../../syntax/locate.js';
import type { Node, Span } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import type { Type } from '../../types/type.js';
import { type Doubt, doubtAt } from '../change.js';
import { snakeCase } from '../names.js';
import { type Codebase, type File, mentioning } from '../plan.js';
import { isDoctest, lineStartAt } from '../text.js';
import { reflectionAt } from './computed-names.js';
import { claimOn } from './sites.js';
import type { Subject } from './subject.js';

export interface Mention extends Doubt {
  /** It does mean the symbol, though it is no reference. */
  readonly isSure?: boolean;
}

const IN_DOCTEST = 'a doctest has the name';

/** Where a text has a name as a whole word. */
export function wordsIn(text: string, name: string): Span[] {
  const pattern = new RegExp(`(?<!\\p{ID_Continue})${name.replaceAll('.', '\\.')}(?!\\p{ID_Continue})`, 'gu');
  return [...text.matchAll(pattern)].map(({ index }) => ({ start: index, end: index + name.length }));
}

/** Strings that look like code: a doctest, a dotted path, a template's field, a list of names, the text of a `repr`. */
function mentionsIn(
  { engine, module }: File,
  subject: Pick<Subject, 'name' | 'form' | 'isShown' | 'isField'>,
): Doubt[] {
  const { file } = module;
  return wordsIn(file.text, subject.name).flatMap((span) => {
    const node = smallestNodeCovering(file, span.start, span.end);
    if (node.kind !== 'String' && node.kind !== 'FormattedString') return [];
    const line = file.lines.lineAt(span.start);
    const before = file.text.slice(Math.max(node.start, file.lines.startOf(line)), span.start);
    const after = file.text.slice(span.end, Math.min(node.end, file.lines.endOf(line)));
    const isCode = isDoctest(file.lines.textOf(line));
    const isProse = node.parent?.kind === 'ExpressionStatement' && !isCode;
    if (isProse || !mayBeUse(subject, before, after, isCode || isEvaluated(engine, node))) return [];
    return doubtAt(module, span, isCode ? IN_DOCTEST : 'a string has the name');
  });
}

/** The same, for a name of a module's top level. */
export function mentionsOfGlobal(file: File, name: string): Doubt[] {
  return mentionsIn(file, { name, form: 'global', isShown: false, isField: false });
}

/**
 * A doctest sees the names of its module. So a bare name there is a sure use if the module's is one of `keys`, and none
 * if it is not, unless some doctest imports it.
 */
export function judgedMentionsIn(file: File, subject: Subject, keys: ReadonlySet<string>): Mention[] {
  const { engine, module } = file;
  const mentions = mentionsIn(file, subject);
  if (subject.form !== 'global') return mentions;
  const lineBefore = ({ start }: Span): string => module.text.slice(lineStartAt(module.file, start), start);
  const isImported = mentions.some((each) => each.reason === IN_DOCTEST && /\bimport\b/.test(lineBefore(each)));
  const isInScope = referentsInModule(engine, module, subject.name, 'alias').some((each) =>
    keys.has(keyOf(engine, each)),
  );
  return mentions.flatMap((mention) => {
    const before = lineBefore(mention);
    const isBare =
      !/\.$|#/.test(before) && !/["']/.test(before.replace(/(["']).*?\1/g, '')) && module.text[mention.end] !== '=';
    if (mention.reason !== IN_DOCTEST || !isBare || isImported) return mention;
    return isInScope ? { ...mention, isSure: true } : [];
  });
}

/** `getattr(self, "on_" + event)`, `vars(point)` and the like, where they could give or take the name. `keys` has the claims of its heirs too. */
export function reflectionsIn(file: File, subject: Subject, keys: ReadonlySet<string>): Doubt[] {
  const { name, form } = subject;
  const { engine, module } = file;
  const { bound } = module;
  const isRenamed = (receiver: Type): boolean =>
    referentsOfMember(engine, receiver, name).some((each) => keys.has(keyOf(engine, each))) ||
    alternativesOf(engine, receiver).some((each) => {
      const cls = form === 'member' ? holderOfMembers(engine, each)?.of : undefined;
      return cls !== undefined && !cls.module.isLibrary && keys.has(claimOn(engine, cls, subject));
    });
  const holdsName = (node: Node, isGlobal: boolean): boolean =>
    (isGlobal ? bound.moduleScope : bound.scopeAround(node)).symbols
      .get(name)
      ?.declarations.some((declaration) => keys.has(keyOf(engine, { kind: 'declaration', module, declaration }))) ??
    false;
  const isAttribute = form === 'member' || form === 'global';
  const doubts = isAttribute ? prefixTestsIn(file, name) : [];
  walk(module.file.module, (node) => {
    const callee = node.kind === 'Call' && node.args.length === 0 ? lastNameOf(node.callee) : '';
    const isListed =
      /^(?:locals|vars|globals)$/.test(callee) && !templateFilledBy(node) && holdsName(node, callee === 'globals');
    const { receiver, isComposed } = (isAttribute && reflectionAt(file, node, name)) || {};
    const type = receiver && computedTypeOf(engine, module, receiver);
    // The receiver of a name that is put together is often a base, whose subclasses have the methods.
    if (isComposed) doubts.push(doubtAt(module, node, 'the name may be put together here'));
    else if (isListed || (type && isRenamed(type))) doubts.push(doubtAt(module, node, 'names are computed here'));
  });
  return doubts;
}

/** `visit_Call` and `on_call` may be found by the `__name__` of a class or a function `Call`. */
export function handlersNamedFor(codebase: Codebase, handled: string): Doubt[] {
  const composers = mentioning(codebase, ['.__name__']).map((path) => codebase.textOf(path));
  const prefixes = composers.flatMap((text) =>
    [...text.matchAll(/["'](\w+)(?:\{|%s|["']\s*\+)/g)].map(([, prefix]) => prefix!),
  );
  if (prefixes.length === 0) return [];
  const pattern = new RegExp(`(?<=def )(?:${prefixes.join('|')})(?:${handled}|${snakeCase(handled)})\\b`, 'gi');
  return mentioning(codebase, prefixes).flatMap((path) =>
    [...codebase.textOf(path).matchAll(pattern)].map(({ 0: name, index }) =>
      doubtAt({ path }, { start: index, end: index + name.length }, `this may be found by the name "${handled}"`),
    ),
  );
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
  const isListed = /^\w?["']+(?:\w+, ?)*$/.test(before) && /^(?:, ?\w+)*["']+$/.test(after) && /,/.test(before + after);
  if (form === 'local') return isCode && !isDoctest(before);
  if (form === 'parameter') return isKeyword && isCode;
  if (isShown || isListed || (isField && isKeyword)) return true;
  const isPath = !/\s/.test(before.trimStart() + after);
  // Code that is generated, or stands in a template.
  const isCalled = after.startsWith('(') || /@[\w.]*$/.test(before);
  const isInField = /\{[^{}\s]*$/.test(before);
  if (/[\w)\]{}"'][.:]$/.test(before) && (isCode || isPath || isCalled || isInField)) return true;
  return form === 'global' && (isCode || /\bimport\b/.test(before) || (isPath && /^[.(:]\w/.test(after)));
}

function isEvaluated(engine: Engine, { parent }: Node): boolean {
  const call = parent?.parent;
  const name = call?.kind === 'Call' ? lastNameOf(call.callee) : '';
  return /^(?:eval|exec|compile|timeit)$/.test(name) || engine.host.frameworks.customs.evaluators.includes(name);
}

/** `name.startswith("do_")`, in a file that looks names up. */
function prefixTestsIn({ module }: File, name: string): Doubt[] {
  return [...module.text.matchAll(/startswith\(["'](\w{3,})["']\)/g)]
    .filter(([, prefix]) => name.startsWith(prefix!))
    .map(({ 0: test, index }) =>
      doubtAt(module, { start: index, end: index + test.length }, 'names are chosen by their start here'),
    );
}
