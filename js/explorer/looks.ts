import { select } from "../controls/buttons";
import { h, setText } from "../controls/dom";
import { numeral, Scale } from "./scale";
import type { Search } from "./search";

/** The names of the numbers that colour and label nodes. */
export interface Looks {
  colour_by: string | null;
  label_by: string | null;
}

/** The menus that choose those numbers, and the key to the colours. */
export class LooksBar {
  readonly element: HTMLElement;
  colour: Scale | null = null;
  label: string | null = null;
  #searches: Search[];
  #names: (string | null)[];
  #menus: Record<keyof Looks, HTMLSelectElement>;
  #least = h("span");
  #most = h("span");
  #infinite = h("span", "cw-infinite", {}, "∞");
  #key = h("span", "cw-row cw-scale", {}, this.#least, h("i"), this.#most, this.#infinite);

  constructor(searches: Search[], onChange: (looks: Looks) => void) {
    this.#searches = searches;
    const names = [...new Set(searches.flatMap((search) => search.names))];
    this.#names = names;
    const menu = (trait: keyof Looks, usual: string): HTMLSelectElement =>
      select(
        [usual, ...names].map((name, index) => [`${index - 1}`, name]),
        "-1",
        (index) => {
          const now = { colour_by: this.colour?.name ?? null, label_by: this.label };
          onChange({ ...now, [trait]: names[Number(index)] ?? null });
        },
      );
    this.#menus = { colour_by: menu("colour_by", "kind"), label_by: menu("label_by", "move") };
    const field = (words: string, menu: HTMLSelectElement): HTMLElement => {
      menu.setAttribute("aria-label", words);
      return h("span", "cw-row", {}, h("span", "cw-muted", {}, words), menu);
    };
    this.element = h(
      "div",
      "cw-row cw-looks",
      { hidden: names.length === 0 },
      field("Label by", this.#menus.label_by),
      field("Colour by", this.#menus.colour_by),
      this.#key,
    );
    this.#key.hidden = true;
  }

  show(looks: Looks): void {
    const { colour_by: name, label_by } = looks;
    this.label = label_by;
    if (name !== this.colour?.name) {
      this.colour = name === null ? null : new Scale(this.#searches, name);
    }
    for (const trait of ["colour_by", "label_by"] as const) {
      this.#menus[trait].value = `${this.#names.indexOf(looks[trait])}`;
    }
    this.#key.hidden = !this.colour;
    if (!this.colour) return;
    const { least, most, logarithmic, hasInfinity } = this.colour;
    setText(this.#least, least > most ? "" : numeral(least));
    setText(this.#most, least > most ? "" : `${numeral(most)}${logarithmic ? " (log)" : ""}`);
    this.#infinite.hidden = !hasInfinity;
  }
}
