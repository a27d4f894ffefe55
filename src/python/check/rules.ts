/** The rules, under Pyright's names, and the severity that each has in each mode. */

export type Level = 'none' | 'information' | 'warning' | 'error';
export const MODES = ['off', 'basic', 'standard', 'strict'] as const;
export type Mode = (typeof MODES)[number];

export interface RuleDefinition {
  readonly levels: Readonly<Record<Mode, Level>>;
  /** A tagged rule that is off still shows in editors, as a hint. */
  readonly tag?: 'unnecessary' | 'deprecated';
}

const levels = (off: Level, basic: Level, standard: Level, strict: Level): RuleDefinition => ({
  levels: { off, basic, standard, strict },
});
const ALWAYS = levels('warning', 'error', 'error', 'error');
const BASIC = levels('none', 'error', 'error', 'error');
const WARNING = levels('none', 'warning', 'warning', 'error');
const STANDARD = levels('none', 'none', 'error', 'error');
const STRICT = levels('none', 'none', 'none', 'error');
const all = (definition: RuleDefinition, names: string): [string, RuleDefinition][] =>
  names.split(/\s+/).map((name) => [`report${name}`, definition]);

export const RULES: ReadonlyMap<string, RuleDefinition> = new Map([
  ...all(ALWAYS, 'InvalidTypeForm MissingImports UndefinedVariable'),
  ...all(WARNING, 'InvalidDirective AssertAlwaysTrue InvalidTypeVarUse UnsupportedDunderAll UnusedExpression'),
  ...all(
    BASIC,
    `AbstractUsage ArgumentType AssertTypeFailure AssignmentType AttributeAccessIssue CallIssue GeneralTypeIssues InconsistentOverload IndexIssue InvalidTypeArguments NoOverloadImplementation OperatorIssue OptionalSubscript OptionalMemberAccess OptionalCall OptionalIterable OptionalContextManager OptionalOperand Redeclaration ReturnType TypedDictNotRequiredAccess UnboundVariable`,
  ),
  ...all(
    STANDARD,
    'FunctionMemberAccess IncompatibleMethodOverride IncompatibleVariableOverride PossiblyUnboundVariable',
  ),
  ['reportDeprecated', { ...STRICT, tag: 'deprecated' }],
  ['reportUnreachable', { ...levels('none', 'none', 'none', 'none'), tag: 'unnecessary' }],
]);
