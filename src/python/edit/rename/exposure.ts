/** Whether anything in the codebase could turn a string into a use of the symbol, or call it without naming it. */

import { computedTypeOf } from '../../infer/answers.js';
import { codeOf } from '../../inspect/implementation.js';
import { callOf, expressionOf, isDecorator } from '../../inspect/reference-at.js';
import { namesakesIn } from '../../inspect/references.js';
import { referentsOf, referentsOfKeyword } from '../../inspect/referents/lookup.js';
import { ownerOfNamespace } from '../../inspect/referents/spelled.js';
import { keyOf } from '../../inspect/symbol-id.js';
import { moduleOf } from '../../program/handles.js';
import type { Referent } from '../../program/referent.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Expression, Node } from '../../syntax/tree.js';
import { has, walk } from '../../syntax/walk.js';
import { type Doubt, doubtAt } from '../change.js';
import { type Codebase, type File, inFiles, mentioning, type Plan } from '../plan.js';
import { REFLECTION, reflectionAt } from './computed-names.js';
import type { Subject } from './subject.js';

export type Exposure =
  /** Its function is passed on as a value. */
  | 'handedOn'
  /** A mapping may be spread into a call of its function. */
  | 'spread'
  /** Attributes are looked up by computed names, on values that may have it. */
  | 'reflected';

export function* exposuresOf(
  codebase: Codebase,
  subject: Subject,
  keys: ReadonlySet<string>,
  wanted: ReadonlySet<Exposure>,
): Plan<Set<Exposure>> {
  const { callee } = subject;
  const found = new Set<Exposure>();
  const look = function* (exposure: Exposure, words: readonly string[], test: (file: File) => boolean): Plan<void> {
    const hits = yield* inFiles(mentioning(codebase, words), (file) => (test(file) ? [exposure] : []));
    if (hits.length > 0) found.add(exposure);
  };
  if (callee === '__call__') found.add('handedOn');
  else if (callee && (wanted.has('handedOn') || wanted.has('spread')))
    yield* look('handedOn', [callee], (file) => handsOn(file, callee));
  if (callee && wanted.has('spread'))
    yield* look('spread', ['**'], (file) => spreads(file, subject, keys, found.has('handedOn')));
  if (wanted.has('reflected')) yield* look('reflected', REFLECTION, (file) => reflects(file, subject.name));
  return found;
}

/** A framework calls what it is given with keywords of its own choosing, as the standard library seldom does. */
export function* handingsToLibraries(codebase: Codebase, name: string): Plan<Doubt[]> {
  return yield* inFiles(mentioning(codebase, [name]), (file) =>
    namesakesIn(file, name).flatMap(({ node, referents }) => {
      const { parent } = expressionOf(node);
      const isDefinition = referents.some(
        (each) => each.kind === 'declaration' && /^(?:function|class)$/.test(each.declaration.kind),
      );
      const call =
        isDefinition && node.kind !== 'String' && parent?.kind === 'Argument' && parent.name !== node
          ? parent.parent
          : undefined;
      const isForeign =
        call?.kind === 'Call' &&
        !file.engine.host.frameworks.customs.transparentCallers.test(lastNameOf(call.callee)) &&
        comesFromLibrary(file, call.callee);
      return isForeign ? doubtAt(file.module, node, 'a library is given it, and may call it with keywords') : [];
    }),
  );
}

function comesFromLibrary(file: File, callee: Expression): boolean {
  const { engine, module } = file;
  const name = callee.kind === 'Attribute' ? callee.member : callee;
  const [referent] = name.kind === 'Name' || name.kind === 'Identifier' ? referentsOf(engine, module, name) : [];
  return referent ? isThirdParty(referent) : callee.kind === 'Attribute' && comesFromLibrary(file, callee.value);
}

/** Of an installed package, or of an import that leads nowhere. */
export function isThirdParty(referent: Referent): boolean {
  const isUnread = referent.kind === 'declaration' && referent.declaration.kind === 'import';
  return isUnread || (referent.module.isLibrary && referent.module.location.origin !== 'stdlib');
}

/** Where all the names of a module are gone through, so that one more may matter. */
export function* listingsOf(codebase: Codebase, path: string): Plan<Doubt[]> {
  return yield* inFiles(mentioning(codebase, ['__dict__', 'vars(']), ({ engine, module }) => {
    const doubts: Doubt[] = [];
    walk(module.file.module, (node) => {
      const owner = ownerOfNamespace(node);
      const type = owner && node.parent?.kind !== 'Subscript' ? computedTypeOf(engine, module, owner) : undefined;
      if (type?.kind === 'module' && codeOf(engine, moduleOf(type.of)).path === path)
        doubts.push(doubtAt(module, node, "the module's names are listed"));
    });
    return doubts;
  });
}

/** Whether a value goes where it may be called. A class that is only tested for, or derived from, does not. */
export function isHandedOn(node: Node): boolean {
  const parent = node.parent!;
  if (parent.kind === 'Tuple') return isHandedOn(parent);
  if (parent.kind === 'Parameter') return parent.defaultValue === node;
  if (parent.kind === 'Assign' || parent.kind === 'AnnotatedAssign') return parent.value === node;
  if (parent.kind !== 'Argument')
    return /^(?:DictEntry|List|Set|Return|Conditional|Logical|Lambda|Yield|For|ForClause)$/.test(parent.kind);
  const call = parent.parent!;
  return (
    call.kind === 'Call' && !/^(?:isinstance|issubclass|super|cast|assertIsInstance)$/.test(lastNameOf(call.callee))
  );
}

function handsOn(file: File, name: string): boolean {
  return namesakesIn(file, name).some(({ node, role }) => {
    const { parent } = node;
    if (role === 'declaration')
      return parent?.kind === 'FunctionDef' && parent.decorators.some((each) => !/method$/.test(lastNameOf(each)));
    return node.kind !== 'String' && !callOf(node) && (isDecorator(node) || isHandedOn(expressionOf(node)));
  });
}

function spreads(
  { engine, module }: File,
  { name, callee }: Subject,
  keys: ReadonlySet<string>,
  isAtLarge: boolean,
): boolean {
  return has(module.file.module, (node) => {
    const call = node.kind === 'Argument' && node.star === '**' ? node.parent : undefined;
    if (call?.kind !== 'Call') return false;
    const takers = referentsOfKeyword(engine, module, call, name);
    return takers.length > 0
      ? takers.some((each) => keys.has(keyOf(engine, each)))
      : isAtLarge || lastNameOf(call.callee) === callee;
  });
}

/** On any value but a module, which may be of a subclass that has the symbol. */
function reflects(file: File, name: string): boolean {
  const { engine, module } = file;
  if (/attrgetter|methodcaller|getmembers/.test(module.text)) return true;
  return has(module.file.module, (node) => {
    const receiver = reflectionAt(file, node, name)?.receiver;
    return !!receiver && computedTypeOf(engine, module, receiver)?.kind !== 'module';
  });
}
