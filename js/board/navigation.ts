// Where the arrow keys go.

import type { Spot } from "./layout";
import type { Point } from "./types";

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function cheapest(spots: Spot[], cost: (spot: Spot) => number): Spot | undefined {
  let best: Spot | undefined;
  for (const spot of spots) if (cost(spot) < (best ? cost(best) : Infinity)) best = spot;
  return best;
}

/** Left and right go in reading order, so they reach every spot; up and down go to the nearest. */
export function neighbour(spots: Spot[], from: Spot, [dx, dy]: Point): Spot | undefined {
  if (dx !== 0) {
    const inLine = cheapest(spots, ({ at }) => {
      const ahead = (at[0] - from.at[0]) * dx;
      return ahead > 0 && Math.abs(at[1] - from.at[1]) < 0.01 ? ahead : Infinity;
    });
    const order = spots.toSorted((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0]);
    return inLine ?? order[order.indexOf(from) + dx];
  }
  return cheapest(spots, ({ at }) => {
    const ahead = (at[1] - from.at[1]) * dy;
    return ahead > 0.01 ? ahead + 0.8 * Math.abs(at[0] - from.at[0]) : Infinity;
  });
}

export function nearest(spots: Spot[], [x, y]: Point): Spot | undefined {
  return cheapest(spots, ({ at }) => Math.hypot(at[0] - x, at[1] - y));
}
