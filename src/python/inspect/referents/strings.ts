import { unfold } from '../../infer/annotations/aliases.js';
import { computedTypeOf, expectedTypeOf } from '../../infer/answers.js';
import { headerOf } from '../../infer/classes/header.js';
import type { Engine } from '../../program/engine.js';
import { handleOfNode } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Referent } from '../../program/referent.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import type * as tree from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { inModule } from './imports.js';
import { ofClassMember, ofMember, ofMemberOn } from './members.js';
import { ofName, type Search } from './names.js';

export function ofString(search: Search, module: Module, node: tree.StringLiteral): Referent[] {
  const { engine } = search;
  if (module.bound.dunderAll?.some((step) => 'names' in step && step.names.includes(node)))
    return inModule(search, module, node.value);
  const classNode = classListing(node);
  if (classNode) return ofClassMember(search, handleOfNode(module, classNode), node.value);
  const named = ofNamingArgument(search, module, node);
  if (named) return named;
  const keyed = typeKeyedBy(engine, module, node);
  const isTypedDict = (type: Type): boolean => type.kind === 'instance' && headerOf(engine, type.of).isTypedDict;
  const typedDicts = keyed ? membersOf(unfold(engine, keyed)).filter(isTypedDict) : [];
  return typedDicts.flatMap((typedDict) => ofMember(search, typedDict, node.value));
}

const SELF_NAMING =
  /^(?:TypeVar|TypeVarTuple|ParamSpec|NewType|TypeAliasType|NamedTuple|namedtuple|TypedDict|(?:Int|Str)?Enum|(?:Int)?Flag|[Ss]entinel)$/;

/** The strings of `T = TypeVar("T")` and `hasattr(shape, "area")`. */
function ofNamingArgument(search: Search, module: Module, node: tree.StringLiteral): Referent[] | undefined {
  const call = node.parent?.kind === 'Argument' ? node.parent.parent : undefined;
  if (call?.kind !== 'Call') return undefined;
  const { callee, args, parent } = call;
  const name = callee.kind === 'Name' ? callee.name : callee.kind === 'Attribute' ? callee.member.name : '';
  if (callee.kind === 'Name' && /^(?:get|has|set|del)attr$/.test(name) && args[1]?.value === node)
    return ofMemberOn(search, module, args[0]!.value, node.value, 'itself');
  const target = parent?.kind === 'Assign' ? parent.targets[0] : undefined;
  const namesTarget = target?.kind === 'Name' && target.name === node.value && args[0]?.value === node;
  return namesTarget && SELF_NAMING.test(name) ? ofName(search, module, target) : undefined;
}

/** The class whose `__slots__` or `__match_args__` holds a string. */
function classListing({ parent }: tree.StringLiteral): tree.ClassDef | undefined {
  const statement = parent?.kind === 'Tuple' || parent?.kind === 'List' ? parent.parent : parent;
  const target = statement?.kind === 'Assign' ? statement.targets[0] : undefined;
  const body = target?.kind === 'Name' && /^__(slots|match_args)__$/.test(target.name) && enclosingBody(target);
  return body && body.kind === 'ClassDef' ? body : undefined;
}

/** The type of `d` in `d["key"]`, `d.get("key")` and `"key" in d`, or what is expected of `{"key": ...}`. */
function typeKeyedBy(engine: Engine, module: Module, node: tree.StringLiteral): Type | undefined {
  const { parent } = node;
  if (module.bound.isRuledOut(node)) return undefined;
  if (parent?.kind === 'Subscript' && parent.index === node) return computedTypeOf(engine, module, parent.value);
  if (parent?.kind === 'DictEntry' && parent.key === node) return expectedTypeOf(engine, module, parent.parent!);
  if (parent?.kind === 'Compare' && parent.operands[0] === node && parent.operators[0]?.endsWith('in'))
    return computedTypeOf(engine, module, parent.operands[1]!);
  const call = parent?.kind === 'Argument' ? parent.parent : undefined;
  const method = call?.kind === 'Call' && call.args[0] === parent ? call.callee : undefined;
  const takesKey = method?.kind === 'Attribute' && /^(get|pop|setdefault)$/.test(method.member.name);
  return takesKey ? computedTypeOf(engine, module, method.value) : undefined;
}
