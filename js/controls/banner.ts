import { iconButton } from "./buttons";
import { h, hasFocus, setText } from "./dom";

/** A line of news under the board, hidden while it has no text. */
export class Banner {
  readonly element: HTMLElement;
  #text = h("span", "", { role: "status" });
  #dismissed = "";

  /** With no `controls`, it has a button that dismisses its present text. */
  constructor(className: string, controls?: HTMLElement[]) {
    const dismiss = iconButton("close", "Dismiss", () => {
      this.#dismissed = this.#text.textContent;
      this.show(this.#dismissed);
    });
    const children = [this.#text, ...(controls ?? [dismiss])];
    this.element = h("div", `cw-banner ${className}`, { hidden: true }, ...children);
  }

  show(text: string): void {
    if (text !== this.#dismissed) this.#dismissed = "";
    setHidden(this.element, text === this.#dismissed);
    setText(this.#text, text);
  }
}

/** Hides an element without letting the focus fall out of the widget, into the notebook. */
export function setHidden(element: HTMLElement, hidden: boolean): void {
  if (element.hidden === hidden) return;
  if (hidden && hasFocus(element)) {
    element.closest<HTMLElement>(".cardwidgets")?.focus({ preventScroll: true });
  }
  element.hidden = hidden;
}
