// The explorer's words: the legend with its counters, and the account of the chosen node.

import { withSymbols } from "../board/names";
import { h, setText, svg } from "../controls/dom";
import { SHAPES } from "./marks";
import { condensed } from "./painter";
import { at, Kind, type Tree } from "./tree";

function swatch(kind: number): SVGSVGElement {
  return svg("-2 -2 4 4", `<path d="${SHAPES[kind]}" style="fill:var(--cw-kind-${kind})"/>`);
}

export class Legend {
  readonly element = h("div", "cw-key");
  #tree: Tree;
  #counters: [kind: number, element: HTMLElement][] = [];

  constructor(tree: Tree, kindNames: string[]) {
    this.#tree = tree;
    // Most searches decide each node as they make it, and so never have an open one.
    let everOpen = tree.countsAt(tree.size - 1)[Kind.open] !== 0;
    for (let node = 0; node < tree.size && !everOpen; node++)
      everOpen = tree.decidedAt(node) > node;
    for (const [kind, name] of kindNames.entries()) {
      if (kind === Kind.open && !everOpen) continue;
      const counter = h("b", "", { "data-kind": name });
      this.#counters.push([kind, counter]);
      this.element.append(h("span", "", {}, swatch(kind), `${name} `, counter));
    }
    this.element.append(
      h("span", "", {}, h("i", "cw-path"), "current path"),
      h("span", "", {}, h("i", "cw-winning"), "winning line"),
    );
  }

  show(step: number): void {
    const counts = this.#tree.countsAt(step);
    for (const [kind, counter] of this.#counters) {
      setText(counter, at(counts, kind).toLocaleString("en"));
    }
  }
}

export function describeNode(tree: Tree, kindNames: string[], node: number, step: number): Node[] {
  const kind = tree.kindAt(node, step);
  const reason = withSymbols(tree.reasonAt(node, step));
  const heading = `Node ${node.toLocaleString("en")}, depth ${at(tree.depths, node)}`;
  return [
    h("b", "", {}, heading),
    h("div", "", {}, node === 0 ? "The start" : condensed(tree.movesOf(node)).join(", ")),
    h("div", "cw-fate", {}, swatch(kind), `${kindNames[kind]}${reason && `: ${reason}`}`),
  ];
}
