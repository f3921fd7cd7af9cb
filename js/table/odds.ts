import { withSymbols } from "../board/names";
import { setHidden } from "../controls/banner";
import { h, setText } from "../controls/dom";
import type { Scene } from "./types";

/** The chance of winning, how it was found, and each move's. */
export class OddsLine {
  readonly element: HTMLElement;
  #chance = h("b");
  #detail = h("span", "cw-muted");
  #moves = h("div", "cw-move-odds");

  constructor() {
    const summary = h("summary", "", {}, this.#chance, " ", this.#detail);
    this.element = h("details", "cw-odds", { hidden: true }, summary, this.#moves);
  }

  show({ odds, wantsOdds, status }: Scene): void {
    setHidden(this.element, !wantsOdds || status !== "playing");
    if (this.element.hidden) return;
    setText(this.#chance, odds?.chance ?? "Working out the odds…");
    setText(this.#detail, odds?.detail ?? "");
    const rows = (odds?.moves ?? []).map(([move, chance, doubt]) =>
      h(
        "div",
        "",
        {},
        h("span", "", {}, `${withSymbols(move)} `),
        h("b", "", {}, chance),
        !!doubt && h("span", "cw-muted", {}, ` ${doubt}`),
      ),
    );
    this.#moves.replaceChildren(...rows);
  }
}
