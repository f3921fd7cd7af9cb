import { at, Kind, type Search, What } from "./search";

/** What is known of every node just after one event. */
export class Moment {
  readonly search: Search;
  event = -1;
  /** The newest node. */
  step = -1;
  readonly kinds: Uint8Array;
  readonly counts: Int32Array;
  /** The latest node to have been marked as a win, or -1. */
  win = -1;
  #marks: Int32Array;
  #notes: Int32Array;
  #links: Int32Array;

  constructor(search: Search) {
    this.search = search;
    this.kinds = new Uint8Array(search.size);
    this.counts = new Int32Array(search.data.kindNames.length);
    this.#marks = new Int32Array(search.size);
    this.#notes = new Int32Array(search.size);
    this.#links = new Int32Array(search.size);
  }

  /** Going back starts again from nothing: a million events take a few milliseconds. */
  seek(wanted: number): this {
    if (wanted < this.event) {
      this.event = this.step = this.win = -1;
      this.counts.fill(0);
    }
    const { search, kinds, counts } = this;
    for (let event = this.event + 1; event <= wanted; event++) {
      const what = search.what(event);
      const node = search.nodeOf(event);
      if (what === What.generated) {
        this.step = node;
        kinds[node] = Kind.open;
        counts[Kind.open] = at(counts, Kind.open) + 1;
        this.#marks[node] = this.#notes[node] = this.#links[node] = -1;
        const parent = at(search.parents, node);
        if (parent >= 0 && kinds[parent] === Kind.open) this.#become(parent, Kind.expanded);
      } else if (what === What.noted) {
        this.#notes[node] = event;
      } else if (what <= What.reopened) {
        this.#become(node, what === What.reopened ? Kind.open : what);
        this.#marks[node] = event;
        if (search.sameAs(event) >= 0) this.#links[node] = event;
        if (what === Kind.win) this.win = node;
      }
    }
    this.event = wanted;
    return this;
  }

  reason(node: number): string {
    const mark = at(this.#marks, node);
    return mark < 0 ? "" : this.search.textOf(mark);
  }

  /** The node that this one repeats or reopens, or -1. */
  original(node: number): number {
    const link = at(this.#links, node);
    return link < 0 ? -1 : this.search.sameAs(link);
  }

  isReopened(node: number): boolean {
    const link = at(this.#links, node);
    return link >= 0 && this.search.what(link) === What.reopened;
  }

  /** A node's number of this name, or NaN if it has none yet. */
  value(node: number, name: string): number {
    const { search } = this;
    for (let note = at(this.#notes, node); note >= 0; note = at(search.noteBefore, note)) {
      const value = search.noted(note, name);
      if (!Number.isNaN(value)) return value;
    }
    return Number.NaN;
  }

  #become(node: number, kind: number): void {
    const was = at(this.kinds, node);
    this.counts[was] = at(this.counts, was) - 1;
    this.counts[kind] = at(this.counts, kind) + 1;
    this.kinds[node] = kind;
  }
}
