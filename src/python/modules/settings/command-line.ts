/** Settings from the flags of a command, which win over all others. */
import type { Reader, Table } from './documents.js';
import { readLayer } from './layer.js';
import { COMMAND_LINE, overlaySettings, type SettingsLayer } from './settings.js';

/** Plain data, so that it can be sent to a thread. */
export interface CommandLine {
  /** Where relative paths start. */
  readonly folder: string;
  /** Under the keys of a settings file. */
  readonly settings: Table;
  /** A settings file, or a folder that has one, to use in place of all others. */
  readonly project?: string;
}

export function withCommandLine(
  reader: Reader,
  lower: SettingsLayer,
  commandLine: CommandLine | undefined,
): SettingsLayer {
  if (!commandLine) return lower;
  const { folder, settings } = commandLine;
  const layer = readLayer(reader, settings, { source: COMMAND_LINE, folder, keyPrefix: '' });
  // To leave out one more folder is not to bring back the others.
  const exclude = layer.exclude && {
    ...layer.exclude,
    value: [...(lower.exclude?.value ?? []), ...layer.exclude.value],
  };
  return overlaySettings(lower, exclude ? { ...layer, exclude } : layer);
}
