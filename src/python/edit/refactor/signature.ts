/** Reordering, adding and removing a function's parameters, in its overrides and its calls too. */
import { computedTypeOf } from '../../infer/answers.js';
import { callSitesIn } from '../../inspect/calls/sites.js';
import { otherCallerOfConstructor } from '../../inspect/classes.js';
import { isMarked, strangeDecoratorOf } from '../../inspect/marks.js';
import { callOf, expressionOf } from '../../inspect/reference-at.js';
import { namesakesIn, referencesIn, type Target, targetOf } from '../../inspect/references.js';
import { ownerOf, referentOfHandle } from '../../inspect/referents/referent.js';
import { idOf, type SymbolId } from '../../inspect/symbol-id.js';
import { declared } from '../../program/referent.js';
import { lastNameOf } from '../../syntax/idioms.js';
import { smallestNodeCovering } from '../../syntax/locate.js';
import type { Call, FunctionDef, Span } from '../../syntax/tree.js';
import { changeOf, type Doubt, doubtAt, editsIn, type FileEdit, refuse } from '../change.js';
import { type Codebase, type File, inFile, inFiles, type Plan } from '../plan.js';
import { isHandedOn } from '../rename/exposure.js';
import { familyOf } from '../rename/family.js';
import type { Site } from '../rename/sites.js';
import { isSpecialName, objectionTo, type Subject, subjectOf } from '../rename/subject.js';
import { doubtsAbout } from '../rename/symbols.js';
import type { Edit } from '../text.js';
import { callEdit, definitionEdit, type Reshaping, reshapingOf } from './parameters.js';

interface Origin {
  readonly subject: Subject;
  readonly reshaping: Reshaping;
  readonly id: SymbolId;
  /** For `__init__`, the class that is called in its place. */
  readonly cls: Target | undefined;
}

/**
 * `offset` is that of the function's name. `parameters` is the new list, without `self`: names that it has, `*` and
 * `/`, and new parameters with their defaults.
 */
export function* changeSignature(
  codebase: Codebase,
  path: string,
  offset: number,
  parameters: readonly string[],
): Plan {
  const origin = yield* inFile(path, (file) => originOf(file, offset, parameters));
  const { subject, reshaping, cls } = origin;
  const family = yield* familyOf(codebase, subject);
  // A constructor overrides nothing, though its name is a special one.
  if (!cls) for (const { obstacle } of [...family.heirs, ...family.sites]) if (obstacle) refuse(obstacle);
  const paths = cls ? codebase.modules() : [...new Set(family.sites.map((site) => site.path))];
  const found = yield* inFiles(paths, (file) => {
    const sites = family.sites.filter((site) => site.path === file.module.path);
    return [editsFor(file, origin, sites)];
  });
  const doubts = cls ? codebase.gaps() : yield* doubtsAbout(codebase, subject, family);
  const isUnchanged = reshaping.before.map(({ name }) => name).join() === parameters.join();
  return changeOf({
    edits: found.flatMap(({ edits }) => edits),
    doubts: [...found.flatMap((each) => each.doubts), ...(isUnchanged ? [] : doubts)],
  });
}

/** How many parameters, none or one, Python fills when the function is reached through an instance. */
export function receiverCountOf({ engine, module }: File, node: FunctionDef): number {
  const declaration = module.bound.declarationAt(node)!;
  const isBound =
    declaration.scope.kind === 'class' && !isMarked(engine, declared(module, declaration), 'staticmethod');
  return Number(isBound && node.parameters[0] !== undefined && node.parameters[0].form !== 'variadic');
}

function originOf(file: File, offset: number, parameters: readonly string[]): Origin {
  const { engine, module } = file;
  const node = smallestNodeCovering(module.file, offset, offset + 1).parent;
  if (node?.kind !== 'FunctionDef') refuse('Only a function has a signature to change');
  const { name } = node.name;
  const referent = declared(module, module.bound.declarationAt(node)!);
  const owner = name === '__init__' ? ownerOf(referent) : undefined;
  const objection = owner && !module.isLibrary ? undefined : objectionTo(engine, name, [referent]);
  if (objection) refuse(isSpecialName(name) ? `Python itself calls ${name}` : objection);
  const otherCaller = owner && otherCallerOfConstructor(engine, owner);
  if (otherCaller) refuse(otherCaller);
  if (isMarked(engine, referent, 'property')) refuse('Python itself calls a property');
  return {
    subject: subjectOf(engine, referent, targetOf(engine, name, [referent])),
    reshaping: reshapingOf(node.parameters.slice(receiverCountOf(file, node)), parameters),
    id: idOf(engine, referent),
    cls: owner && targetOf(engine, owner.name, [referentOfHandle(engine, owner)!]),
  };
}

function editsFor(
  file: File,
  { subject, reshaping, id, cls }: Origin,
  sites: readonly Site[],
): { edits: FileEdit[]; doubts: Doubt[] } {
  const { engine, module } = file;
  const doubts: Doubt[] = [];
  const doubt = (span: Span, reason: string): void => void doubts.push(doubtAt(module, span, reason));
  const calls = new Set<Call>();
  let edits: Edit[] = [];
  const uses = namesakesIn(file, subject.name).filter(({ span }) =>
    sites.some((site) => site.span.start === span.start),
  );
  for (const { node, role } of uses) {
    const { parent } = node;
    const call = callOf(node);
    if (parent?.kind === 'FunctionDef' && parent.name === node) {
      edits.push(...definitionEdit(file, parent, receiverCountOf(file, parent), reshaping));
      if (strangeDecoratorOf(engine, module, parent) || parent.decorators.some((each) => !isPassing(each)))
        doubt(node, 'its decorator may call it too');
    } else if (call) calls.add(call);
    else if (parent?.kind === 'ImportAlias' && parent.asName) doubt(node, 'it is called by another name');
    else if (
      role !== 'import' &&
      !module.bound.dunderAll?.some((step) => 'names' in step && step.names.some((each) => each === node))
    )
      doubt(expressionOf(node), 'it is passed on, to be called elsewhere');
  }
  if (cls) {
    for (const { call, span, verdict } of callSitesIn(engine, module, id)) {
      if (call && (verdict.match === 'exact' || verdict.match === 'inherited')) calls.add(call);
      else if (verdict.match !== 'override') doubt(span, 'it may call this constructor');
    }
    for (const { node } of referencesIn(file, cls))
      if (isHandedOn(expressionOf(node))) doubt(node, 'the class is passed on, to be called elsewhere');
  }
  // A call among the arguments of another is rewritten first.
  for (const call of [...calls].sort((a, b) => a.end - b.end)) {
    const inner = edits.filter(({ start, end }) => call.callee.end < start && end < call.end);
    const { edit, reason } = callEdit(file, call, Number(passesReceiver(file, call, subject)), reshaping, inner);
    const callee = cls && edit ? computedTypeOf(engine, module, call.callee) : undefined;
    if (callee?.kind === 'class' && callee.detail === 'orSubclass')
      doubt(call, 'it may call the constructor of a subclass');
    if (reason) doubt(call, reason);
    if (edit) edits = [...edits.filter((each) => !inner.includes(each)), edit];
  }
  return { edits: editsIn(module, edits), doubts };
}

/** `Base.save(self, item)` */
function passesReceiver({ engine, module }: File, { callee }: Call, { form, name }: Subject): boolean {
  if (form !== 'member' || lastNameOf(callee) !== name) return false;
  const referents = namesakesIn({ engine, module }, name).find(({ span }) => span.end === callee.end)?.referents ?? [];
  if (referents.some((each) => isMarked(engine, each, 'staticmethod') || isMarked(engine, each, 'classmethod')))
    return false;
  return callee.kind !== 'Attribute' || computedTypeOf(engine, module, callee.value)?.kind === 'class';
}

function isPassing(decorator: FunctionDef['decorators'][number]): boolean {
  return /^(?:staticmethod|classmethod|abstractmethod|overload|override|final|cache|lru_cache|(?:async)?contextmanager)$/.test(
    lastNameOf(decorator),
  );
}
