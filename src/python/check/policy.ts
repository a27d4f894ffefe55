/** Which rules hold in a file, and how severely: by the settings, and then by the file's own comments. */

import { notebookPathOf } from '../modules/cells.js';
import type { Problem } from '../modules/problem.js';
import { PROJECT_KEYS } from '../modules/settings/layer.js';
import { matchesAny } from '../modules/settings/path-pattern.js';
import {
  COMMAND_LINE,
  checkerOption,
  type Override,
  problemWith,
  type Settings,
  type SettingsLayer,
  severityOfUnmet,
} from '../modules/settings/settings.js';
import { INFERENCE_SWITCHES, type Level, MODES, type Mode, RULES, type Rule } from '../rules.js';
import { likelySpelling } from '../spelling.js';
import { type Digest, digestOf } from '../syntax/digest.js';

export interface Policy {
  readonly levels: Map<string, Level>;
  readonly switches: Record<Switch, boolean>;
  /** Patterns of modules. */
  readonly allowedMissing: readonly string[];
  /** Whether tagged rules that are off still give hints. */
  readonly showsHints: boolean;
}

const DEFAULT_SWITCHES = {
  analyzeUnannotatedFunctions: true,
  enableTypeIgnoreComments: true,
  enableTypeIgnoreCodes: false,
  enableReachabilityAnalysis: true,
  deprecateTypingAliases: false,
  ...INFERENCE_SWITCHES,
};

type Switch = keyof typeof DEFAULT_SWITCHES;

export const SWITCHES = Object.keys(DEFAULT_SWITCHES) as Switch[];

const STRICT_SWITCHES: readonly Switch[] = ['strictListInference', 'strictSetInference', 'strictDictionaryInference'];

/** They change no finding: they are about Pyright's logs and its editor. */
const IDLE_SETTINGS = new Set([
  'verboseOutput',
  'logTypeEvaluationTime',
  'typeEvaluationTimeThreshold',
  'autoImportCompletions',
  'indexing',
  'functionSignatureDisplay',
]);

const LEVELS = new Map<unknown, Level>([
  [true, 'error'],
  [false, 'none'],
  ...(['none', 'information', 'warning', 'error'] as const).map((level) => [level, level] as const),
]);
const RANKS: readonly Level[] = ['none', 'information', 'warning', 'error'];

export function policyFor(settings: Settings, module: string, showsHints: boolean): Policy {
  const path = notebookPathOf(module) ?? module;
  const policy = { ...createPolicy(), allowedMissing: settings.allowMissingImports?.value ?? [], showsHints };
  for (const layer of [settings, ...overridesFor(settings, path)]) {
    const mode = checkerOption(layer, 'typeCheckingMode')?.value;
    if (isMode(mode)) setMode(policy, mode);
    for (const { key, value } of layer.checkerOptions) setOption(policy, key, value);
    if (layer === settings && matchesAny(settings.strict?.value ?? [], path)) setMode(policy, 'strict');
  }
  for (const { source, key, value } of settings.checkerOptions)
    if (source === COMMAND_LINE) setOption(policy, key, value);
  return policy;
}

export function isIgnored(settings: Settings, module: string): boolean {
  const path = notebookPathOf(module) ?? module;
  const override = overridesFor(settings, path).findLast(({ ignore }) => ignore !== undefined);
  return override?.ignore ?? matchesAny(settings.ignore?.value ?? [], path);
}

function overridesFor({ overrides }: Settings, path: string): Override[] {
  return overrides?.value.filter(({ include }) => matchesAny(include, path)) ?? [];
}

const policyKeys = new WeakMap<Settings, Map<string, string>>();

/** Equal for two files only if `policyFor` is, and far cheaper: it is worked out once for the files of a kind. */
export function policyKeyOf(settings: Settings, path: string, showsHints: boolean): string {
  const keys = policyKeys.get(settings) ?? new Map<string, string>();
  policyKeys.set(settings, keys);
  const patterns = [settings.strict?.value ?? [], ...(settings.overrides?.value.map(({ include }) => include) ?? [])];
  const kind = `${showsHints} ${patterns.map((each) => matchesAny(each, notebookPathOf(path) ?? path))}`;
  if (!keys.has(kind)) keys.set(kind, digestOfPolicy(policyFor(settings, path, showsHints)).toString(36));
  return keys.get(kind)!;
}

export function digestOfPolicy({ levels, ...rest }: Policy): Digest {
  return digestOf(`${[...levels.values()]} ${JSON.stringify(rest)}`);
}

export function levelOf({ levels }: Policy, rule: Rule): Level {
  if (rule === 'otherTarget') return 'none';
  return rule === 'revealType' ? 'information' : (levels.get(rule) ?? 'error');
}

/** The settings about checking that are mistaken. */
export function policyProblemsOf(settings: SettingsLayer): Problem[] {
  const policy = createPolicy();
  const parts = settings.executionEnvironments?.value.map((part) => part.settings) ?? [];
  return [settings, ...parts, ...(settings.overrides?.value ?? [])]
    .flatMap(({ checkerOptions }) => checkerOptions)
    .flatMap((option) => {
      const { key, value } = option;
      const isKnown = key === 'typeCheckingMode' || RULES.has(key) || isSwitch(key);
      const message = key === 'typeCheckingMode' ? modeFault(value) : setOption(policy, key, value);
      return message ? problemWith(option, message, isKnown ? 'error' : severityOfUnmet(option)) : [];
    });
}

export function isMode(value: unknown): value is Mode {
  return MODES.includes(value as Mode);
}

/** Strict mode only ever raises a level. */
export function setMode({ levels, switches }: Policy, mode: Mode): void {
  for (const name of STRICT_SWITCHES) switches[name] = mode === 'strict';
  for (const [rule, definition] of RULES) {
    const level = definition.levels[mode];
    if (mode !== 'strict' || RANKS.indexOf(level) > RANKS.indexOf(levels.get(rule)!)) levels.set(rule, level);
  }
}

/** Gives the reason if the option cannot be set. */
export function setOption(policy: Policy, key: string, value: unknown): string | undefined {
  const level = LEVELS.get(value);
  if (RULES.has(key)) {
    if (!level) return 'must be true, false, "none", "information", "warning" or "error"';
    policy.levels.set(key, level);
  } else if (isSwitch(key)) {
    if (typeof value !== 'boolean') return 'must be true or false';
    policy.switches[key] = value;
  } else if (PROJECT_KEYS.includes(key)) {
    return 'cannot differ from file to file';
  } else if (!IDLE_SETTINGS.has(key)) {
    const hint = likelySpelling(key, [...RULES.keys(), ...SWITCHES, 'typeCheckingMode']);
    if (!key.startsWith('report')) return `no such setting${hint}`;
    // Turning off a rule of one of Pyright's forks does no harm.
    if (level !== 'none' || hint) return `no such rule${hint}`;
  }
  return undefined;
}

const STANDARD_LEVELS = new Map([...RULES].map(([rule, { levels }]) => [rule, levels.standard]));

function createPolicy(): Policy {
  return {
    levels: new Map(STANDARD_LEVELS),
    switches: { ...DEFAULT_SWITCHES },
    allowedMissing: [],
    showsHints: false,
  };
}

function isSwitch(key: string): key is Switch {
  return SWITCHES.includes(key as Switch);
}

function modeFault(value: unknown): string | undefined {
  return isMode(value) ? undefined : 'must be "off", "basic", "standard" or "strict"';
}
