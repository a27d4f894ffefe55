// All that was deleted since the page was opened.
import { notify } from '../notice.js';

export interface Deleted {
  readonly label: string;
  /** Does nothing the second time. */
  restore(): void;
}

export class Trash {
  /** Newest first. */
  items: readonly Deleted[] = [];

  constructor(private readonly onChange: () => void) {}

  add(label: string, putBack: () => void): Deleted {
    const item: Deleted = {
      label,
      restore: () => {
        if (!this.items.includes(item)) return;
        this.items = this.items.filter((other) => other !== item);
        dismiss();
        putBack();
        this.onChange();
      },
    };
    const dismiss = notify(`Deleted ${label}.`, { label: 'Undo', run: item.restore });
    this.items = [item, ...this.items];
    this.onChange();
    return item;
  }
}
