/** The other ends of relations, which any model of any app may give to another. */

import { defaultInstanceOf } from '../../infer/classes/generics.js';
import { isSubclass } from '../../infer/classes/header.js';
import { staticStringOf } from '../../infer/classes/source.js';
import type { DerivedName } from '../../infer/framework.js';
import type { Located } from '../../infer/names/lookup.js';
import { exportedSymbol } from '../../infer/names/lookup.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Handle } from '../../types/handle.js';
import type { Type } from '../../types/type.js';
import { handleIn } from '../library.js';
import { fileFact, projectFact } from '../project-facts.js';
import type { Written } from '../source.js';
import { isNoneLiteral } from '../source.js';
import { appLabelOf, modelModulesOf, modelsIn, optionOf, tablesOf } from './apps.js';
import type { Field } from './fields.js';
import { fieldsOf, hasColumnOfKeys, isRelation, optionOfField, originOfField, targetOfField } from './fields.js';
import { relatedManagerOf } from './managers.js';

/** What the end of a relation that a model does not write is called, and where it is written. */
interface Link {
  readonly className: string;
  readonly field: string;
  /** The full name of the model that gains it; empty if that is not known. */
  readonly target: string;
  /** Each is `ANY_NAME` if it is computed, and empty if there is none. */
  readonly accessor: string;
  readonly queryName: string;
  readonly kind: Field['kind'];
}

export interface ReverseRelation extends Link {
  readonly module: Module;
}

export const ANY_NAME = '*';

/** Those whose target is not known may be any model's, and are included. */
export function reverseRelationsOf(engine: Engine, model: Handle): ReverseRelation[] {
  const tables = tablesOf(engine, model);
  const known = relationsByTarget(engine);
  const modules = modelModulesOf(engine);
  // A model that no app is known to have still has the relations of its own file.
  const beside = [...new Set(tables.map(moduleOf))]
    .filter((module) => !modules.includes(module))
    .flatMap((module) => relationsIn(engine, module));
  return [...tables.map(({ fullName }) => fullName), ''].flatMap((name) => [
    ...(known.get(name) ?? []),
    ...beside.filter(({ target }) => target === name),
  ]);
}

export function sourceOfRelation(engine: Engine, { module, className }: ReverseRelation): Handle {
  return handleIn(engine, module, className)!;
}

export function fieldOfRelation(engine: Engine, relation: ReverseRelation): Field | undefined {
  return fieldsOf(engine, sourceOfRelation(engine, relation)).get(relation.field);
}

/** The field, or for the link from a parent, the child's class. */
export function originOfRelation(engine: Engine, relation: ReverseRelation): Located | undefined {
  const field = fieldOfRelation(engine, relation);
  return (field && originOfField(engine, field)) ?? exportedSymbol(engine, relation.module, relation.className);
}

export function valueOfRelation(engine: Engine, relation: ReverseRelation): Type {
  if (!relation.target) return engine.types.unknown;
  const source = sourceOfRelation(engine, relation);
  if (relation.kind === 'oneToOne') return defaultInstanceOf(engine, source);
  return relatedManagerOf(engine, source, relation.kind === 'manyToMany' ? 'ManyRelatedManager' : 'RelatedManager');
}

const relationsByTarget = projectFact<ReadonlyMap<string, readonly ReverseRelation[]>>(
  'django relations',
  new Map(),
  (engine) => {
    const byTarget = new Map<string, ReverseRelation[]>();
    for (const relation of modelModulesOf(engine).flatMap((module) => relationsIn(engine, module))) {
      if (!byTarget.has(relation.target)) byTarget.set(relation.target, []);
      byTarget.get(relation.target)!.push(relation);
    }
    return byTarget;
  },
);

function relationsIn(engine: Engine, module: Module): ReverseRelation[] {
  return linksIn(engine, module).map((link) => ({ ...link, module }));
}

const linksIn = fileFact<Link>('relations', (engine, module) =>
  modelsIn(engine, module).flatMap((model) => linksFrom(engine, model, model.name)),
);

/** The other ends of a model's relations that go by its name. */
export function namesDerivedFromModel(engine: Engine, model: Handle, newName: string): DerivedName[] {
  const renamed = linksFrom(engine, model, newName);
  return linksFrom(engine, model, model.name).flatMap((link, index) => {
    const target = originOfRelation(engine, { ...link, module: moduleOf(model) });
    return (['accessor', 'queryName'] as const).flatMap((end) => {
      const [name, newName] = [link[end], renamed[index]![end]];
      return target && name !== newName ? { name, newName, target, isKeyword: false } : [];
    });
  });
}

function linksFrom(engine: Engine, model: Handle, modelName: string): Link[] {
  const [own, ...parents] = tablesOf(engine, model);
  if (own !== model) return [];
  const isOwn = ({ owner }: Field): boolean => !parents.some((parent) => isSubclass(engine, parent, owner));
  return [...fieldsOf(engine, model).values()]
    .filter((field) => mayRelate(field) && isOwn(field))
    .map((field) => linkOf(engine, model, field, modelName.toLowerCase()));
}

function mayRelate(field: Field): boolean {
  return (
    isRelation(field) ||
    (field.kind === 'opaque' && ['on_delete', 'related_name'].some((name) => optionOfField(field, name)))
  );
}

function linkOf(engine: Engine, model: Handle, field: Field, lowered: string): Link {
  const spelled = (written: Written | undefined): string | undefined => {
    if (!written || isNoneLiteral(written.node)) return undefined;
    const text = staticStringOf(engine, written.module, written.node);
    return (
      text?.replace(/%\((class|model_name|app_label)\)s/g, (_, part) =>
        part === 'app_label' ? appLabelOf(engine, model).toLowerCase() : lowered,
      ) ?? ANY_NAME
    );
  };
  const option = (name: string): string | undefined => {
    const node = optionOfField(field, name);
    return spelled(node && { module: field.call!.module, node });
  };
  const positional = hasColumnOfKeys(field) ? field.call?.node.args[2] : undefined;
  const named =
    option('related_name') ??
    (positional && !positional.name ? spelled({ module: field.call!.module, node: positional.value }) : undefined) ??
    spelled(optionOf(engine, model, 'default_related_name'));
  const isHidden = named?.endsWith('+') || field.kind === 'genericRelation';
  const target = isRelation(field) ? targetOfField(engine, field, model) : undefined;
  return {
    className: model.name,
    field: field.name,
    target: (target && tablesOf(engine, target)[0]?.fullName) ?? '',
    accessor: isHidden ? '' : (named ?? (field.kind === 'oneToOne' ? lowered : `${lowered}_set`)),
    queryName: option('related_query_name') ?? (isHidden ? '' : (named ?? lowered)),
    kind: field.kind,
  };
}
