// A trace as Python sends it (cardwidgets/widgets/explorer.py), laid out once for all time.

export interface TreeData {
  title: string;
  caption: string;
  dropped: number;
  kindNames: string[];
  edgeTable: string[];
  reasonTable: string[];
  parents: DataView;
  edges: DataView;
  kinds: DataView;
  reasons: DataView;
  markedAt: DataView;
}

/** The codes of cardwidgets.traces.trace.KINDS. */
export const Kind = { open: 0, expanded: 1, duplicate: 2, pruned: 3, deadEnd: 4, win: 5 } as const;

/** Reads an index that is known to be in range. */
export function at(array: ArrayLike<number>, index: number): number {
  return array[index] as number;
}

/** A copy, because a message's buffer need not be aligned. */
function bytesOf(view: DataView): ArrayBuffer {
  return view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength) as ArrayBuffer;
}

export class Tree {
  readonly size: number;
  readonly parents: Int32Array;
  readonly depths: Uint32Array;
  /** Each leaf has a column of its own, and a parent stands midway over its children. */
  readonly columns: Float64Array;
  readonly width: number;
  /** The nodes of each depth, from left to right. */
  readonly rows: Uint32Array[];
  /** The first winning node, or -1. */
  readonly win: number;
  #data: TreeData;
  #kinds: Uint8Array;
  #edges: Uint32Array;
  #reasons: Uint32Array;
  #markedAt: Uint32Array;
  #firstChild: Uint32Array;

  constructor(data: TreeData) {
    this.#data = data;
    this.parents = new Int32Array(bytesOf(data.parents));
    this.#kinds = new Uint8Array(bytesOf(data.kinds));
    this.#edges = new Uint32Array(bytesOf(data.edges));
    this.#reasons = new Uint32Array(bytesOf(data.reasons));
    this.#markedAt = new Uint32Array(bytesOf(data.markedAt));
    this.size = this.parents.length;
    this.depths = new Uint32Array(this.size);
    this.columns = new Float64Array(this.size);
    this.#firstChild = new Uint32Array(this.size);
    this.win = this.#kinds.indexOf(Kind.win);
    this.width = this.#placeColumns();
    this.rows = this.#sortRows();
  }

  /** What was known of a node at a step. */
  kindAt(node: number, step: number): number {
    if (at(this.#markedAt, node) <= step) return at(this.#kinds, node);
    return this.childAt(node, step) > 0 ? Kind.expanded : Kind.open;
  }

  /** A node's first child, or 0 if it has none by this step. */
  childAt(node: number, step: number): number {
    const child = at(this.#firstChild, node);
    return child <= step ? child : 0;
  }

  movesOf(node: number): string {
    return this.#data.edgeTable[at(this.#edges, node)] ?? "";
  }

  reasonAt(node: number, step: number): string {
    if (at(this.#markedAt, node) > step) return "";
    return this.#data.reasonTable[at(this.#reasons, node)] ?? "";
  }

  /** How many nodes are of each kind at a step. */
  countsAt(step: number): Uint32Array {
    const counts = new Uint32Array(this.#data.kindNames.length);
    for (let node = 0; node <= step; node++) {
      const kind = this.kindAt(node, step);
      counts[kind] = at(counts, kind) + 1;
    }
    return counts;
  }

  /** From a node up to the root. */
  pathTo(node: number): number[] {
    const path = [];
    for (let up = node; up >= 0; up = at(this.parents, up)) path.push(up);
    return path;
  }

  /** The next node after `from` that is such an event, going round at the end; or -1. */
  next(event: "backtrack" | "prune" | "win", from: number): number {
    const wanted = event === "win" ? Kind.win : Kind.pruned;
    for (let ahead = 1; ahead <= this.size; ahead++) {
      const node = (from + ahead) % this.size;
      const found =
        event === "backtrack" ? at(this.parents, node) < node - 1 : this.#kinds[node] === wanted;
      if (found) return node;
    }
    return -1;
  }

  /** The step by which a node's fate is known. */
  decidedAt(node: number): number {
    return Math.min(this.size - 1, Math.max(node, at(this.#markedAt, node)));
  }

  /** The nearest node to one side in the same row that exists by this step, or the node itself. */
  beside(node: number, side: 1 | -1, step: number): number {
    const row = this.rows[at(this.depths, node)] ?? new Uint32Array();
    for (let index = row.indexOf(node) + side; index >= 0 && index < row.length; index += side) {
      if (at(row, index) <= step) return at(row, index);
    }
    return node;
  }

  /** The index in a row of its first node at or right of a column. */
  firstFrom(row: Uint32Array, column: number): number {
    let [low, high] = [0, row.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (at(this.columns, at(row, middle)) < column) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** A parent always comes before its children, so plain passes do the work of recursion. */
  #placeColumns(): number {
    const { size, parents, depths, columns } = this;
    const leaves = new Uint32Array(size);
    const lastChild = new Uint32Array(size);
    for (let node = size - 1; node >= 0; node--) {
      leaves[node] ||= 1;
      const parent = at(parents, node);
      if (parent < 0) continue;
      leaves[parent] = at(leaves, parent) + at(leaves, node);
      lastChild[parent] ||= node;
      this.#firstChild[parent] = node;
    }
    const nextFree = new Uint32Array(size);
    for (let node = 1; node < size; node++) {
      const parent = at(parents, node);
      depths[node] = at(depths, parent) + 1;
      columns[node] = nextFree[node] = at(nextFree, parent);
      nextFree[parent] = at(nextFree, parent) + at(leaves, node);
    }
    for (let node = size - 1; node >= 0; node--) {
      const first = at(this.#firstChild, node);
      if (first) columns[node] = (at(columns, first) + at(columns, at(lastChild, node))) / 2;
    }
    return at(leaves, 0);
  }

  #sortRows(): Uint32Array[] {
    const rows: number[][] = [];
    for (let node = 0; node < this.size; node++) {
      const depth = at(this.depths, node);
      if (depth === rows.length) rows.push([]);
      rows[depth]?.push(node);
    }
    const leftFirst = (a: number, b: number): number => at(this.columns, a) - at(this.columns, b);
    return rows.map((row) => Uint32Array.from(row.sort(leftFirst)));
  }
}
