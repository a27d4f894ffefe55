import { calledSignaturesOf, computedTypeOf } from '../../infer/answers.js';
import { callableOf } from '../../infer/calls/callable.js';
import type { Engine } from '../../program/engine.js';
import { handleOfNode, moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { declared, type Referent } from '../../program/referent.js';
import type * as tree from '../../syntax/tree.js';
import { isInstanceOf, signaturesOf } from '../../types/predicates.js';
import type { FunctionType, Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { ofClassMember, ofMember } from './members.js';
import type { Search } from './names.js';

export function ofKeyword(search: Search, module: Module, holder: tree.Node, name: string): Referent[] {
  const { engine } = search;
  if (holder.kind === 'ClassDef') {
    const cls = handleOfNode(module, holder);
    return ofClassMember(search, cls, '__init_subclass__', { after: cls }).flatMap((hook) =>
      hook.kind === 'declaration' ? ofParameter(hook.module, hook.declaration.node, name) : [],
    );
  }
  if (holder.kind !== 'Call' || module.bound.isRuledOut(holder)) return [];
  const ofSignatures = (signatures: readonly FunctionType[]): Referent[] =>
    signatures.flatMap((signature) => ofKeywordIn(search, signature, name));
  const called = ofSignatures(calledSignaturesOf(engine, module, holder));
  if (called.length > 0) return called;
  return membersOf(typeTakingKeywords(engine, module, holder) ?? engine.types.unknown).flatMap((callee) => {
    const callable = callableOf(engine, callee);
    const parameters = callable ? ofSignatures(signaturesOf(callable)) : [];
    if (parameters.length > 0 || callee.kind !== 'class') return parameters;
    // The parameters of a dataclass, a NamedTuple or a TypedDict are its fields.
    return ofMember(search, callee.of, name).filter(
      (field) => field.kind === 'declaration' && field.declaration.kind === 'variable' && field.declaration.annotation,
    );
  });
}

/** The keywords of `partial(f, size=1)` are those of `f`. */
function typeTakingKeywords(engine: Engine, module: Module, { callee, args: [first] }: tree.Call): Type | undefined {
  const type = computedTypeOf(engine, module, callee);
  const isPartial = type?.kind === 'class' && isInstanceOf(type.of, 'functools.partial');
  return isPartial && first ? computedTypeOf(engine, module, first.value) : type;
}

function ofKeywordIn(search: Search, { of: { declaration, parameters } }: FunctionType, name: string): Referent[] {
  const named = declaration ? ofParameter(moduleOf(declaration), nodeOf(search.engine, declaration), name) : [];
  const unpacked = parameters.find(({ form, isUnpacked }) => form === 'keywords' && isUnpacked);
  return named.length === 0 && unpacked ? ofMember(search, unpacked.type, name) : named;
}

function ofParameter(module: Module, fn: tree.Node | undefined, name: string): Referent[] {
  const takesKeyword = ({ form, name: own }: tree.Parameter): boolean =>
    own.name === name && (form === 'standard' || form === 'keywordOnly');
  const parameter = fn?.kind === 'FunctionDef' ? fn.parameters.find(takesKeyword) : undefined;
  const declaration = parameter && module.bound.declarationAt(parameter);
  return declaration ? [declared(module, declaration)] : [];
}
