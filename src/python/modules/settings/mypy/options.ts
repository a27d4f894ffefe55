/** mypy's options: which there are, and the values of one section. */
import { likelySpelling } from '../../../spelling.js';
import type { Problem } from '../../problem.js';
import type { Reader } from '../documents.js';
import type { MypySection } from './sections.js';

export interface MypyOptions {
  /** Under the positive name of each. An error code is the flag `[code]`. */
  readonly flags: ReadonlyMap<string, boolean>;
  readonly lists: ReadonlyMap<string, readonly string[]>;
  /** Those that change what mypy reports, and for which we have nothing. */
  readonly lacking: readonly string[];
}

const names = (text: string): string[] => text.trim().split(/\s+/);

/** What `strict` turns on, beside turning off `implicit_reexport`. */
const STRICT = names(`
  disallow_any_generics disallow_subclassing_any disallow_untyped_calls disallow_untyped_defs disallow_incomplete_defs
  check_untyped_defs disallow_untyped_decorators warn_redundant_casts warn_unused_ignores warn_return_any
  strict_equality extra_checks`);

/** The flags that we lack, by their defaults, which ask for nothing. */
const LACKING_FLAGS = new Map([
  ...names(`
    disallow_untyped_calls warn_return_any extra_checks strict_concatenate disallow_any_unimported disallow_any_expr
    disallow_any_decorated disallow_any_explicit implicit_optional allow_redefinition allow_redefinition_new
    allow_redefinition_old strict_equality_for_none no_site_packages no_silence_site_packages warn_incomplete_stub
  `).map((name) => [name, false] as const),
  ...names('warn_no_return namespace_packages').map((name) => [name, true] as const),
]);

const FLAGS = new Set([
  ...STRICT,
  ...LACKING_FLAGS.keys(),
  ...names(`
    strict implicit_reexport ignore_missing_imports ignore_errors strict_optional warn_unreachable
    report_deprecated_as_note exclude_gitignore`),
]);

/** By what parts their items, in a string. */
const LISTS = new Map<string, RegExp | undefined>([
  ...names('files packages modules enable_error_code disable_error_code').map((name) => [name, /,/] as const),
  ['mypy_path', /[,:]/],
  ...names('exclude python_version platform custom_typeshed_dir').map((name) => [name, undefined] as const),
]);

const LACKING = names(`
  plugins always_true always_false python_executable custom_typing_module enable_incomplete_feature
  untyped_calls_exclude deprecated_calls_exclude shadow_file`);

/** They shape mypy's output or its cache, or ask for what we do anyway. */
const IDLE = names(`
  pretty color_output error_summary show_error_codes hide_error_codes show_error_context show_column_numbers
  show_error_end show_error_code_links show_absolute_path show_traceback raise_exceptions pdb verbosity incremental
  cache_dir sqlite_cache cache_fine_grained fixed_format_cache skip_version_check skip_cache_mtime_checks num_workers
  native_parser warn_unused_configs junit_xml junit_format force_uppercase_builtins force_union_syntax install_types
  non_interactive scripts_are_modules explicit_package_bases follow_untyped_imports strict_bytes
  follow_imports_for_stubs local_partial_types allow_untyped_globals fast_module_lookup many_errors_threshold`);

const BOOLEANS = new Map([
  ...names('true yes on 1').map((word) => [word, true] as const),
  ...names('false no off 0').map((word) => [word, false] as const),
]);

export function readOptions(reader: Reader, file: string, { keyPrefix, options }: MypySection): MypyOptions {
  const [flags, lists, lacking] = [new Map<string, boolean>(), new Map<string, string[]>(), [] as string[]];
  for (const [key, value] of Object.entries(options)) {
    const complain = (message: string, severity: Problem['severity']): void =>
      void reader.problems.push({ source: file, key: keyPrefix + key, message, severity });
    const name = [key, opposite(key)].find((each) => FLAGS.has(each));
    if (name) {
      const isOn = BOOLEANS.get(String(value).toLowerCase());
      if (isOn === undefined) complain('must be true or false', 'error');
      else flags.set(name, isOn === (name === key));
    } else if (LISTS.has(key)) {
      const items = itemsOf(value, LISTS.get(key));
      if (items) lists.set(key, items);
      else complain('must be a string, or a list of strings', 'error');
    } else if (LACKING.includes(key) || (key === 'follow_imports' && value !== 'normal' && value !== 'silent'))
      lacking.push(key);
    else if (
      key !== 'follow_imports' &&
      !key.endsWith('_report') &&
      !IDLE.includes(key) &&
      !IDLE.includes(opposite(key))
    )
      complain(`no such option of mypy's${likelySpelling(key, [...FLAGS, ...LISTS.keys()])}`, 'warning');
  }
  const implied = flags.get('strict')
    ? [...STRICT.map((name) => [name, true] as const), ['implicit_reexport', false] as const]
    : [];
  const codes = (key: string, isOn: boolean) => (lists.get(key) ?? []).map((code) => [`[${code}]`, isOn] as const);
  const all = new Map([
    ...implied,
    ...flags,
    ...codes('disable_error_code', false),
    ...codes('enable_error_code', true),
  ]);
  const unmet = [...all].filter(([name, isOn]) => LACKING_FLAGS.get(name) === !isOn).map(([name]) => name);
  return { flags: all, lists, lacking: [...lacking, ...unmet] };
}

/** mypy takes `no_implicit_reexport` and `allow_untyped_defs` for the opposites of its flags. */
function opposite(key: string): string {
  return key.replace(/^(?:no_|dis(?=allow_)|(?=allow_))/, (start) => (start === '' ? 'dis' : ''));
}

/** An INI value may go on over several lines. */
function itemsOf(value: unknown, separator: RegExp | undefined): string[] | undefined {
  const parts = typeof value === 'string' || typeof value === 'number' ? [String(value)] : value;
  if (!Array.isArray(parts) || !parts.every((part) => typeof part === 'string')) return undefined;
  const split = separator && !Array.isArray(value) ? parts.flatMap((part) => part.split(separator)) : parts;
  return split.map((part) => part.trim()).filter(Boolean);
}
