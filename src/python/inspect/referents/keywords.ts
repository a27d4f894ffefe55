/** The parameter or the field that a keyword names. */
import { calledSignaturesOf, computedTypeOf } from '../../infer/answers.js';
import { callableOf } from '../../infer/calls/callable.js';
import { standardNameOf } from '../../infer/names/resolve.js';
import { handleOfNode, moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { declared, type Referent } from '../../program/referent.js';
import type * as tree from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { signaturesOf } from '../../types/predicates.js';
import type { FunctionType } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { ofAttribute, ofClassMember, ofMember } from './members.js';
import { ofName, type Search } from './names.js';
import { ofSpelledKeyword } from './spelled.js';

export function ofKeyword(search: Search, module: Module, holder: tree.Node, name: string): Referent[] {
  const { engine } = search;
  if (holder.kind === 'ClassDef') {
    const cls = handleOfNode(module, holder);
    return inFunctions(search, ofClassMember(search, cls, '__init_subclass__', { after: cls }), name);
  }
  if (holder.kind !== 'Call') return [];
  const spelled = ofSpelledKeyword(search, module, holder, name);
  if (spelled.length > 0) return spelled;
  const signatures = module.bound.isRuledOut(holder) ? [] : calledSignaturesOf(engine, module, holder);
  const called = signatures.flatMap((signature) => inSignature(search, signature, name));
  if (called.length > 0) return [...called, ...inConstructors(search, module, holder.callee, name)];
  const taken = takenBy(search, module, holder.callee, name);
  if (taken.length > 0) return taken;
  if (standardNameOf(engine, module, holder.callee) === 'builtins.dict')
    return ofSpreadKey(search, module, holder, name);
  // `partial(f, size=1)` and `pool.submit(f, size=1)` hand their keywords to `f`.
  const isFunction = ({ value }: tree.Argument): boolean =>
    computedTypeOf(engine, module, value)?.kind !== 'instance' || isDefinition(search, module, value);
  const handed = holder.args.findLast(
    (each) => !each.name && !each.star && isFunction(each) && takenBy(search, module, each.value, name).length > 0,
  );
  return handed ? takenBy(search, module, handed.value, name) : [];
}

/** What a key of a mapping names, where the mapping is spread into a call: `f(**{"size": 1})`, or `f(**options)`. */
export function ofSpreadKey(search: Search, module: Module, mapping: tree.Expression, name: string): Referent[] {
  const parent = mapping.parent!;
  if (parent.kind === 'Argument' && parent.star === '**') return ofKeyword(search, module, parent.parent!, name);
  const variable = parent.kind === 'Assign' && parent.value === mapping ? parent.targets[0] : mapping;
  return variable?.kind === 'Name' ? inSpreadsOf(search, module, variable, name) : [];
}

function inSpreadsOf(search: Search, module: Module, variable: tree.Name | tree.Parameter, name: string): Referent[] {
  const { bound } = module;
  const spelling = variable.kind === 'Name' ? variable.name : variable.name.name;
  const symbol = bound.lookUp(bound.declarationAt(variable)?.scope ?? bound.scopeAround(variable), spelling);
  const declaration = symbol?.declarations[0];
  if (!declaration || module.isLibrary || search.open.has(declaration) || !module.text.includes(`**${spelling}`))
    return [];
  const calls: tree.Node[] = [];
  walk(symbol.scope.node, (node) => {
    const isSpread = node.kind === 'Argument' && node.star === '**' && node.value.kind === 'Name';
    if (isSpread && bound.lookUp(bound.scopeAround(node), (node.value as tree.Name).name) === symbol)
      calls.push(node.parent!);
  });
  search.open.add(declaration);
  const found = calls.flatMap((call) => ofKeyword(search, module, call, name));
  search.open.delete(declaration);
  return found;
}

function takenBy(search: Search, module: Module, callee: tree.Expression, name: string): Referent[] {
  const { engine } = search;
  const byType = membersOf(computedTypeOf(engine, module, callee) ?? engine.types.unknown).flatMap((type) => {
    const callable = callableOf(engine, type);
    const parameters = callable ? signaturesOf(callable).flatMap((each) => inSignature(search, each, name)) : [];
    if (parameters.length > 0 || type.kind !== 'class') return parameters;
    // The parameters of a dataclass, a NamedTuple or a TypedDict are its fields.
    return ofMember(search, type.of, name).filter(
      (field) => field.kind === 'declaration' && field.declaration.kind === 'variable' && field.declaration.annotation,
    );
  });
  const found = [...byType, ...inConstructors(search, module, callee, name)];
  // A decorator such as `@cache` hides the signature, and passes the keywords on.
  return found.length > 0 ? found : inFunctions(search, definitionsOf(search, module, callee), name);
}

/** Both `__new__` and `__init__` are given every keyword. */
function inConstructors(search: Search, module: Module, callee: tree.Expression, name: string): Referent[] {
  const type = computedTypeOf(search.engine, module, callee);
  const methods = type?.kind === 'class' ? ['__new__', '__init__'].flatMap((each) => ofMember(search, type, each)) : [];
  return inFunctions(
    search,
    methods.filter((each) => !each.module.isLibrary),
    name,
  );
}

function definitionsOf(search: Search, module: Module, node: tree.Expression): Referent[] {
  if (node.kind === 'Attribute') return ofAttribute(search, module, node);
  return node.kind === 'Name' ? ofName(search, module, node) : [];
}

function isDefinition(search: Search, module: Module, node: tree.Expression): boolean {
  return definitionsOf(search, module, node).some(
    (each) => each.kind === 'declaration' && each.declaration.kind === 'function',
  );
}

function inFunctions(search: Search, functions: readonly Referent[], name: string): Referent[] {
  return functions.flatMap((each) =>
    each.kind === 'declaration' ? inFunction(search, each.module, each.declaration.node, name) : [],
  );
}

function inSignature(search: Search, { of: { declaration, parameters } }: FunctionType, name: string): Referent[] {
  const named = declaration ? inFunction(search, moduleOf(declaration), nodeOf(search.engine, declaration), name) : [];
  const unpacked = parameters.find(({ form, isUnpacked }) => form === 'keywords' && isUnpacked);
  return unpacked ? [...ofMember(search, unpacked.type, name), ...named] : named;
}

/** Its own parameter, or else that of whatever it forwards its `**kwargs` to. */
function inFunction(search: Search, module: Module, fn: tree.Node | undefined, name: string): Referent[] {
  const parameters = fn?.kind === 'FunctionDef' ? fn.parameters : [];
  const parameter = parameters.find(
    ({ form, name: own }) => own.name === name && (form === 'standard' || form === 'keywordOnly'),
  );
  const declaration = parameter && module.bound.declarationAt(parameter);
  if (declaration) return [declared(module, declaration)];
  const rest = parameters.at(-1);
  return rest?.form === 'keywords' ? inSpreadsOf(search, module, rest, name) : [];
}
