/** Code that reaches attributes by names that it does not spell, and which names those can be. */
import { computedTypeOf } from '../../infer/answers.js';
import { unionMembersOf } from '../../inspect/members.js';
import { holderNamedBy, ownerOfNamespace } from '../../inspect/referents/spelled.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type { Expression, Node } from '../../syntax/tree.js';
import { stringValueOf } from '../../types/predicates.js';
import type { File } from '../plan.js';
import { sourceOf } from '../text.js';

/** A file that lacks all of these computes no name. */
export const REFLECTION = [
  'attr(',
  'attr__(',
  'attribute__(',
  '__dict__',
  'vars(',
  'asdict(',
  'globals(',
  'locals(',
  'attrgetter',
  'methodcaller',
  'getmembers',
];

export interface Reflection {
  readonly receiver: Expression;
  /** The name is put together from constant pieces, which fit. */
  readonly isComposed: boolean;
}

/** Undefined unless a node could reach an attribute of this name, as `getattr(x, key)` and `vars(x)` could. */
export function reflectionAt(file: File, node: Node, name: string): Reflection | undefined {
  const key = node.kind === 'Argument' ? node.value : node.kind === 'Subscript' ? node.index : undefined;
  const keyed = key && key.kind !== 'String' ? holderNamedBy(key) : undefined;
  if (keyed) {
    const fits = mayBe(file, key!, name);
    return fits === false ? undefined : { receiver: keyed, isComposed: fits === true };
  }
  const receiver = wholeExposedBy(node);
  return receiver && { receiver, isComposed: false };
}

function wholeExposedBy(node: Node): Expression | undefined {
  if (node.kind === 'Call' && lastNameOf(node.callee) === 'asdict') return node.args[0]?.value;
  if (node.kind === 'Attribute' && node.member.name === '_asdict') return node.value;
  return node.parent?.kind === 'Subscript' && node.parent.value === node ? undefined : ownerOfNamespace(node);
}

/** Undefined if nothing is known of the string. */
function mayBe(file: File, node: Expression, name: string, depth = 0): boolean | undefined {
  const { engine, module } = file;
  const values = unionMembersOf(engine, computedTypeOf(engine, module, node)!).map(stringValueOf);
  if (values.length > 0 && !values.includes(undefined)) return values.includes(name);
  if (node.kind === 'Name') {
    const [declaration, other] = module.bound.lookUpFrom(node, node.name)?.declarations ?? [];
    const statement = declaration?.kind === 'variable' && !other ? declaration.node.parent : undefined;
    return statement?.kind === 'Assign' && depth < 4 ? mayBe(file, statement.value, name, depth + 1) : undefined;
  }
  const method = node.kind === 'Call' && node.callee.kind === 'Attribute' ? node.callee : undefined;
  return piecesFit(file, method && /^(?:lower|upper)$/.test(method.member.name) ? method.value : node, name, depth);
}

/** By the constant start of `f"on_{event}"`, `"on_" + event` and `"on_%s" % event`, or the constant end of the first. */
function piecesFit(file: File, node: Expression, name: string, depth: number): boolean | undefined {
  if (node.kind === 'Name') return mayBe(file, node, name, depth + 1);
  let head: Expression = node;
  while (head.kind === 'Binary' && (head.operator === '+' || head.operator === '%')) head = head.left;
  const template =
    head.kind === 'Call' && lastNameOf(head) === 'format' && head.callee.kind === 'Attribute'
      ? head.callee.value
      : head;
  if (!template.kind.endsWith('String')) return undefined;
  const text = sourceOf(file.module.file, template);
  const start = /^\w*["']+(\w*)/.exec(text)![1]!;
  const end = head === node ? (/\}(\w+)["']+$/.exec(text)?.[1] ?? '') : '';
  const lower = name.toLowerCase();
  return start || end ? lower.startsWith(start.toLowerCase()) && lower.endsWith(end.toLowerCase()) : undefined;
}
