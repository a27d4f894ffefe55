/** mypy's error codes, as they appear in its settings and after `# type: ignore`, beside our rules. */
import type { Rule } from '../../../rules.js';

/** The code that means the same as each rule. */
const MAIN_CODES: Partial<Record<Rule, string>> = {
  reportAbstractUsage: 'abstract',
  reportArgumentType: 'arg-type',
  reportAssertTypeFailure: 'assert-type',
  reportAssignmentType: 'assignment',
  reportAttributeAccessIssue: 'attr-defined',
  reportCallIssue: 'call-arg',
  reportDeprecated: 'deprecated',
  reportFunctionMemberAccess: 'attr-defined',
  reportGeneralTypeIssues: 'misc',
  reportImplicitOverride: 'explicit-override',
  reportIncompatibleMethodOverride: 'override',
  reportIncompatibleVariableOverride: 'assignment',
  reportIndexIssue: 'index',
  reportInvalidTypeArguments: 'type-arg',
  reportInvalidTypeForm: 'valid-type',
  reportMatchNotExhaustive: 'exhaustive-match',
  reportMissingImports: 'import-not-found',
  reportMissingModuleSource: 'import-untyped',
  reportMissingParameterType: 'no-untyped-def',
  reportMissingReturnType: 'no-untyped-def',
  reportMissingTypeArgument: 'type-arg',
  reportNoOverloadImplementation: 'no-overload-impl',
  reportOperatorIssue: 'operator',
  reportOptionalContextManager: 'union-attr',
  reportOptionalIterable: 'union-attr',
  reportOptionalMemberAccess: 'union-attr',
  reportOptionalOperand: 'operator',
  reportOptionalSubscript: 'index',
  reportOverlappingOverload: 'overload-overlap',
  reportPossiblyUnboundVariable: 'possibly-undefined',
  reportPrivateImportUsage: 'attr-defined',
  reportRedeclaration: 'no-redef',
  reportReturnType: 'return-value',
  reportUnboundVariable: 'used-before-def',
  reportUndefinedVariable: 'name-defined',
  reportUnnecessaryCast: 'redundant-cast',
  reportUnnecessaryComparison: 'comparison-overlap',
  reportUnnecessaryContains: 'comparison-overlap',
  reportUnnecessaryTypeIgnoreComment: 'unused-ignore',
  reportUnreachable: 'unreachable',
  reportUntypedFunctionDecorator: 'untyped-decorator',
  reportUnusedCoroutine: 'unused-coroutine',
};

const IN_VALUES =
  'arg-type call-overload type-var type-abstract list-item dict-item typeddict-item typeddict-unknown-key';

/**
 * The other codes under which mypy may report what a rule does, or its cause. The checkers cut faults differently, so
 * the lists are generous, and a rule that has none is silenced by any code.
 */
const OTHER_CODES: Partial<Record<Rule, string>> = {
  reportArgumentType: `${IN_VALUES} assignment call-arg index operator return-value union-attr valid-type var-annotated`,
  reportAssignmentType: `${IN_VALUES} method-assign no-redef override return-value valid-type var-annotated`,
  reportAttributeAccessIssue: `${IN_VALUES} assignment import import-not-found import-untyped method-assign name-defined no-redef union-attr`,
  reportCallIssue: `${IN_VALUES} abstract assignment attr-defined index operator union-attr valid-type`,
  reportMissingImports: 'attr-defined import import-untyped no-redef',
  reportOperatorIssue: `${IN_VALUES} assignment attr-defined comparison-overlap index union-attr valid-type`,
  reportOptionalMemberAccess: 'assignment attr-defined method-assign',
  reportReturnType: `${IN_VALUES} empty-body exit-return no-any-return return`,
  reportUndefinedVariable: 'used-before-def valid-type',
};

export function mainCodeOf(rule: string): string | undefined {
  return MAIN_CODES[rule as Rule];
}

/** Whether mypy may report under `code` something that we report too. */
export function isSharedCode(code: string): boolean {
  return Object.keys(MAIN_CODES).some((rule) => codesOf(rule).includes(code));
}

/** Whether `# type: ignore[code]` may be meant for an error under `rule`. A code of which we know nothing may. */
export function codeCovers(code: string, rule: string): boolean {
  return !(rule in OTHER_CODES) || code === 'misc' || codesOf(rule).includes(code) || !isSharedCode(code);
}

function codesOf(rule: string): string[] {
  return [MAIN_CODES[rule as Rule]!, ...(OTHER_CODES[rule as Rule]?.split(' ') ?? [])];
}
