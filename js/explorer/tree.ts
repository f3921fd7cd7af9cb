import { bisect, type Search } from "./search";

/** The column of every node. Each leaf has its own, and a parent stands midway over its children. */
export function placeColumns({ size, parents, firstChild }: Search): Float64Array {
  const columns = new Float64Array(size);
  const leaves = new Uint32Array(size);
  const lastChild = new Uint32Array(size);
  for (let node = size - 1; node >= 0; node--) {
    leaves[node] ||= 1;
    const parent = parents[node]!;
    if (parent < 0) continue;
    leaves[parent] = leaves[parent]! + leaves[node]!;
    lastChild[parent] ||= node;
  }
  const nextFree = new Uint32Array(size);
  for (let node = 1; node < size; node++) {
    const parent = parents[node]!;
    if (parent < 0) continue;
    columns[node] = nextFree[node] = nextFree[parent]!;
    nextFree[parent] = nextFree[parent]! + leaves[node]!;
  }
  for (let node = size - 1; node >= 0; node--) {
    const first = firstChild[node]!;
    if (first) columns[node] = (columns[first]! + columns[lastChild[node]!]!) / 2;
  }
  return columns;
}

/** One iteration's tree, laid out once for all time. */
export class Tree {
  readonly search: Search;
  readonly root: number;
  readonly columns: Float64Array;
  readonly width: number;
  /** The nodes of each depth, from left to right. */
  readonly rows: Uint32Array[] = [];

  constructor(search: Search, columns: Float64Array, root: number) {
    [this.search, this.columns, this.root] = [search, columns, root];
    let leaves = 0;
    for (let row = [root]; row.length > 0; ) {
      this.rows.push(Uint32Array.from(row));
      const below = [];
      for (const node of row) {
        let child = search.firstChild[node]!;
        if (!child) leaves++;
        for (; child; child = search.nextSibling[child]!) below.push(child);
      }
      row = below;
    }
    this.width = leaves;
  }

  /** The nearest node to one side in the same row that exists by this step, or the node itself. */
  beside(node: number, side: 1 | -1, step: number): number {
    const row = this.rows[this.search.depths[node]!] ?? new Uint32Array();
    for (let index = row.indexOf(node) + side; index >= 0 && index < row.length; index += side) {
      if (row[index]! <= step) return row[index]!;
    }
    return node;
  }

  /** A node's first child by this step, or the node itself. */
  below(node: number, step: number): number {
    const child = this.search.firstChild[node]!;
    return child > 0 && child <= step ? child : node;
  }

  /** The index in a row of its first node at or right of a column. */
  firstFrom(row: Uint32Array, column: number): number {
    return bisect(row.length, (index) => this.columns[row[index]!]! < column);
  }
}
