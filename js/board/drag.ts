// Dragging cards. It is told where each may go, so it needs no rules and no round trip.

import { CARD, PITCH } from "../art/sheet";
import type { Motion } from "./cards";
import { type Landing, landingOf } from "./landing";
import { runAt, type Sprite } from "./layout";
import type { Point } from "./types";
import type { BoardView } from "./view";

interface Grip {
  pointer: number;
  source: string;
  from: Point;
  cards: Sprite[];
  isMoving: boolean;
  landing?: Landing;
}

/** A press that wanders less than this many pixels is still a tap. */
const SLOP = { mouse: 5, other: 10 };

export class Dragger {
  #view: BoardView;
  #onDrop: (source: string, target: string) => void;
  #legal: Record<string, string[]> | null = null;
  #motion: Motion["cards"] = "all";
  #grip: Grip | undefined;
  #swallowsClick = false;

  constructor(view: BoardView, onDrop: (source: string, target: string) => void) {
    this.#view = view;
    this.#onDrop = onDrop;
    const { cloth } = view;
    cloth.addEventListener("pointerdown", (event) => this.#press(event));
    cloth.addEventListener("pointermove", (event) => this.#move(event));
    cloth.addEventListener("pointerup", (event) => this.#release(event));
    cloth.addEventListener("pointercancel", () => this.cancel());
    const swallow = (event: MouseEvent): void => {
      if (this.#swallowsClick && event.detail > 0) event.stopPropagation();
    };
    cloth.addEventListener("click", swallow, true);
  }

  /** For each target, where it may be dropped; or null, if nothing is dragged in this game. */
  allow(legal: Record<string, string[]> | null, motion: Motion["cards"]): void {
    [this.#legal, this.#motion] = [legal, motion];
    this.#view.cloth.toggleAttribute("data-drags", legal !== null);
    const grip = this.#grip;
    if (!grip) return;
    const places = (cards: Sprite[]): string => `${cards.map(({ card, place }) => card + place)}`;
    if (!legal || places(runAt(this.#view.layout, grip.source)) !== places(grip.cards))
      this.cancel();
    else if (grip.isMoving) this.#mark(grip);
  }

  /** Returns whether cards were being dragged. */
  cancel(): boolean {
    const wasMoving = !!this.#grip?.isMoving;
    this.#grip = undefined;
    this.settle();
    if (wasMoving) this.#view.markInstead();
    return wasMoving;
  }

  /** Dropped cards wait where they fell for the answer. This puts back any that it did not move. */
  settle(): void {
    if (!this.#grip?.isMoving) this.#view.cards.putBack(this.#motion);
  }

  #targets(source: string): string[] {
    return this.#legal && Object.hasOwn(this.#legal, source) ? (this.#legal[source] ?? []) : [];
  }

  #press({ target, pointerId, clientX, clientY, button, isPrimary }: PointerEvent): void {
    if (!isPrimary) return;
    this.#swallowsClick = false;
    if (this.#grip) this.cancel();
    const source = (target as Element).closest<HTMLElement>("[data-target]")?.dataset.target;
    if (!this.#legal || source === undefined || button !== 0) return;
    const cards = runAt(this.#view.layout, source);
    if (cards.length === 0) return;
    this.#grip = { pointer: pointerId, source, from: [clientX, clientY], cards, isMoving: false };
  }

  #move({ pointerId, pointerType, clientX, clientY, buttons }: PointerEvent): void {
    const grip = this.#grip;
    if (grip?.pointer !== pointerId) return;
    if (buttons === 0) return void this.cancel();
    const [dx, dy] = [clientX - grip.from[0], clientY - grip.from[1]];
    const { cloth, cards, layout } = this.#view;
    if (!grip.isMoving) {
      if (Math.hypot(dx, dy) < (pointerType === "mouse" ? SLOP.mouse : SLOP.other)) return;
      grip.isMoving = this.#swallowsClick = true;
      cloth.setPointerCapture(pointerId);
    }
    const unit = this.#pixelsAUnit();
    const by: Point = [dx / unit / PITCH[0], dy / unit / PITCH[1]];
    cards.carry(grip.cards, by);
    const [x, y] = grip.cards[0]?.at ?? [0, 0];
    grip.landing = landingOf(
      layout,
      [x + by[0], y + by[1]],
      grip.source,
      this.#targets(grip.source),
    );
    this.#mark(grip);
  }

  #pixelsAUnit(): number {
    const { cloth } = this.#view;
    const across = Number(cloth.style.getPropertyValue("--cw-across")) || CARD[0];
    return cloth.getBoundingClientRect().width / across;
  }

  #mark({ source, landing }: Grip): void {
    const over = landing?.isLegal ? [landing.target] : [];
    this.#view.markInstead({ drop: this.#targets(source), over, held: [source] });
  }

  #release({ pointerId }: PointerEvent): void {
    const grip = this.#grip;
    if (grip?.pointer !== pointerId) return;
    this.#grip = undefined;
    if (!grip.isMoving) return;
    this.#view.markInstead();
    if (!grip.landing?.isLegal) this.settle();
    if (grip.landing) this.#onDrop(grip.source, grip.landing.target);
  }
}
