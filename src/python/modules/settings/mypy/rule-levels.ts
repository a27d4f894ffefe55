/** What mypy's flags and error codes mean for our rules. */

import { type Level, RULES, type Rule } from '../../../rules.js';
import { isSharedCode, mainCodeOf } from './codes.js';

type Flags = ReadonlyMap<string, boolean>;
/** A flag's value, or its default. A rule must read all its flags whatever their values, so that they are known. */
type Read = (flag: string, byDefault?: boolean) => boolean;

const asked =
  (flag: string) =>
  (read: Read): boolean =>
    read(flag);
const unlessLax = (read: Read): boolean => read('strict_optional', true);

/** Our one rule cannot tell a function with some annotations from one with none, unless the second is skipped. */
const requiresAnnotations = (read: Read): boolean => {
  const [untyped, incomplete, bodies] = [
    read('disallow_untyped_defs'),
    read('disallow_incomplete_defs'),
    read('check_untyped_defs'),
  ];
  return untyped || (incomplete && !bodies);
};

/** The rules whose level under mypy is not just that of standard mode. */
const LEVELS: Partial<Record<Rule, (read: Read) => boolean | Level>> = {
  reportDeprecated: (read) => {
    const level = read('report_deprecated_as_note') ? 'information' : true;
    return read('[deprecated]') && level;
  },
  reportImplicitOverride: asked('[explicit-override]'),
  // Unless asked, mypy lets a subclass narrow an attribute.
  reportIncompatibleVariableOverride: (read) => read('[mutable-override]') || 'warning',
  reportMatchNotExhaustive: asked('[exhaustive-match]'),
  reportMissingParameterType: requiresAnnotations,
  reportMissingReturnType: requiresAnnotations,
  reportMissingTypeArgument: asked('disallow_any_generics'),
  reportOptionalCall: unlessLax,
  reportOptionalContextManager: unlessLax,
  reportOptionalIterable: unlessLax,
  reportOptionalMemberAccess: unlessLax,
  reportOptionalOperand: unlessLax,
  reportOptionalSubscript: unlessLax,
  reportPossiblyUnboundVariable: asked('[possibly-undefined]'),
  reportPrivateImportUsage: (read) => !read('implicit_reexport', true),
  reportTypedDictNotRequiredAccess: () => false,
  reportUnnecessaryCast: asked('warn_redundant_casts'),
  reportUnnecessaryComparison: asked('strict_equality'),
  reportUnnecessaryContains: asked('strict_equality'),
  // mypy may need a comment that we do not.
  reportUnnecessaryTypeIgnoreComment: (read) =>
    [read('warn_unused_ignores'), read('[unused-ignore]')].includes(true) && 'warning',
  reportUnreachable: asked('warn_unreachable'),
  reportUntypedBaseClass: asked('disallow_subclassing_any'),
  reportUntypedFunctionDecorator: asked('disallow_untyped_decorators'),
};

/** The settings that differ from our defaults. */
export function globalRuleSettings(flags: Flags): Record<string, boolean | Level> {
  const differing = [...decisions(flags)].filter(([key, { value }]) => value !== standardOf(key));
  return Object.fromEntries(differing.map(([key, { value }]) => [key, value]));
}

/** The settings on which a section's `own` flags bear. */
export function sectionRuleSettings(inherited: Flags, own: Flags): Record<string, boolean | Level> {
  const touched = [...decisions(new Map([...inherited, ...own]))].filter(([, { inputs }]) =>
    inputs.some((flag) => own.has(flag)),
  );
  return Object.fromEntries(touched.map(([key, { value }]) => [key, value]));
}

/** The codes that `flags` switch, and that no rule of ours follows. */
export function lackingCodes(flags: Flags): string[] {
  const followed = new Set([...decisions(flags).values()].flatMap(({ inputs }) => inputs));
  const idle = [...flags].filter(([flag]) => flag.startsWith('[') && !followed.has(flag));
  // To disable a code that we never give asks for nothing.
  return idle
    .map(([flag, isOn]) => ({ code: flag.slice(1, -1), isOn }))
    .filter(({ code, isOn }) => isOn || isSharedCode(code))
    .map(({ code, isOn }) => `${isOn ? 'enable' : 'disable'}_error_code ${code}`);
}

/** For each setting, its value and the flags that were read to decide it. */
function decisions(flags: Flags): Map<string, { value: boolean | Level; inputs: string[] }> {
  const decide = (choose: (read: Read) => boolean | Level) => {
    const inputs: string[] = [];
    const value = choose((flag, byDefault = false) => {
      inputs.push(flag);
      return flags.get(flag) ?? byDefault;
    });
    return { value, inputs };
  };
  const ofRule = (rule: string, read: Read): boolean | Level => {
    const level = LEVELS[rule as Rule]?.(read) ?? standardOf(rule);
    const code = mainCodeOf(rule);
    const codes = code ? [code, ...(code.startsWith('import-') ? ['import'] : [])] : [];
    return codes.map((each) => read(`[${each}]`, true)).every(Boolean) && level;
  };
  return new Map([
    [
      'analyzeUnannotatedFunctions',
      decide((read) => [read('check_untyped_defs'), read('disallow_untyped_defs')].includes(true)),
    ],
    ...[...RULES.keys()].map((rule) => [rule, decide((read) => ofRule(rule, read))] as const),
  ]);
}

function standardOf(key: string): boolean | Level {
  const level = RULES.get(key)?.levels.standard ?? 'error';
  return level === 'error' || (level !== 'none' && level);
}
