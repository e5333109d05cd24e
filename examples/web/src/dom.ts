// Makes and finds elements. Text only ever goes in as text.

type Attributes = Record<string, string | number>;
type Child = Node | string;

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function find<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

export const part = (id: string) => find(id, HTMLElement);
export const button = (id: string) => find(id, HTMLButtonElement);
export const select = (id: string) => find(id, HTMLSelectElement);

/** Leaves a list alone unless it changes, so that one that is open stays open. */
export function offer(
  list: HTMLSelectElement,
  options: [value: string, text: string][],
  chosen: string,
): void {
  const key = JSON.stringify(options);
  if (list.dataset.options !== key)
    list.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
  list.dataset.options = key;
  list.value = chosen;
}

/** A live region speaks whenever it is written to. */
export function say(region: HTMLElement, text: string): void {
  if (region.textContent !== text) region.textContent = text;
}
