import { iconButton, select, setAvailable } from "../controls/buttons";
import { h, setAttribute } from "../controls/dom";
import { TreeCanvas } from "./canvas";
import { Jumps } from "./jumps";
import { Moment } from "./moment";
import type { Style } from "./painter";
import type { Search } from "./search";
import { placeColumns, Tree } from "./tree";

interface Actions {
  choose: (node: number) => void;
  goTo: (event: number, node: number) => void;
}

/** One search's tree, an iteration at a time. */
export class Pane {
  readonly element: HTMLElement;
  readonly search: Search;
  readonly moment: Moment;
  readonly jumps: Jumps;
  iteration = 0;
  #canvas: TreeCanvas;
  #columns: Float64Array;
  #tree: Tree | undefined;
  #showIteration = (): void => {};

  /** `heading` names it among others. */
  constructor(search: Search, heading: HTMLElement | undefined, actions: Actions) {
    this.search = search;
    this.moment = new Moment(search);
    this.jumps = new Jumps(search);
    this.#columns = placeColumns(search);
    this.#canvas = new TreeCanvas(actions.choose);
    const hasIterations = search.labels.size > 0 || search.roots.length > 1;
    const stepper = hasIterations ? this.#stepper(actions) : undefined;
    const top = (heading ?? stepper) && h("div", "cw-row cw-pane-top", {}, heading, stepper);
    this.element = h("div", "cw-pane", {}, top, this.#canvas.element);
  }

  /** Shows the tree of the chosen node or, if that is -1, the newest tree. */
  show(node: number, style: Style): void {
    const { search, moment } = this;
    this.iteration = search.iterations[node < 0 ? moment.step : node]!;
    const root = search.roots[this.iteration]!;
    if (this.#tree?.root !== root) this.#tree = new Tree(search, this.#columns, root);
    this.#canvas.show(this.#tree, moment, node, style);
    this.#showIteration();
    setAttribute(this.element, "data-iteration", this.iteration);
  }

  #stepper({ goTo }: Actions): HTMLElement {
    const { roots, labels, size } = this.search;
    const toEndOf = (iteration: number): void => {
      const root = roots[iteration];
      if (root !== undefined) goTo(this.search.endOf((roots[iteration + 1] ?? size) - 1), root);
    };
    const choices = roots.map((root, index): [string, string] => [
      `${index}`,
      [`${index + 1} of ${roots.length}`, labels.get(root)].filter(Boolean).join(": "),
    ]);
    const menu = select(choices, "0", (index) => toEndOf(Number(index)));
    menu.setAttribute("aria-label", "Iteration");
    const back = iconButton("back", "Previous iteration", () => toEndOf(this.iteration - 1));
    const forward = iconButton("forward", "Next iteration", () => toEndOf(this.iteration + 1));
    this.#showIteration = () => {
      menu.value = `${this.iteration}`;
      setAvailable(back, this.iteration > 0);
      setAvailable(forward, this.iteration + 1 < roots.length);
    };
    const word = h("span", "cw-muted", {}, "Iteration");
    return h("div", "cw-row cw-iterations", {}, word, back, menu, forward);
  }
}
