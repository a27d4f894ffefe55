// Making and finding elements. Strings always become text, never markup.

type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function button(
  className: string,
  action: (event: MouseEvent) => unknown,
  ...children: Child[]
): HTMLButtonElement {
  const made = Object.assign(element('button', className, ...children), { type: 'button' });
  made.addEventListener('click', action);
  return made;
}

export function labelled<Made extends HTMLElement>(made: Made, label: string): Made {
  made.ariaLabel = label;
  return made;
}

/** A disclosure whose content is made when it is first opened. */
export function disclosure(summary: HTMLElement, content: () => Node, { open = false } = {}): HTMLDetailsElement {
  const details = Object.assign(element('details', '', summary), { open });
  if (open) details.append(content());
  else details.addEventListener('toggle', () => details.append(content()), { once: true });
  return details;
}

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}
