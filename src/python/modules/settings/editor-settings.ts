/** The editor's `python` section, with `python.analysis` inside it. */
import { resolvePath } from '../files/paths.js';
import type { Host } from '../host.js';
import { isTable, type Reader, type Table, valueAt } from './documents.js';
import { readLayer } from './layer.js';
import { EDITOR_SOURCE, overlaySettings, problemWith, type Setting, type SettingsLayer } from './settings.js';

/** Editors send many more keys, meant for other tools. */
export const ANALYSIS_KEYS = [
  'pythonVersion',
  'pythonPlatform',
  'include',
  'exclude',
  'ignore',
  'strict',
  'extraPaths',
  'autoSearchPaths',
  'stubPath',
  'typeCheckingMode',
];

/** The keys that concern us, as one flat table. An editor sends an unset key as an empty string or list. */
export function selectEditorSettings(python: unknown): Table {
  const analysis = (key: string): unknown => valueAt(python, 'analysis', key);
  const [typeshedPaths, severities] = [analysis('typeshedPaths'), analysis('diagnosticSeverityOverrides')];
  const entries = [
    ...Object.entries(isTable(severities) ? severities : {})
      .filter(([key]) => key.startsWith('report'))
      // An editor's list of choices holds these as strings.
      .map(([key, level]) => [key, level === 'true' || level === 'false' ? level === 'true' : level]),
    ...ANALYSIS_KEYS.map((key) => [key, analysis(key)]),
    ['typeshedPath', Array.isArray(typeshedPaths) ? typeshedPaths[0] : typeshedPaths],
    ['venvPath', valueAt(python, 'venvPath')],
    ['pythonPath', valueAt(python, 'pythonPath') || valueAt(python, 'defaultInterpreterPath')],
  ];
  return Object.fromEntries(entries.filter(([, value]) => isSet(value)));
}

/** `selected` comes from `selectEditorSettings`, and `folder` is the workspace folder that it applies to. */
export function readEditorSettings(reader: Reader, selected: Table, folder: string): SettingsLayer {
  const expanded = Object.entries(selected).map(([key, value]) => [key, expand(value, reader.host, folder)]);
  const { pythonPath, venvPath, ...table } = Object.fromEntries(expanded);
  const origin = { source: EDITOR_SOURCE, folder };
  const analysis = readLayer(reader, table, { ...origin, keyPrefix: 'python.analysis.' });
  const layer = overlaySettings(analysis, readLayer(reader, { venvPath }, { ...origin, keyPrefix: 'python.' }));
  const interpreter = readPythonPath(reader, pythonPath, folder);
  return interpreter ? { ...layer, pythonPath: interpreter } : layer;
}

function readPythonPath(reader: Reader, written: unknown, folder: string): Setting<string> | undefined {
  const place = { source: EDITOR_SOURCE, key: 'python.pythonPath', written: 'python.pythonPath' };
  // VS Code's default, which is nobody's choice.
  if (written === undefined || written === 'python') return undefined;
  if (typeof written !== 'string') {
    reader.problems.push(problemWith(place, 'must be a string', 'error'));
    return undefined;
  }
  const path = resolvePath(folder, written);
  return { ...place, value: /[\\/]/.test(written) || reader.files.kindOf(path) ? path : written };
}

function isSet(value: unknown): boolean {
  return value !== undefined && value !== null && value !== '' && !(Array.isArray(value) && value.length === 0);
}

export function expand(value: unknown, host: Pick<Host, 'variables'>, folder: string): unknown {
  if (Array.isArray(value)) return value.map((item) => expand(item, host, folder));
  if (typeof value !== 'string') return value;
  const home = host.variables.HOME ?? host.variables.USERPROFILE;
  return value
    .replace(/^~(?=$|[\\/])|\$\{userHome\}/g, (written) => home ?? written)
    .replace(/\$\{workspace(?:Folder|Root)\}/g, () => folder)
    .replace(/\$\{env:(\w+)\}/g, (written, name: string) => host.variables[name] ?? written);
}
