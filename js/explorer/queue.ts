import { counted, h, hasFocus, setText } from "../controls/dom";
import { frontierAt } from "./frontier";
import { labelsFor } from "./labels";
import type { Moment } from "./moment";
import { numeral } from "./scale";

const ROWS = 30;
const MOST_NUMBERS = 4;

/** The frontier as a table, in the order it will be taken. */
export class QueuePanel {
  readonly element: HTMLElement;
  #size = h("span", "cw-muted");
  #list = h("div", "cw-scroll", { tabindex: 0, role: "group", "aria-label": "The frontier" });
  #onChoose: (node: number) => void;

  constructor(onChoose: (node: number) => void) {
    this.#onChoose = onChoose;
    const heading = h("div", "cw-row cw-panel-heading", {}, h("b", "", {}, "Frontier"), this.#size);
    this.element = h("div", "cw-queue", {}, heading, this.#list);
  }

  show(moment: Moment, iteration: number, chosen: number): void {
    const { search } = moment;
    const { size, next, never } = frontierAt(moment, iteration, ROWS);
    const names = search.names
      .filter((name) => [...next, ...never].some((node) => !Number.isNaN(moment.value(node, name))))
      .slice(0, MOST_NUMBERS);
    const row = (node: number): HTMLElement => {
      const moves = search.parents[node]! < 0 ? "start" : labelsFor(search.movesOf(node))[0];
      const choose = h("button", "", { type: "button" }, moves);
      const numbers = names.map((name) => h("td", "", {}, numeral(moment.value(node, name))));
      const marks = { "data-waiting": node, "aria-current": node === chosen && "true" };
      const cells = [h("td", "", {}, numeral(node)), h("td", "", {}, choose), ...numbers];
      const element = h("tr", "", marks, ...cells);
      element.addEventListener("click", () => this.#onChoose(node));
      return element;
    };
    const remark = (text: string): HTMLElement =>
      h("tr", "", {}, h("td", "cw-remark", { colspan: names.length + 2 }, text));
    const rest = size - next.length - never.length;
    const body = h(
      "tbody",
      "",
      {},
      ...next.map(row),
      never.length > 0 && remark("Still waiting when the search ended:"),
      ...never.map(row),
      rest > 0 && remark(`and ${numeral(rest)} more`),
    );
    const headings = ["node", "move", ...names].map((text) => h("th", "", { scope: "col" }, text));
    const head = h("thead", "", {}, h("tr", "", {}, ...headings));
    const hadFocus = hasFocus(this.#list);
    this.#list.replaceChildren(h("table", "", {}, head, body));
    const current = this.#list.querySelector<HTMLElement>("[aria-current] button");
    if (hadFocus) (current ?? this.#list).focus({ preventScroll: true });
    setText(this.#size, size ? `${counted(size, "node")}, in order` : "empty");
  }
}
