import { unfold } from '../../infer/annotations/aliases.js';
import { computedTypeOf, expectedTypeOf } from '../../infer/answers.js';
import { headerOf } from '../../infer/classes/header.js';
import { handleOfNode } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Referent } from '../../program/referent.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { lastNameOf } from '../../syntax/idioms.js';
import type * as tree from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { inModule } from './imports.js';
import { ofSpreadKey } from './keywords.js';
import { ofClassMember, ofMember } from './members.js';
import { ofName, type Search } from './names.js';
import { ofSpelledString } from './spelled.js';

export function ofString(search: Search, module: Module, node: tree.StringLiteral): Referent[] {
  const { engine } = search;
  if (module.bound.dunderAll?.some((step) => 'names' in step && step.names.includes(node)))
    return inModule(search, module, node.value);
  const classNode = classListing(node);
  if (classNode) return ofClassMember(search, handleOfNode(module, classNode), node.value);
  const named = ofSpelledString(search, module, node) ?? ofNamingArgument(search, module, node);
  if (named) return named;
  const mapping = mappingKeyedBy(node);
  if (!mapping || module.bound.isRuledOut(node)) return [];
  const keyed = (mapping.kind === 'Dict' ? expectedTypeOf : computedTypeOf)(engine, module, mapping);
  const isEnum = keyed?.kind === 'class' && keyed.of.kind === 'instance' && headerOf(engine, keyed.of.of).isEnum;
  if (isEnum) return ofMember(search, keyed, node.value);
  const isTypedDict = (type: Type): boolean => type.kind === 'instance' && headerOf(engine, type.of).isTypedDict;
  const typedDicts = keyed ? membersOf(unfold(engine, keyed)).filter(isTypedDict) : [];
  const keys = typedDicts.flatMap((typedDict) => ofMember(search, typedDict, node.value));
  return keys.length > 0 ? keys : ofSpreadKey(search, module, mapping, node.value);
}

const SELF_NAMING =
  /^(?:TypeVar|TypeVarTuple|ParamSpec|NewType|TypeAliasType|NamedTuple|namedtuple|TypedDict|(?:Int|Str)?Enum|(?:Int)?Flag|[Ss]entinel)$/;

/** The string of `T = TypeVar("T")`. */
function ofNamingArgument(search: Search, module: Module, node: tree.StringLiteral): Referent[] | undefined {
  const call = node.parent?.kind === 'Argument' ? node.parent.parent : undefined;
  if (call?.kind !== 'Call') return undefined;
  const { callee, args, parent } = call;
  const target = parent?.kind === 'Assign' ? parent.targets[0] : undefined;
  const namesTarget = target?.kind === 'Name' && target.name === node.value && args[0]?.value === node;
  return namesTarget && SELF_NAMING.test(lastNameOf(callee)) ? ofName(search, module, target) : undefined;
}

/** The class whose `__slots__` or `__match_args__` holds a string. */
function classListing({ parent }: tree.StringLiteral): tree.ClassDef | undefined {
  const statement = parent?.kind === 'Tuple' || parent?.kind === 'List' ? parent.parent : parent;
  const target =
    statement?.kind === 'Assign'
      ? statement.targets[0]
      : statement?.kind === 'AnnotatedAssign'
        ? statement.target
        : undefined;
  const body = target?.kind === 'Name' && /^__(slots|match_args)__$/.test(target.name) && enclosingBody(target);
  return body && body.kind === 'ClassDef' ? body : undefined;
}

/** The `d` of `d["key"]`, `d.get("key")` and `"key" in d`, or the whole of `{"key": ...}`. */
function mappingKeyedBy(node: tree.StringLiteral): tree.Expression | undefined {
  const { parent } = node;
  if (parent?.kind === 'Subscript' && parent.index === node) return parent.value;
  if (parent?.kind === 'DictEntry' && parent.key === node) return parent.parent as tree.DictDisplay;
  if (parent?.kind === 'Compare' && parent.operands[0] === node && parent.operators[0]?.endsWith('in'))
    return parent.operands[1];
  const call = parent?.kind === 'Argument' ? parent.parent : undefined;
  const method = call?.kind === 'Call' && call.args[0] === parent ? call.callee : undefined;
  return method?.kind === 'Attribute' && /^(get|pop|setdefault)$/.test(method.member.name) ? method.value : undefined;
}
