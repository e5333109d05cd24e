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
export const dialog = (id: string) => find(id, HTMLDialogElement);

export const isShown = (element: Element) => element.getClientRects().length > 0;

const madeFor = new WeakMap<Element, string>();

/** Makes an element's children anew only if `key` has changed. The others may be in focus, or in use. */
export function refresh(element: Element, key: unknown, make: () => Child[]): void {
  const text = JSON.stringify(key);
  if (madeFor.get(element) !== text) element.replaceChildren(...make());
  madeFor.set(element, text);
}

/** Leaves a list alone unless it changes, so that one that is open stays open. */
export function offer(
  list: HTMLSelectElement,
  options: [value: string, text: string][],
  chosen: string,
): void {
  refresh(list, options, () => options.map(([value, text]) => new Option(text, value)));
  if (list.value !== chosen) list.value = chosen;
}

/** A live region speaks whenever it is written to. */
export function say(region: Element, text: string): void {
  if (region.textContent !== text) region.textContent = text;
}

/** Unlike `disabled`, this lets the button keep the focus. */
export function enable(control: HTMLButtonElement, isEnabled: boolean): void {
  control.setAttribute('aria-disabled', String(!isEnabled));
}

addEventListener(
  'click',
  (event) => {
    if (event.target instanceof Element && event.target.closest('[aria-disabled=true]'))
      event.stopPropagation();
  },
  true,
);
