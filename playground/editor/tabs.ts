// The row of files above the editor: choosing, adding, renaming and closing them.
import { button, byId, element, labelled } from '../dom.js';
import { notify } from '../notice.js';
import { faultInName } from '../projects/file-names.js';
import { MAX_FILES } from '../projects/project.js';
import type { Files, OpenFile } from './files.js';
import { renameFile } from './renaming.js';

export class Tabs {
  readonly #row = byId('tabs');
  readonly #earlier = byId<HTMLButtonElement>('earlier-tabs');
  readonly #later = byId<HTMLButtonElement>('later-tabs');
  readonly #renamer = byId<HTMLButtonElement>('rename-file');
  /** A tab lasts as long as its file, since one that was made anew between two clicks would lose them. */
  readonly #tabs = new Map<OpenFile, HTMLElement>();
  #shown: OpenFile | undefined;

  constructor(
    private readonly files: Files,
    private readonly close: (file: OpenFile) => void,
  ) {
    const row = this.#row;
    byId('add-file').onclick = () => this.#add();
    this.#renamer.onclick = () => this.#rename(files.active!);
    this.#earlier.onclick = () => row.scrollBy(-row.clientWidth * 0.7, 0);
    this.#later.onclick = () => row.scrollBy(row.clientWidth * 0.7, 0);
    row.onscroll = () => this.#offerScrolling();
    row.addEventListener('wheel', ({ deltaY }) => row.scrollBy(deltaY, 0), { passive: true });
    new ResizeObserver(() => this.#offerScrolling()).observe(row.parentElement!);
  }

  update(): void {
    const { files, own, active } = this.files;
    for (const [file, tab] of this.#tabs) {
      if (files.includes(file)) continue;
      this.#tabs.delete(file);
      tab.remove();
    }
    for (const [index, file] of files.entries()) {
      const tab = this.#tabs.get(file) ?? this.#row.insertBefore(this.#tab(file), this.#row.children[index] ?? null);
      const [name, close] = tab.querySelectorAll('button');
      this.#tabs.set(file, tab);
      tab.classList.toggle('current', file === active);
      if (name!.firstChild!.textContent !== file.name) name!.firstChild!.textContent = file.name;
      name!.ariaCurrent = String(file === active);
      labelled(close!, `${file.isReadOnly ? 'Close' : 'Delete'} ${file.name}`).hidden =
        !file.isReadOnly && own.length < 2;
    }
    this.#renamer.disabled = active?.isReadOnly ?? true;
    // Once, however many files come: measuring makes the browser lay out the page.
    requestAnimationFrame(() => this.#keepInSight());
  }

  #tab(file: OpenFile): HTMLElement {
    const name = button('name', () => this.files.focus(file), element('span', '', file.name));
    // A name that is being typed goes at the press, and the tabs move before the click is complete.
    name.onmousedown = () => this.files.show(file);
    if (file.isReadOnly) {
      name.title = file.uri;
      name.append(element('span', 'badge', 'read-only'));
    } else {
      name.title = 'Double-click or press F2 to rename';
      name.ondblclick = () => this.#rename(file);
      name.onkeydown = ({ key }) => void (key === 'F2' && this.#rename(file));
    }
    // The second click of a double click lands on the tab that has moved up.
    const close = button('close', ({ detail }) => detail < 2 && this.close(file), '×');
    return element('div', 'tab', name, close);
  }

  #keepInSight(): void {
    this.#offerScrolling();
    const { active } = this.files;
    const tab = active && active !== this.#shown && this.#tabs.get(active);
    this.#shown = active;
    if (!tab) return;
    const row = this.#row;
    row.scrollLeft = Math.min(
      tab.offsetLeft,
      Math.max(row.scrollLeft, tab.offsetLeft + tab.offsetWidth - row.clientWidth),
    );
  }

  #offerScrolling(): void {
    const { scrollLeft, scrollWidth, clientWidth } = this.#row;
    const room = clientWidth + this.#earlier.offsetWidth + this.#later.offsetWidth;
    for (const arrow of [this.#earlier, this.#later]) arrow.hidden = scrollWidth <= room;
    this.#earlier.disabled = scrollLeft < 1;
    this.#later.disabled = scrollLeft + this.#row.clientWidth > scrollWidth - 1;
  }

  #add(): void {
    const { files } = this;
    if (files.own.length >= MAX_FILES) {
      notify(`A project may have ${MAX_FILES} files.`);
      return;
    }
    const tab = this.#row.appendChild(element('div', 'tab'));
    this.#askName(tab, '', (name) => {
      tab.remove();
      if (name) files.addInFront({ name, text: '' });
    });
  }

  #rename(file: OpenFile): void {
    const tab = this.#tabs.get(file)!;
    if (!tab.querySelector('input'))
      this.#askName(tab, file.name, (name) => name && renameFile(this.files, file, name));
  }

  /** Enter or a click elsewhere accepts the name, and Escape does not. `finish` is given none if nothing is to change. */
  #askName(tab: HTMLElement, value: string, finish: (name: string | undefined) => unknown): void {
    const input = Object.assign(element('input', ''), { value, placeholder: 'name.py', spellcheck: false });
    const typedName = (): string | undefined => {
      const typed = input.value.trim().normalize();
      const name = typed.includes('.') ? typed : `${typed}.py`;
      return typed && name !== value ? name : undefined;
    };
    const faultIn = (name: string | undefined): string | undefined => name && faultInName(name, this.files.names);
    input.autocapitalize = 'off';
    input.oninput = () => input.setCustomValidity('');
    input.onblur = () => {
      // It is the window that was left.
      if (document.activeElement === input) return;
      input.onblur = null;
      const name = typedName();
      const fault = faultIn(name);
      if (fault) notify(`${name} cannot be used. ${fault}`);
      input.remove();
      finish(fault ? undefined : name);
    };
    input.onkeydown = (event) => {
      if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
      event.preventDefault();
      if (event.key === 'Escape') input.value = value;
      input.setCustomValidity(faultIn(typedName()) ?? '');
      if (!input.reportValidity()) return;
      input.blur();
      this.files.active!.view.focus();
    };
    tab.prepend(labelled(input, 'File name'));
    input.focus();
    input.setSelectionRange(0, value.lastIndexOf('.'));
  }
}
