// The layer over the cards that takes taps and keys, and bears marks such as the selection.

import { PITCH } from "../art/sheet";
import { h, hasFocus, setAttribute } from "../controls/dom";
import { onKey } from "../host/shell";
import type { Spot } from "./layout";
import { ARROWS, nearest, neighbour } from "./navigation";

/** The targets that bear each mark. A mark becomes a word of the spot's `data-marks`. */
export type Marks = Partial<
  Record<"selected" | "hint" | "legal" | "last" | "gone" | "next" | "better", string[]>
>;

const SLOW_ANSWER_MS = 50;

export class SpotLayer {
  /** The target that the keyboard starts from. */
  firstStop: string | undefined;
  #parent: HTMLElement;
  #onTap: ((target: string) => void) | undefined;
  #elements = new Map<string, HTMLElement>();
  #spots: Spot[] = [];
  #pressed: [HTMLElement, ReturnType<typeof setTimeout>][] = [];
  #marked = new Set<string>();
  /** The one spot in the tab order. */
  #current: Spot | undefined;

  /** Without `onTap` the spots only describe the board. */
  constructor(parent: HTMLElement, onTap?: (target: string) => void) {
    this.#parent = parent;
    this.#onTap = onTap;
  }

  show(spots: Spot[], marks: Marks): void {
    const focused = hasFocus(this.#parent);
    const stale = new Map(this.#elements);
    const drawn = new Set(this.#spots);
    const [wasMarked, marked] = [this.#marked, new Set(Object.values(marks).flat())];
    for (const spot of spots) {
      const { target } = spot;
      stale.delete(target);
      if (!drawn.has(spot) || marked.has(target) || wasMarked.has(target)) this.#draw(spot, marks);
    }
    this.#spots = spots;
    this.#marked = marked;
    const before = this.#current;
    const current =
      spots.find(({ target }) => target === before?.target) ??
      (before
        ? nearest(spots, before.at)
        : (spots.find(({ target }) => target === this.firstStop) ?? spots[0]));
    if (this.#onTap) this.#makeCurrent(current, focused);
    for (const [target, element] of stale) {
      element.remove();
      this.#elements.delete(target);
    }
  }

  focus(): void {
    this.#makeCurrent(this.#current, true);
  }

  element(target: string): HTMLElement | undefined {
    return this.#elements.get(target);
  }

  releasePresses(): void {
    for (const [element, timer] of this.#pressed.splice(0)) {
      clearTimeout(timer);
      element.removeAttribute("data-pressed");
    }
  }

  #draw(spot: Spot, marks: Marks): void {
    const element = this.#elements.get(spot.target) ?? this.#create(spot.target);
    const { at, reach, layer } = spot;
    const box = [at[0] * PITCH[0], at[1] * PITCH[1], reach[0] * PITCH[0], reach[1] * PITCH[1]];
    const style = `--x:${box[0]};--y:${box[1]};--dx:${box[2]};--dy:${box[3]};z-index:${layer}`;
    setAttribute(element, "style", style);
    const borne = Object.entries(marks).filter(([, targets]) => targets.includes(spot.target));
    const words = borne.map(([mark]) => mark);
    setAttribute(element, "data-marks", words.join(" ") || undefined);
    setAttribute(element, "aria-label", spot.spoken);
    if (this.#onTap) setAttribute(element, "aria-pressed", words.includes("selected") && "true");
  }

  #create(target: string): HTMLElement {
    const attributes = { role: "button", tabindex: -1, "data-target": target };
    const element = h("div", "cw-spot", this.#onTap ? attributes : { role: "img" });
    if (this.#onTap) {
      element.addEventListener("click", () => this.#tap(target, element));
      onKey(element, (event) => this.#handleKey(event, target, element));
    }
    this.#elements.set(target, element);
    this.#parent.append(element);
    return element;
  }

  #tap(target: string, element: HTMLElement): void {
    this.#onTap?.(target);
    // `:active` shows the press at once. It is held only for a slow answer, which spares a paint.
    const hold = (): void => setAttribute(element, "data-pressed", true);
    this.#pressed.push([element, setTimeout(hold, SLOW_ANSWER_MS)]);
    this.#makeCurrent(this.#find(target), false);
  }

  #handleKey(event: KeyboardEvent, target: string, element: HTMLElement): boolean {
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return false;
    const direction = ARROWS[event.key];
    const from = this.#find(target);
    if (direction && from) this.#makeCurrent(neighbour(this.#spots, from, direction) ?? from, true);
    else if (event.key === "Enter" || event.key === " ") this.#tap(target, element);
    else return false;
    return true;
  }

  #find(target: string): Spot | undefined {
    return this.#spots.find((spot) => spot.target === target);
  }

  #makeCurrent(spot: Spot | undefined, focus: boolean): void {
    for (const each of [this.#current, spot]) {
      const element = each && this.#elements.get(each.target);
      if (element) setAttribute(element, "tabindex", each.target === spot?.target ? 0 : -1);
    }
    this.#current = spot;
    if (spot && focus) this.#elements.get(spot.target)?.focus({ preventScroll: true });
  }
}
