/** The configuration of a model: its class's keywords, `model_config` or `Config`, over those of its bases. */

import { headerOf } from '../../infer/classes/header.js';
import { classScopeOf } from '../../infer/classes/members.js';
import { classNodeOf } from '../../infer/classes/source.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { booleanOf, keywordArgument, lastNameOf } from '../../syntax/idioms.js';
import type { Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import type { ClassFact } from '../project-facts.js';
import { classFact } from '../project-facts.js';
import type { Written } from '../source.js';
import { argumentsOf, followed, innerClassOf, isNoneLiteral, textOf, valueInClass } from '../source.js';

export interface ModelConfig {
  readonly options: ReadonlyMap<string, Written>;
  /** False if some of it is computed, so that any option may be set. */
  readonly isComplete: boolean;
}

export const configOf: ClassFact<ModelConfig> = classFact<ModelConfig>(
  'pydantic config',
  { options: new Map(), isComplete: false },
  (engine, cls) => {
    const inherited = headerOf(engine, cls)
      .bases.filter(({ of }) => !of.standardName)
      .map(({ of }) => configOf(engine, of));
    const layers = [...inherited, ...ownLayersOf(engine, cls)];
    return {
      options: new Map(layers.flatMap(({ options }) => [...options])),
      isComplete: layers.every(({ isComplete }) => isComplete),
    };
  },
);

/** An option that is given, and is not plainly `False` or `None`. */
export function isSet({ options }: ModelConfig, name: string): boolean {
  const node = options.get(name)?.node;
  return node !== undefined && booleanOf(node) !== false && !isNoneLiteral(node);
}

/** What becomes of a keyword that names no field. */
export function extraOf({ options, isComplete }: ModelConfig): string {
  const node = options.get('extra')?.node;
  if (!isComplete) return 'allow';
  if (!node || isNoneLiteral(node)) return 'ignore';
  const value = textOf(node) ?? lastNameOf(node);
  return value === 'forbid' || value === 'ignore' ? value : 'allow';
}

function ownLayersOf(engine: Engine, cls: Handle): ModelConfig[] {
  const module = moduleOf(cls);
  const node = classNodeOf(engine, cls);
  const inner = innerClassOf(engine, cls, 'Config');
  const given = node?.decorators.flatMap((each) => keywordArgument(argumentsOf(each), 'config') ?? []) ?? [];
  const values = [valueInClass(engine, cls, 'model_config') ?? [], given].flat();
  return [
    ...(inner
      ? headerOf(engine, inner)
          .mro.toReversed()
          .map(({ of }) => layerOfClass(engine, of))
      : []),
    ...values.map((value) => layerOfValue(engine, { module, node: value })),
    layerOf(
      module,
      (node?.args ?? []).flatMap(({ name, value }) => (name ? [[name.name, value] as const] : [])),
    ),
  ];
}

function layerOfClass(engine: Engine, cls: Handle): ModelConfig {
  const names = cls.standardName ? [] : [...(classScopeOf(engine, cls)?.symbols.keys() ?? [])];
  return layerOf(
    moduleOf(cls),
    names.flatMap((name) => {
      const value = valueInClass(engine, cls, name);
      return value ? [[name, value] as const] : [];
    }),
  );
}

function layerOfValue(engine: Engine, written: Written): ModelConfig {
  const { module, node } = followed(engine, written);
  if (node.kind === 'Dict')
    return layerOf(
      module,
      node.entries.map(({ key, value }) => [textOf(key), value]),
    );
  const isPlain = node.kind === 'Call' && /^dict$|ConfigDict$/.test(lastNameOf(node.callee));
  return isPlain
    ? layerOf(
        module,
        node.args.map(({ name, value }) => [name?.name, value]),
      )
    : { options: new Map(), isComplete: false };
}

function layerOf(module: Module, entries: readonly (readonly [string | undefined, Expression])[]): ModelConfig {
  const options = new Map(entries.flatMap(([name, node]) => (name ? [[name, { module, node }] as const] : [])));
  return { options, isComplete: entries.every(([name]) => name) };
}
