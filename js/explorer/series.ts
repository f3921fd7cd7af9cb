// What can be plotted over time.

import { Kind, type Search, What } from "./search";

/** Calls back with each point of a line, in the order of their events. */
export type Series = (point: (event: number, value: number) => void) => void;

export function depthSeries({ data, size, born, taken, takenAt, depths }: Search): Series {
  return (point) => {
    if (data.full) for (const node of taken) point(takenAt[node]!, depths[node]!);
    else for (let node = 0; node < size; node++) point(born[node]!, depths[node]!);
  };
}

/** How many nodes of the newest tree are waiting. */
export function frontierSeries(search: Search): Series {
  return (point) => {
    const waits = new Uint8Array(search.size);
    let [count, root] = [0, 0];
    const set = (node: number, flag: number): void => {
      if (node >= root) count += flag - waits[node]!;
      waits[node] = flag;
    };
    for (let event = 0; event < search.length; event++) {
      const [what, node] = [search.what(event), search.nodeOf(event)];
      if (what === What.generated && search.parents[node]! < 0) [count, root] = [0, node];
      if (what === What.generated || what === What.reopened || what === Kind.open) set(node, 1);
      if (search.decides(event) >= 0) set(search.decides(event), 0);
      point(event, count);
    }
  };
}

/** Whether any node's number of this name changes, as visits do and an estimate does not. */
export function changes(search: Search, name: string): boolean {
  const values = new Float64Array(search.size).fill(Number.NaN);
  let found = false;
  search.eachNote(name, (_, node, value) => {
    found ||= !Number.isNaN(values[node]) && values[node] !== value;
    values[node] = value;
  });
  return found;
}

export function nodeSeries(search: Search, name: string, node: number): Series {
  return (point) => search.eachNote(name, (event, of, value) => of === node && point(event, value));
}

/** The number of each node that is expanded; or, if none of those has it, of any node. */
export function expandedSeries(search: Search, name: string): Series {
  const values = new Float64Array(search.size).fill(Number.NaN);
  search.eachNote(name, (_, node, value) => {
    values[node] = value;
  });
  const nodes = search.taken.filter(
    (node) => search.firstChild[node]! > 0 && !Number.isNaN(values[node]),
  );
  return (point) => {
    for (const node of nodes) point(search.takenAt[node]!, values[node]!);
    if (nodes.length === 0) search.eachNote(name, (event, _, value) => point(event, value));
  };
}
