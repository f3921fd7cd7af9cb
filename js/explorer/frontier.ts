// The nodes that are waiting, in the order they will be taken.

import type { Moment } from "./moment";
import { Kind, type Search } from "./search";

type Key = (node: number) => number;

export interface Frontier {
  size: number;
  /** The first few that the search went on to take, and then the first of those it never did. */
  next: number[];
  never: number[];
}

const rules = new WeakMap<Search, Key>();

export function frontierAt(moment: Moment, iteration: number, most: number): Frontier {
  const { search, kinds, step } = moment;
  const { iterations } = search;
  const waits = (node: number): boolean =>
    kinds[node] === Kind.open && node <= step && iterations[node] === iteration;
  const next = new Set<number>();
  for (let event = moment.event + 1; event < search.length && next.size < most; event++) {
    const node = search.decides(event);
    if (node >= 0 && waits(node)) next.add(node);
  }
  const room = most - next.size;
  if (room > 0 && !rules.has(search)) rules.set(search, ruleOf(search));
  const key = rules.get(search) ?? Number;
  // As our own best-first searches do: of equals, the deepest, and then the oldest.
  const order = (a: number, b: number): number =>
    key(a) - key(b) || search.depths[b]! - search.depths[a]! || a - b;
  const never: number[] = [];
  let size = 0;
  for (let node = search.roots[iteration] ?? 0; node <= step; node++) {
    if (!waits(node)) continue;
    size++;
    if (room === 0 || next.has(node)) continue;
    if (never.length === room && order(node, never[room - 1]!) > 0) continue;
    never.push(node);
    never.sort(order).splice(room);
  }
  return { size, next: [...next], never };
}

/** The trace cannot say when untaken nodes would have come, so find the order that it obeyed. */
function ruleOf(search: Search): Key {
  const oldest: Key = (node) => node;
  const deepest: Key = (node) => -search.depths[node]!;
  const lowest = search.names.map((name): Key => {
    const values = new Float64Array(search.size).fill(Infinity);
    search.eachNote(name, (_, node, value) => {
      values[node] = value;
    });
    return (node) => values[node]!;
  });
  return [...lowest.reverse(), oldest, deepest].find((key) => obeys(search, key)) ?? oldest;
}

function obeys({ taken, takenAt, born, size, parents }: Search, key: Key): boolean {
  let [least, waiting] = [Infinity, 0];
  return taken.every((node) => {
    for (; waiting < size && born[waiting]! < takenAt[node]!; waiting++) {
      if (parents[waiting]! < 0) least = Infinity;
      else if (takenAt[waiting]! < 0) least = Math.min(least, key(waiting));
    }
    return key(node) <= least;
  });
}
