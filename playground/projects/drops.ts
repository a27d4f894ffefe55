// Files that are dropped on the page, or chosen. None takes the place of anything that the visitor has written.
import { isPythonFile } from '../../src/python/modules/files/paths.js';
import { ArchiveError, checkArchiveSize } from '../../src/python/modules/packages/zip.js';
import { byId } from '../dom.js';
import { notify, notifyUntilDismissed } from '../notice.js';
import { checkSourceSize, projectInZip, textOf } from './archive.js';
import type { Project, SourceFile } from './project.js';

export interface Receiver {
  addFile(file: SourceFile): void;
  addProject(project: Project): void;
  addWheel(bytes: Uint8Array<ArrayBuffer>): Promise<void>;
}

const MAX_NAMED = 3;

export function acceptFiles(receiver: Receiver): void {
  const picker = byId<HTMLInputElement>('picker');
  byId('pick-files').onclick = () => picker.click();
  picker.onchange = () => {
    void takeAll([...picker.files!], receiver);
    picker.value = '';
  };

  // Before the editor, which would paste the file's bytes into the code.
  const onFiles = (type: 'dragover' | 'dragleave' | 'drop', handle: (files: FileList) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      byId('drop-hint').hidden = type !== 'dragover';
      handle(event.dataTransfer.files);
    };
    addEventListener(type, listener, { capture: true });
  };
  onFiles('dragover', () => {});
  onFiles('dragleave', () => {});
  onFiles('drop', (files) => void takeAll([...files], receiver));
}

async function takeAll(files: readonly File[], receiver: Receiver): Promise<void> {
  byId<HTMLDialogElement>('projects').close();
  // A zip opens a project, which the wheels and files that come with it are meant for.
  for (const file of files.toSorted((one, other) => Number(isZip(other)) - Number(isZip(one)))) {
    try {
      await take(file, receiver);
    } catch (error) {
      notifyUntilDismissed(`${file.name} was refused: ${(error as Error).message.replace(/\.$/, '')}.`);
    }
  }
}

async function take(file: File, receiver: Receiver): Promise<void> {
  const bytes = async (): Promise<Uint8Array<ArrayBuffer>> => new Uint8Array(await file.arrayBuffer());
  if (isPythonFile(file.name)) {
    checkSourceSize(file.size);
    receiver.addFile({ name: file.name, text: textOf(await bytes(), 'it') });
  } else if (isZip(file)) {
    checkArchiveSize(file.size);
    const { project, leftOut } = projectInZip(await bytes(), file.name.slice(0, -'.zip'.length) || 'Untitled');
    receiver.addProject(project);
    const more = leftOut.length > MAX_NAMED ? ` and ${leftOut.length - MAX_NAMED} more` : '';
    if (leftOut.length > 0) notify(`Left out, as not Python: ${leftOut.slice(0, MAX_NAMED).join(', ')}${more}.`);
  } else if (/\.whl$/i.test(file.name)) {
    checkArchiveSize(file.size);
    await receiver.addWheel(await bytes());
  } else throw new ArchiveError('the playground takes .py and .pyi files, a folder as a .zip, and a package as a .whl');
}

function isZip({ name }: File): boolean {
  return /\.zip$/i.test(name);
}
