import { iconButton } from "./buttons";
import { h, hasFocus, setText } from "./dom";

/** A line of news under the board. It lies in a live region that is never hidden, to be spoken. */
export class Banner {
  readonly element: HTMLElement;
  #line: HTMLElement;
  #text = h("span");
  #dismissed = "";

  /** With no `controls`, it has a button that dismisses its present text. */
  constructor(className: string, controls?: HTMLElement[]) {
    const dismiss = iconButton("close", "Dismiss", () => {
      this.#dismissed = this.#text.textContent;
      this.show(this.#dismissed);
    });
    const children = [this.#text, ...(controls ?? [dismiss])];
    this.#line = h("div", `cw-banner ${className}`, { hidden: true }, ...children);
    this.element = h("div", "", { role: "status" }, this.#line);
  }

  show(text: string): void {
    if (text !== this.#dismissed) this.#dismissed = "";
    setHidden(this.#line, text === this.#dismissed);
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
