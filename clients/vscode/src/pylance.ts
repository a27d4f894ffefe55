// Points Pylance's external type server at ours, in the user's settings, and back.
import { ConfigurationTarget, extensions, window, workspace } from 'vscode';

/** An extension's folder is named for its version. */
const ANY_VERSION = /[\\/]typewell\.typewell-[^\\/]+[\\/]product[\\/]/;

export class Pylance {
  constructor(private readonly executable: string) {}

  async serve(): Promise<void> {
    if (!hasPylance()) return void window.showErrorMessage('Pylance is not installed, or is disabled.');
    const other = !servedFrom() && userValueOf<string>('typeServerExecutable');
    const question = `Pylance's type server is now ${other}. Replace it with Typewell?`;
    if (other && !(await window.showWarningMessage(question, { modal: true }, 'Replace'))) return;
    await this.#point();
    await set('python.analysis.enableExternalTypeServer', true);
    // Pylance now shows our types and errors, so each would appear twice.
    await set('typewell.languageServer', false);
    void window.showInformationMessage("Pylance will use Typewell's types once you reload the window.");
  }

  async leave(): Promise<void> {
    if (servedFrom()) {
      for (const key of ['enableExternalTypeServer', 'typeServerExecutable', 'typeServerArguments'])
        await set(`python.analysis.${key}`, undefined);
    }
    await set('typewell.languageServer', undefined);
  }

  /** An update of the extension or of the editor moves the files that the settings name. */
  async followUpdate(): Promise<void> {
    const executable = hasPylance() && servedFrom();
    if (executable && (executable !== this.executable || userValueOf('typeServerExecutable') !== process.execPath))
      await this.#point();
  }

  async #point(): Promise<void> {
    await set('python.analysis.typeServerExecutable', process.execPath);
    await set('python.analysis.typeServerArguments', [this.executable, '--stdio']);
  }
}

function hasPylance(): boolean {
  return extensions.getExtension('ms-python.vscode-pylance') !== undefined;
}

/** The executable that the settings name, if it is of some version of this extension. */
function servedFrom(): string | undefined {
  const [first] = userValueOf<string[]>('typeServerArguments') ?? [];
  return first && ANY_VERSION.test(first) ? first : undefined;
}

function userValueOf<Value>(key: string): Value | undefined {
  return workspace.getConfiguration('python.analysis').inspect<Value>(key)?.globalValue;
}

async function set(key: string, value: unknown): Promise<void> {
  await workspace.getConfiguration().update(key, value, ConfigurationTarget.Global);
}
