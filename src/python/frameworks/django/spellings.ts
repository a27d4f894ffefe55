/** Where code names models and fields by Django's conventions, for references, renames and completion. */

import { defaultInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { classNodeOf } from '../../infer/classes/source.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { Spelling } from '../../infer/framework.js';
import { rootOf } from '../../infer/roots.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { argumentAt, callAround, lastNameOf } from '../../syntax/idioms.js';
import type { Call, FunctionDef, Identifier, Node, StringLiteral } from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import { classAround, inheritedSymbolOf, keywordOf, spelledAs, symbolOfClass } from '../source.js';
import { isModel, modelNamed } from './apps.js';
import { isRelation, originOfField, ownModelFieldsOf } from './fields.js';
import { formBaseOf, modelOfForm } from './forms.js';
import { followPath, namesAfter } from './lookups.js';
import type { WrittenPath } from './paths.js';
import { pathOfString, pathsIn, roleOfKeywords, takesNames } from './paths.js';
import type { ModelCall } from './queries.js';
import { modelCallOf } from './queries.js';

const LISTS_OF_FIELDS =
  /^(ordering|unique_together|index_together|get_latest_by|order_with_respect_to|fields|exclude|read_only_fields|indexes|constraints)$/;

export function djangoSpellings(
  engine: Engine,
  module: Module,
  node: Identifier | StringLiteral,
): Spelling[] | undefined {
  if (node.kind === 'Identifier' && node.parent?.kind === 'FunctionDef')
    return spellingsOfValidator(engine, module, node);
  if (node.kind === 'Identifier' && node.parent?.kind !== 'Argument') return undefined;
  const found = pathAt(engine, module, node);
  if (!found) return node.kind === 'String' ? spellingsOfOption(engine, module, node) : undefined;
  const { model, path } = found;
  const parts = path.text.split('__');
  let offset = node.kind === 'String' ? node.value.length - path.text.length : 0;
  return followPath(engine, model, parts).links.flatMap((link, index) => {
    const [name, start, target] = [parts[index]!, offset, link.origin()];
    offset += name.length + '__'.length;
    return target ? { name: name === `${link.field}_id` ? link.field! : name, offset: start, target } : [];
  });
}

export function djangoSuggestions(
  engine: Engine,
  module: Module,
  place: Call | FunctionDef | StringLiteral,
  typed: string,
): string[] | undefined {
  if (place.kind === 'FunctionDef') return undefined;
  const isCondition = place.kind === 'Call' && lastNameOf(place.callee) === 'Q';
  const query = queryAround(engine, module, place.kind === 'Call' && !isCondition ? place.callee : place);
  const role = query && (place.kind === 'String' ? takesNames(query.method) && 'lookup' : roleOfKeywords(query.method));
  if (!query || !role) return undefined;
  const before = role === 'lookup' ? typed.split('__').slice(0, -1) : [];
  return namesAfter(engine, query.model, before).map((name) => [...before, name].join('__'));
}

function pathAt(
  engine: Engine,
  module: Module,
  node: Identifier | StringLiteral,
): { model: Type; path: WrittenPath } | undefined {
  const query = queryAround(engine, module, node);
  const path = query && pathsIn(engine, module, query.method, query.call).find((each) => each.node === node);
  if (path) return { model: query.model, path };
  const model = node.kind === 'String' ? modelOfMeta(engine, module, node) : undefined;
  const [listed] = model ? pathOfString(node as StringLiteral, 'hint') : [];
  return listed && { model: model!, path: listed };
}

/** The innermost call on a model's rows that holds a node. */
function queryAround(engine: Engine, module: Module, node: Node): (ModelCall & { call: Call }) | undefined {
  for (let part = node.parent; part && rootOf(part); part = part.parent) {
    const query =
      part.kind === 'Call' && modelCallOf(engine, module, part, operandTypeOf(engine, module.frame, part.callee));
    if (query) return { ...query, call: part as Call };
  }
  return undefined;
}

/** The model whose fields an option in the `Meta` of a model, a form or a serializer lists. */
function modelOfMeta(engine: Engine, module: Module, node: StringLiteral): Type | undefined {
  const statement = rootOf(node)?.parent;
  const option = statement?.kind === 'Assign' ? lastNameOf(statement.targets[0]!) : undefined;
  const meta =
    option && LISTS_OF_FIELDS.test(option) && keywordOf(node) !== 'name' ? classAround(module, node) : undefined;
  const holder = meta?.name === 'Meta' ? meta.parent : undefined;
  if (!holder || !classNodeOf(engine, holder)) return undefined;
  return isModel(engine, holder)
    ? defaultInstanceOf(engine, holder)
    : formBaseOf(engine, holder) && modelOfForm(engine, holder);
}

/** A form's `clean_name` and a serializer's `validate_name`. */
function spellingsOfValidator(engine: Engine, module: Module, node: Identifier): Spelling[] | undefined {
  const [, name] = /^(?:clean|validate)_(\w+)$/.exec(node.name) ?? [];
  const cls = name ? classAround(module, node) : undefined;
  if (
    !cls ||
    !headerOf(engine, cls).frameworks.some(({ packages }) => packages.includes('django')) ||
    isModel(engine, cls)
  )
    return undefined;
  const target =
    inheritedSymbolOf(engine, cls, name) ??
    inheritedSymbolOf(engine, formBaseOf(engine, cls) && modelOfForm(engine, cls)?.of, name);
  return target && [{ name: name!, offset: node.name.length - name!.length, target }];
}

/** The model that a relation names, and the name that it gives to its other end. */
function spellingsOfOption(engine: Engine, module: Module, node: StringLiteral): Spelling[] | undefined {
  const call = callAround(node);
  const cls = call && classAround(module, call);
  const field =
    cls && isModel(engine, cls)
      ? ownModelFieldsOf(engine, cls).find((each) => each.call?.node === call && isRelation(each))
      : undefined;
  if (!field) return undefined;
  if (/^related_(query_)?name$/.test(keywordOf(node) ?? '')) return spelledAs(node, originOfField(engine, field));
  const namesModel = argumentAt(call!.args, 0, 'to') === node || keywordOf(node) === 'through';
  return namesModel ? spelledAs(node, symbolOfClass(engine, modelNamed(engine, node.value, cls))) : undefined;
}
