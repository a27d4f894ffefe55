/** The keywords of a class statement are passed to the `__init_subclass__` that it inherits. */
import { bindReceiver } from '../../infer/calls/binding.js';
import { callWith } from '../../infer/calls/call.js';
import { bareClassObject } from '../../infer/classes/generics.js';
import { metaclassOf } from '../../infer/classes/header.js';
import { findMember, memberTypeOf } from '../../infer/classes/members.js';
import { branchOf } from '../../infer/context.js';
import { dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import { isFunctionLike } from '../../types/predicates.js';
import type { CheckedClass } from './checked-class.js';

export function checkClassKeywords(checked: CheckedClass): void {
  const { cx, engine, node, cls, instance, header } = checked;
  if (node.args.length === 0 || header.hasUnknownBase || mayConsumeKeywords(checked)) return;
  const hook = findMember(engine, cls, '__init_subclass__', { after: cls });
  // `dataclass_transform` gives the keywords a meaning, whether or not a hook takes them.
  if (hook?.owner.standardName && dataclassOptionsOf(engine, cls)) return;
  const method = hook && memberTypeOf(engine, hook, instance);
  const bound = method && isFunctionLike(method) && bindReceiver(engine, method, bareClassObject(engine, cls));
  if (!bound) return;

  const args = node.args
    .filter(({ name, star }) => (name ? name.name !== 'metaclass' : star === '**'))
    .map(({ name, star, value }) => ({ star, node: value, ...(name && { name: name.name }) }));
  const trial = branchOf(cx);
  callWith(trial, bound, args, node.name);
  // What is wrong within an argument is reported where that expression is checked.
  for (const note of trial.notes) {
    if (note.kind === 'problem' && (note.rule === 'reportCallIssue' || note.rule === 'reportArgumentType')) {
      cx.notes.push(note);
    }
  }
}

/** A metaclass with its own `__new__` sees the keywords first. */
function mayConsumeKeywords({ engine, cls }: CheckedClass): boolean {
  const metaclass = metaclassOf(engine, cls);
  if (metaclass.kind !== 'instance') return true;
  const owner = findMember(engine, metaclass.of, '__new__')?.owner.standardName;
  return owner !== 'builtins.type' && owner !== 'abc.ABCMeta';
}
