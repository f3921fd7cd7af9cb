// Building elements. Children that are strings become text nodes, so users' text stays text.

type Attributes = Record<string, string | number | boolean | undefined>;
type Child = Node | string | false | undefined;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/** Sets an attribute only if it differs; false and undefined remove it. */
export function setAttribute(element: Element, name: string, value: Attributes[string]): void {
  const text = value === false || value === undefined ? null : value === true ? "" : `${value}`;
  if (element.getAttribute(name) === text) return;
  if (text === null) element.removeAttribute(name);
  else element.setAttribute(name, text);
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** An SVG element. The markup must be our own, never a user's. */
export function svg(viewBox: string, markup: string): SVGSVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  element.setAttribute("viewBox", viewBox);
  element.setAttribute("aria-hidden", "true");
  element.innerHTML = markup;
  return element;
}

/** Works inside a shadow root too, where `document.activeElement` is only the host. */
export function hasFocus(element: Element): boolean {
  return element.contains((element.getRootNode() as Document | ShadowRoot).activeElement);
}

export function uniqueId(): string {
  return `cw${Math.random().toString(36).slice(2, 11)}`;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
