// The cards' elements, which glide and flip from one layout to the next.

import { h, setAttribute } from "../controls/dom";
import { type Art, translation } from "./art";
import { PILE_EDGES, type Sprite } from "./layout";
import type { Point } from "./types";

export interface Motion {
  cards: "all" | "faces" | "none";
  /** Deal every card from here, instead of moving it from where it was. */
  from?: Point;
}

interface Shown {
  element: HTMLElement;
  sprite: Sprite;
  symbol: string;
  landsAt: number;
}

const GLIDE_MS = 260;
const DEAL_GAP_MS = 14;
const EASING = "cubic-bezier(.25,.7,.3,1)";

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export class CardLayer {
  #parent: HTMLElement;
  #art: Art;
  #shown = new Map<string, Shown>();

  constructor(parent: HTMLElement, art: Art) {
    this.#parent = parent;
    this.#art = art;
  }

  show(sprites: Sprite[], motion: Motion): void {
    const moves = prefersStillness() ? "none" : motion.cards;
    const gone = new Set(this.#shown.keys());
    let dealt = 0;
    for (const sprite of sprites) {
      gone.delete(sprite.card);
      const shown = this.#shown.get(sprite.card) ?? this.#create(sprite);
      const before = { ...shown };
      // A card on its way into the depths of a pile must stay in sight until it gets there.
      const travels = before.sprite.place !== sprite.place && before.sprite.depth === 0;
      const buried = sprite.depth > PILE_EDGES && !travels;
      const flying = buried && !shown.element.hidden && performance.now() < shown.landsAt;
      if (travels) shown.landsAt = performance.now() + GLIDE_MS;
      this.#draw(shown, sprite, buried && !flying);
      const isFace = /^[JQK]/.test(sprite.card) && (sprite.faceUp || before.sprite.faceUp);
      if (shown.element.hidden || moves === "none" || (moves === "faces" && !isFace)) continue;
      if (motion.from) {
        if (sprite.faceUp) glide(shown, motion.from, DEAL_GAP_MS * dealt++);
      } else {
        if (before.sprite.place !== sprite.place) glide(shown, before.sprite.at, 0);
        if (before.sprite.faceUp !== sprite.faceUp) this.#flip(shown, before.sprite);
      }
    }
    for (const card of gone) {
      this.#shown.get(card)?.element.remove();
      this.#shown.delete(card);
    }
  }

  #create(sprite: Sprite): Shown {
    const shown = { element: h("div", "cw-card"), sprite, symbol: "", landsAt: 0 };
    this.#parent.append(shown.element);
    this.#shown.set(sprite.card, shown);
    return shown;
  }

  #symbolOf({ card, faceUp }: Sprite): string {
    return faceUp ? card : `back-${this.#art.look.back}`;
  }

  #draw(shown: Shown, sprite: Sprite, hidden: boolean): void {
    const { element } = shown;
    shown.sprite = sprite;
    setAttribute(element, "hidden", hidden);
    setAttribute(element, "data-card", sprite.faceUp && sprite.depth === 0 && sprite.card);
    if (element.hidden) return;
    element.style.translate = translation(sprite.at);
    element.style.zIndex = `${sprite.layer}`;
    element.style.color = sprite.faceUp ? this.#art.colourOf(sprite.card) : "";
    const symbol = this.#symbolOf(sprite);
    if (symbol !== shown.symbol) element.replaceChildren(this.#art.picture(symbol));
    shown.symbol = symbol;
  }

  /** The old side narrows to nothing, and then the new one widens. */
  #flip({ element }: Shown, before: Sprite): void {
    element.firstElementChild?.animate({ scale: ["0 1", "0 1", "1 1"] }, GLIDE_MS);
    const oldSide = this.#art.picture(this.#symbolOf(before));
    oldSide.style.color = before.faceUp ? this.#art.colourOf(before.card) : "";
    element.append(oldSide);
    const turning = oldSide.animate(
      { scale: ["1 1", "0 1", "0 1"] },
      { duration: GLIDE_MS, fill: "forwards" },
    );
    turning.onfinish = turning.oncancel = () => oldSide.remove();
  }
}

function glide({ element, sprite }: Shown, from: Point, delay: number): void {
  const timing = { duration: GLIDE_MS, delay, easing: EASING, fill: "backwards" } as const;
  const back = translation([from[0] - sprite.at[0], from[1] - sprite.at[1]]);
  // Added to any glide under way, so that a card that moves again does not jump.
  element.animate({ translate: [back, "0% 0%"] }, { ...timing, composite: "add" });
  const above = 1000 + sprite.layer;
  element.animate({ zIndex: [above, above] }, { duration: GLIDE_MS + delay });
}
