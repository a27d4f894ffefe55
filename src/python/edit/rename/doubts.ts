/** What a rename cannot decide at a place that spells the name, or in a class that has it. */
import { computedTypeOf } from '../../infer/answers.js';
import { classTraitsOf } from '../../inspect/classes.js';
import type { Lineage } from '../../inspect/lineage.js';
import { strangeDecoratorOf } from '../../inspect/marks.js';
import { isAskedOfDucks, mayHaveAnyMember } from '../../inspect/members.js';
import { expressionOf, receiverOf } from '../../inspect/reference-at.js';
import type { Occurrence } from '../../inspect/references.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { enclosingClass } from '../../syntax/enclosing.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Call, Node } from '../../syntax/tree.js';
import { isInstanceOf } from '../../types/predicates.js';
import type { File } from '../plan.js';
import { sourceOf } from '../text.js';
import type { Subject } from './subject.js';

export interface Suspicion {
  readonly reason: string;
  /** The symbols that the project's own uses suggest it means. */
  readonly observed?: readonly string[];
}

/** The classes of these modules call no method of a subclass that their stubs leave out. */
const PLAIN_BASES = /^(?:builtins|typing|typing_extensions|abc|enum|collections|_collections_abc|_typeshed.*)$/;

/** Why a place may mean the subject, though nothing shows that it does. */
export function suspicionAt(file: File, subject: Subject, { node, referents }: Occurrence): Suspicion | undefined {
  const { engine, module } = file;
  const { form, isField } = subject;
  const receiver = receiverOf(node);
  if (form === 'local') return undefined;
  if (receiver) {
    if (form === 'parameter') return undefined;
    const type = computedTypeOf(engine, module, receiver) ?? engine.types.unknown;
    const isLacking =
      referents.length === 0 && (form === 'member' ? type.kind !== 'module' : isInstanceOf(type, 'types.ModuleType'));
    const isUnknown = mayHaveAnyMember(engine, type) && (form === 'member' || referents.length === 0);
    return isLacking || isUnknown ? { reason: 'the type of the receiver does not tell' } : undefined;
  }
  if (referents.length > 0) return undefined;
  if (node.kind === 'String')
    return form === 'parameter' && !mayBeKeyword(node) ? undefined : { reason: 'a string has the same name' };
  const call = node.kind === 'Identifier' && node.parent?.kind === 'Argument' ? node.parent.parent : undefined;
  if (!call) return form === 'global' ? { reason: 'its declaration is unknown' } : undefined;
  const isTaken = call.kind !== 'Call' || mayPassKeywordOn(call, subject);
  return isTaken && (form !== 'global' || isField) ? { reason: 'it is not known what takes this keyword' } : undefined;
}

/** What may break when a place is renamed. */
export function riskAt(file: File, subject: Subject, { node, referents, role }: Occurrence): string | undefined {
  const { engine, module } = file;
  const { name, form } = subject;
  if (isEchoed(file, expressionOf(node))) return 'the f-string prints the name';
  const foreign = referents.find((referent) => referent.module.isLibrary);
  if (foreign) return `it may also mean "${name}" of ${foreign.module.name}`;
  if (role !== 'declaration' || form === 'local') return undefined;
  const definition = node.parent?.kind === 'Parameter' ? node.parent.parent : node.parent;
  if (definition?.kind !== 'FunctionDef' && definition?.kind !== 'ClassDef') return undefined;
  if (/^test/i.test(definition.name.name)) return 'a test runner goes by the name';
  const decorator = strangeDecoratorOf(engine, module, definition);
  if (decorator) return `the decorator ${lastNameOf(decorator)} may go by the name`;
  const isMethod = form === 'member' && definition.kind === 'FunctionDef';
  return isMethod && isAskedOfDucks(engine, name) ? 'the standard library calls methods of this name' : undefined;
}

/** A library's class may look for its subclasses' members by name, as `NodeVisitor` does for `visit_Call`. */
export function riskOfInheriting(engine: Engine, lineage: Lineage, newName: string | undefined): string | undefined {
  const { node, classes, members, hasUnknownBase } = lineage;
  const inBody = members.filter(({ declaration }) => declaration.node.kind !== 'Attribute');
  if (inBody.length === 0) return undefined;
  if (hasUnknownBase) return `${node.name.name} has an unknown base, which may use the name`;
  const foreign = classes.find((cls) => cls.module.isLibrary && !PLAIN_BASES.test(cls.module.name));
  if (foreign) return `the base ${foreign.fullName} may use the name`;
  const decorator = strangeDecoratorOf(engine, moduleOf(classes[0]!), node);
  if (decorator) return `the decorator ${lastNameOf(decorator)} may use the name`;
  if (enclosingClass(node)?.args.length) return 'a base of the outer class may use the name';
  if (classTraitsOf(engine, classes[0]!).isTypedDict) return undefined;
  const isPositional = classes.some(
    ({ standardName }) => standardName === 'builtins.tuple' || standardName === 'enum.Enum',
  );
  return isPositional && newName?.startsWith('_')
    ? `${node.name.name} treats names that start with _ apart`
    : undefined;
}

function mayPassKeywordOn({ callee }: Call, { form, member, callee: own, isField }: Subject): boolean {
  const name = lastNameOf(callee);
  if (name === 'format') return false;
  // `Mock(size=1)` and `SimpleNamespace(size=1)` stand in for what has the attribute.
  if (form === 'member' && !isField) return /Mock$|Namespace$|^(?:patch|configure_mock|multiple|update)$/.test(name);
  return (
    callee.kind !== 'Attribute' ||
    member === undefined ||
    name === own ||
    isField ||
    member.startsWith('__') ||
    name === 'update'
  );
}

/** As a key, or in a list of names. What is only compared, returned or shown names no parameter. */
function mayBeKeyword(node: Node): boolean {
  const parent = node.parent!;
  if (parent.kind === 'DictEntry') return parent.key === node;
  if (parent.kind === 'Compare') return parent.operands[0] === node && parent.operators[0]!.endsWith('in');
  if (parent.kind !== 'Argument') return /^(?:Subscript|List|Tuple|Set)$/.test(parent.kind);
  const call = parent.parent!;
  const isDecorator = call.parent?.kind === 'FunctionDef';
  return isDecorator || (call.kind === 'Call' && /^(?:get|pop|setdefault)$/.test(lastNameOf(call.callee)));
}

/** `f"{size=}"` */
export function isEchoed({ module: { file } }: File, node: Node): boolean {
  let field = node;
  while (field.parent && field.parent.kind !== 'FormattedString') field = field.parent;
  return field.parent !== undefined && /^[\s)]*=/.test(sourceOf(file, { start: field.end, end: field.parent.end }));
}
