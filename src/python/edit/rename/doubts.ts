/** What a rename cannot decide at a place that spells the name, or in a class that has it. */

import { computedTypeOf } from '../../infer/answers.js';
import { classTraitsOf } from '../../inspect/classes.js';
import { codeOf } from '../../inspect/implementation.js';
import type { Lineage } from '../../inspect/lineage.js';
import { strangeDecoratorOf } from '../../inspect/marks.js';
import { isAskedOfDucks, mayHaveAnyMember } from '../../inspect/members.js';
import { isGuessed, observedReferentsOf } from '../../inspect/observed.js';
import { expressionOf, holderOfKeyword, receiverOf } from '../../inspect/reference-at.js';
import type { Occurrence } from '../../inspect/references.js';
import { referentsOf } from '../../inspect/referents/lookup.js';
import { keyOf } from '../../inspect/symbol-id.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { enclosingClass } from '../../syntax/enclosing.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Node } from '../../syntax/tree.js';
import { isInstanceOf } from '../../types/predicates.js';
import { isEchoed } from '../expressions.js';
import type { File } from '../plan.js';
import type { Exposure } from './exposure.js';
import { isThirdParty } from './exposure.js';
import type { Subject } from './subject.js';

export interface Suspicion {
  readonly reason: string;
  /** The symbols that the project's own uses suggest it means. */
  readonly observed?: readonly string[];
  /** The receiver may be anything, whatever else it is known to be. */
  readonly isOpen?: boolean;
  /** It counts only if the codebase has one of these. */
  readonly needs?: readonly Exposure[];
}

/** The classes of these modules call no method of a subclass that their stubs leave out. */
const PLAIN_BASES = /^(?:builtins|typing|typing_extensions|abc|enum|collections|_collections_abc|_typeshed.*)$/;

/** Why a place may mean the subject, though nothing shows that it does. */
export function suspicionAt(file: File, subject: Subject, { node, referents }: Occurrence): Suspicion | undefined {
  const { engine, module } = file;
  const { form, isField } = subject;
  const receiver = receiverOf(node);
  const call = holderOfKeyword(node);
  const reason = 'it is not known what takes this keyword';
  if (form === 'local') {
    const mayBeLambda =
      subject.isOfLambda && call?.kind === 'Call' && computedTypeOf(engine, module, call.callee)?.kind !== 'class';
    return mayBeLambda && referents.length === 0 ? { reason } : undefined;
  }
  if (receiver) {
    if (form === 'parameter') return undefined;
    const type = computedTypeOf(engine, module, receiver) ?? engine.types.unknown;
    const isLacking =
      referents.length === 0 && (form === 'member' ? type.kind !== 'module' : isInstanceOf(type, 'types.ModuleType'));
    const isUnknown = mayHaveAnyMember(engine, type) && (form === 'member' || referents.length === 0);
    if (!isLacking && !isUnknown) return undefined;
    const observed = isGuessed(engine, module, receiver) ? [] : observedReferentsOf(engine, module, node);
    return {
      reason: 'the type of the receiver does not tell',
      observed: observed.map((each) => keyOf(engine, each)),
      isOpen: isUnknown,
    };
  }
  if (referents.length > 0) return undefined;
  if (node.kind === 'String') return suspicionOfString(file, subject, node);
  if (!call) return form === 'global' ? { reason: 'its declaration is unknown' } : undefined;
  const callee = call.kind === 'Call' ? lastNameOf(call.callee) : '__init_subclass__';
  if (form === 'global' || callee === 'format') return undefined;
  // `Mock(size=1)` and `SimpleNamespace(size=1)` stand in for what has the attribute.
  if (form === 'member' && /Mock$|Namespace$|^(?:patch|configure_mock|multiple)$/.test(callee)) return { reason };
  if (form === 'member' && !isField) return { reason, needs: ['reflected'] };
  const isNamed =
    callee === subject.callee || (subject.member?.startsWith('__') && /^(?:__\w+__|cls|type|super)$/.test(callee));
  return isNamed || isField ? { reason } : { reason, needs: ['handedOn', 'spread'] };
}

/** A string is only text, unless something looks a name up by it, or it goes to a library that may. */
function suspicionOfString(file: File, { form, isField, isShown }: Subject, node: Node): Suspicion | undefined {
  const reason = 'a string has the same name';
  if (form === 'global' || isShown || (form === 'member' && goesToLibrary(file, node))) return { reason };
  const isKey =
    /^(?:DictEntry|Subscript|List|Tuple|Set|Compare)$/.test(node.parent!.kind) || node.parent!.kind.endsWith('Assign');
  const isLookedUp =
    node.parent!.parent?.kind === 'Call' && /^(?:get|pop|setdefault)$/.test(lastNameOf(node.parent!.parent));
  if (form === 'parameter' && !isKey && !isLookedUp) return undefined;
  return { reason, needs: form === 'parameter' ? ['spread'] : isField ? ['spread', 'reflected'] : ['reflected'] };
}

function goesToLibrary({ engine, module }: File, node: Node): boolean {
  let holder = node.parent!;
  while (/^(?:List|Tuple|Set|Dict|DictEntry|Binary)$/.test(holder.kind)) holder = holder.parent!;
  // `__slots__ = Base.__slots__ + ("size",)`
  if (holder.kind.endsWith('Assign')) return holder.parent?.kind === 'ClassDef';
  const call = holder.kind === 'Argument' ? holder.parent : undefined;
  if (call?.kind !== 'Call') return false;
  if (call.parent?.kind === 'FunctionDef' || call.parent?.kind === 'ClassDef') return true;
  const name = call.callee.kind === 'Attribute' ? call.callee.member : call.callee;
  const [callee] = name.kind === 'Name' || name.kind === 'Identifier' ? referentsOf(engine, module, name) : [];
  if (!callee)
    return !/^(?:get|pop|setdefault|group|append|add|startswith|endswith|assert\w*)$/.test(lastNameOf(call.callee));
  return isThirdParty(callee);
}

/** What may break when a place is renamed. */
export function riskAt(file: File, subject: Subject, { node, referents, role }: Occurrence): string | undefined {
  const { engine, module } = file;
  const { name, form } = subject;
  if (isEchoed(module.file, expressionOf(node))) return 'the f-string prints the name';
  const outer = expressionOf(node).parent;
  const shown = outer?.kind === 'Attribute' && outer.member !== node ? outer.member.name : '';
  const isShown = /^__(?:qual)?name__$/.test(shown) || (shown === 'name' && subject.isShown && form === 'member');
  if (
    isShown &&
    referents.every((each) => each.kind === 'declaration' && (subject.isShown || each.declaration.kind === 'function'))
  )
    return 'the code reads the name';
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
  const foreign = classes.find((cls) => codeOf(engine, moduleOf(cls)).isLibrary && !PLAIN_BASES.test(cls.module.name));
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
