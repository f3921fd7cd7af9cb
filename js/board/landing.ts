// Where a dragged card would land, going by how much of it lies over each place.

import { type Layout, type Part, partOf } from "./layout";
import type { Point } from "./types";

export interface Landing {
  target: string;
  isLegal: boolean;
}

/** A card need only brush a place where it may go, as on a real table. */
const ENOUGH = 0.15;

function overlap(card: Point, at: Point, reach: Point): number {
  const along = (axis: 0 | 1): number =>
    Math.max(0, Math.min(card[axis], at[axis] + reach[axis]) + 1 - Math.max(card[axis], at[axis]));
  return along(0) * along(1);
}

function topTarget({ place, sprites }: Part): string {
  const top = sprites.at(-1);
  return place.tapCards && top?.faceUp ? top.card : place.name;
}

/** A place's top target takes a drop anywhere on that place; any other card, only on itself. */
function share(layout: Layout, card: Point, target: string): number {
  const part = partOf(layout, target);
  if (!part) return 0;
  if (target === topTarget(part)) return overlap(card, part.place.at, part.place.reach ?? [0, 0]);
  const spot = part.spots.find((spot) => spot.target === target);
  return spot ? overlap(card, spot.at, spot.reach) : 0;
}

export function landingOf(
  layout: Layout,
  card: Point,
  source: string,
  legal: string[],
): Landing | undefined {
  const best = (targets: string[]): [string, number] =>
    targets
      .map((target): [string, number] => [target, share(layout, card, target)])
      .reduce((a, b) => (b[1] >= a[1] ? b : a), ["", 0]);
  const home = partOf(layout, source);
  const atHome = home && !legal.some((target) => partOf(layout, target) === home);
  const least = Math.max(ENOUGH, atHome ? share(layout, card, topTarget(home)) : 0);
  const [wanted, wantedShare] = best(legal);
  if (wantedShare > least) return { target: wanted, isLegal: true };
  const others = layout.parts.filter((part) => part !== home && part.spots.length > 0);
  const [other, otherShare] = best(others.map(topTarget));
  return otherShare > least ? { target: other, isLegal: false } : undefined;
}
