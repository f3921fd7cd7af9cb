import { CARD, PITCH } from "../art/sheet";
import { h } from "../controls/dom";
import { Art, translation } from "./art";
import { CardLayer, type Motion } from "./cards";
import { cardsOf, type Layout, layOut, pointOf, type Spot } from "./layout";
import { type Marks, SpotLayer } from "./spots";
import type { Board, Look, Place, Point } from "./types";

/** Draws any board on felt, with its facts above it. It knows no game. */
export class BoardView {
  readonly element: HTMLElement;
  readonly art = new Art();
  readonly spots: SpotLayer;
  layout: Layout = { sprites: [], spots: [] };
  #facts = h("div", "cw-facts");
  #places = h("div", "", { "aria-hidden": "true" });
  #cloth: HTMLElement;
  #cards: CardLayer;
  #drawnFacts = "";
  #drawnPlaces: string[] = [];
  // It only grows, so that the table does not jump as fans get shorter.
  #size: Point = [1, 1];

  constructor(onTap?: (target: string) => void) {
    const [cards, spots] = [h("div"), h("div")];
    this.#cards = new CardLayer(cards, this.art);
    this.spots = new SpotLayer(spots, onTap);
    const named = { role: "group", "aria-label": "Board" };
    this.#cloth = h("div", "cw-board", named, this.#places, cards, spots);
    this.element = h("div", "cw-felt", {}, this.art.element, this.#facts, this.#cloth);
  }

  setLook(look: Look): void {
    this.art.look = look;
    this.#cards.show(this.layout.sprites, { cards: "none" });
  }

  /** `ghosts` are the spots of cards that have just left, to be outlined. */
  show(board: Board, motion: Motion, marks: Marks = {}, ghosts: Spot[] = []): void {
    this.#resize(board.size);
    this.#showFacts(board);
    this.#showPlaces(board.places);
    this.layout = layOut(board);
    this.#cards.show(this.layout.sprites, motion);
    const gone = ghosts.map(({ target }) => target);
    this.spots.show([...this.layout.spots, ...ghosts], { ...marks, gone });
  }

  #resize([columns, rows]: Point): void {
    if (columns <= this.#size[0] && rows <= this.#size[1] && this.#cloth.style.length > 0) return;
    this.#size = [Math.max(columns, this.#size[0]), Math.max(rows, this.#size[1])];
    const span = (axis: 0 | 1): string => `${(this.#size[axis] - 1) * PITCH[axis] + CARD[axis]}`;
    this.#cloth.style.setProperty("--cw-across", span(0));
    this.#cloth.style.setProperty("--cw-down", span(1));
  }

  #showFacts({ facts }: Board): void {
    const key = JSON.stringify(facts);
    if (key === this.#drawnFacts) return;
    this.#drawnFacts = key;
    this.#facts.replaceChildren(
      ...facts.map(([name, value]) => h("span", "", {}, `${name} `, h("b", "", {}, value))),
    );
  }

  #showPlaces(places: Place[]): void {
    const { children } = this.#places;
    while (children.length > places.length) this.#places.lastChild?.remove();
    for (const [index, place] of places.entries()) {
      const end = pointOf(place, Math.max(0, cardsOf(place).length - 1));
      const key = JSON.stringify([place.at, end, place.label, place.hint, place.bare, place.name]);
      const old = children[index];
      if (old && key === this.#drawnPlaces[index]) continue;
      this.#drawnPlaces[index] = key;
      if (old) old.replaceWith(this.#placeElement(place, end));
      else this.#places.append(this.#placeElement(place, end));
    }
  }

  #placeElement({ name, at, label, hint, bare, named }: Place, end: Point): HTMLElement {
    const element = h("div", "cw-place", { "data-hint": hint });
    element.style.translate = translation(at);
    if (!bare) element.append(this.art.picture("outline", `hint-${hint}`));
    if (hint && !this.art.has(`hint-${hint}`)) element.append(h("span", "cw-hint", {}, hint));
    if (named) element.append(h("span", "cw-cell-name", {}, name));
    if (label) {
      const below = h("div", "cw-label", {}, h("span", "", {}, label));
      below.style.translate = translation([end[0] - at[0], end[1] - at[1]]);
      element.append(below);
    }
    return element;
  }
}
