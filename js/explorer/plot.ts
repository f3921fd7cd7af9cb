import { select } from "../controls/buttons";
import { clamp, h, setText } from "../controls/dom";
import { freshPen, type Palette } from "./marks";
import { numeral } from "./scale";
import type { Search } from "./search";
import {
  changes,
  depthSeries,
  expandedSeries,
  frontierSeries,
  nodeSeries,
  type Series,
} from "./series";

const PAD = 10;

/** A quantity over time, a line for each search. Where points share a pixel, a bar spans them. */
export class Plot {
  readonly element: HTMLElement;
  #canvas = h("canvas", "", { role: "img", "aria-label": "The plot over time" });
  #words = h("span", "cw-muted");
  #searches: Search[];
  #last: number;
  /** "depth", "frontier", or a number's name after a colon. */
  #subject = "depth";
  #changes = false;
  #lines: Path2D[] = [];
  #tracedFor = "";

  constructor(
    searches: Search[],
    last: number,
    onSeek: (time: number) => void,
    redraw: () => void,
  ) {
    [this.#searches, this.#last] = [searches, last];
    const choices: [string, string][] = [["depth", "depth"]];
    if (searches.some((search) => search.hasFrontier)) choices.push(["frontier", "frontier size"]);
    const names = new Set(searches.flatMap((search) => search.names));
    for (const name of names) choices.push([`:${name}`, name]);
    const menu = select(choices, this.#subject, (subject) => {
      this.#subject = subject;
      this.#changes = subject[0] === ":" && searches.some((one) => changes(one, subject.slice(1)));
      redraw();
    });
    menu.setAttribute("aria-label", "Plot");
    const heading = h("div", "cw-row", {}, menu, this.#words);
    const canvas = this.#canvas;
    this.element = h("div", "cw-plot", {}, heading, canvas);
    const seek = ({ offsetX }: PointerEvent): void =>
      onSeek(Math.round(clamp((offsetX - PAD) / (canvas.clientWidth - 2 * PAD), 0, 1) * last));
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      seek(event);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) seek(event);
    });
  }

  show(time: number, chosen: number, node: number, palette: Palette): void {
    const pen = freshPen(this.#canvas);
    if (!pen) return;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const x = (time: number): number => PAD + ((width - 2 * PAD) * time) / Math.max(1, this.#last);
    const key = [width, height, this.#subject, this.#changes && [chosen, node]].join();
    if (key !== this.#tracedFor) this.#trace(x, width, height, chosen, node);
    this.#tracedFor = key;
    pen.lineWidth = this.#last < 4 * width ? 1.5 : 1;
    pen.lineJoin = pen.lineCap = "round";
    const stroke = (): void => {
      for (const [index, line] of this.#lines.entries()) {
        pen.strokeStyle = palette.series[index] ?? "";
        pen.stroke(line);
      }
    };
    pen.fillStyle = palette.muted;
    pen.fillRect(Math.round(x(time)) - 0.5, 0, 1, height);
    pen.globalAlpha = 0.25;
    stroke();
    pen.globalAlpha = 1;
    pen.rect(0, 0, x(time) + 1, height);
    pen.clip();
    stroke();
  }

  #series(search: Search, node: number): Series {
    if (this.#subject === "depth") return depthSeries(search);
    if (this.#subject === "frontier") return frontierSeries(search);
    const name = this.#subject.slice(1);
    return this.#changes ? nodeSeries(search, name, node) : expandedSeries(search, name);
  }

  #trace(x: (time: number) => number, width: number, height: number, chosen: number, node: number) {
    let [least, most] = [Infinity, -Infinity];
    const spans = this.#searches.map((search, index) => {
      const lows = new Float64Array(width).fill(Infinity);
      const highs = new Float64Array(width).fill(-Infinity);
      const byEvent = search.data.full && this.#searches.length === 1;
      let step = 0;
      const series = this.#series(search, index === chosen ? node : 0);
      series((event, value) => {
        while (step + 1 < search.size && search.born[step + 1]! <= event) step++;
        if (!Number.isFinite(value)) return;
        const pixel = Math.floor(x(byEvent ? event : step));
        lows[pixel] = Math.min(lows[pixel]!, value);
        highs[pixel] = Math.max(highs[pixel]!, value);
        least = Math.min(least, value);
        most = Math.max(most, value);
      });
      return [lows, highs] as const;
    });
    const y = (value: number): number => {
      const share = most > least ? (value - least) / (most - least) : 0.5;
      // Deeper is lower, as in the tree.
      return 3 + (height - 8) * (this.#subject === "depth" ? share : 1 - share);
    };
    this.#lines = spans.map(([lows, highs]) => {
      const line = new Path2D();
      for (const [pixel, low] of lows.entries()) {
        if (low === Infinity) continue;
        line.lineTo(pixel + 0.5, y(low));
        line.lineTo(pixel + 0.6, y(highs[pixel]!));
      }
      return line;
    });
    const owner = this.#changes ? `of node ${numeral(node)} ` : "of expanded nodes ";
    const range = least > most ? "none" : `${numeral(least)} to ${numeral(most)}`;
    setText(this.#words, `${this.#subject[0] === ":" ? owner : ""}over time: ${range}`);
  }
}
