// The row of files above the editor: choosing, adding, renaming and removing them.
import { button, byId, element } from './dom.js';
import type { Files, OpenFile } from './files.js';
import { notify } from './notice.js';
import { faultInName, MAX_FILES } from './project.js';

export class Tabs {
  readonly #row = byId('tabs');
  #drawn: { files: readonly OpenFile[]; active: OpenFile | undefined } | undefined;

  constructor(private readonly files: Files) {
    byId('add-file').onclick = () => this.#add();
  }

  update(): void {
    const { files, active } = this.files;
    if (files === this.#drawn?.files && active === this.#drawn.active) return;
    this.#drawn = { files, active };
    this.#row.replaceChildren(...files.map((file) => this.#tab(file)));
    const current = this.#row.querySelector<HTMLElement>('.current');
    if (current) this.#row.scrollLeft = current.offsetLeft + current.offsetWidth - this.#row.clientWidth;
  }

  #tab(file: OpenFile): HTMLElement {
    const { files } = this;
    const isActive = file === files.active;
    const name = button('name', () => void files.displayFile(file.uri), file.name);
    const tab = element('div', isActive ? 'tab current' : 'tab', name);
    name.ariaCurrent = String(isActive);
    if (file.isReadOnly) {
      name.title = file.uri;
      name.append(element('span', 'badge', 'read-only'));
    } else {
      name.title = 'Double-click or press F2 to rename';
      name.ondblclick = () => this.#rename(file, tab);
      name.onkeydown = ({ key }) => void (key === 'F2' && this.#rename(file, tab));
    }
    if (file.isReadOnly || files.own.length > 1) {
      const ariaLabel = `${file.isReadOnly ? 'Close' : 'Delete'} ${file.name}`;
      tab.append(
        Object.assign(
          button('close', () => this.#remove(file), '×'),
          { ariaLabel },
        ),
      );
    }
    return tab;
  }

  #add(): void {
    if (this.files.own.length >= MAX_FILES) notify(`A project may have ${MAX_FILES} files.`);
    else this.#askName(this.#row.appendChild(element('div', 'tab')), '', (name) => this.#create(name, ''));
  }

  #rename(file: OpenFile, tab: HTMLElement): void {
    this.#askName(tab, file.name, (name) => {
      this.files.remove(file);
      this.#create(name, file.view.state.doc.toString());
    });
  }

  #remove(file: OpenFile): void {
    const text = file.view.state.doc.toString();
    this.files.remove(file);
    this.files.active?.view.focus();
    if (!file.isReadOnly) notify(`Deleted ${file.name}.`, { label: 'Undo', run: () => this.#create(file.name, text) });
  }

  #create(name: string, text: string): void {
    const fault = faultInName(name, this.#namesBut(''));
    if (fault) notify(fault);
    else void this.files.displayFile(this.files.add({ name, text }).uri);
  }

  #askName(tab: HTMLElement, value: string, accept: (name: string) => void): void {
    const input = Object.assign(element('input', ''), { value, placeholder: 'name.py', ariaLabel: 'File name' });
    const finish = (): void => {
      input.onblur = null;
      this.#drawn = undefined;
      this.update();
    };
    input.spellcheck = false;
    input.onblur = finish;
    input.oninput = () => input.setCustomValidity('');
    input.onkeydown = (event) => {
      if (event.key === 'Escape') this.files.active?.view.focus();
      if (event.key !== 'Enter') return;
      event.preventDefault();
      const typed = input.value.trim();
      const name = typed.includes('.') ? typed : `${typed}.py`;
      input.setCustomValidity(faultInName(name, this.#namesBut(value)) ?? '');
      if (!input.reportValidity()) return;
      finish();
      accept(name);
    };
    tab.replaceChildren(input);
    input.focus();
    input.select();
  }

  #namesBut(left: string): string[] {
    return this.files.own.map(({ name }) => name).filter((name) => name !== left);
  }
}
