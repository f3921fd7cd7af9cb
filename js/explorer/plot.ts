import { clamp, h } from "../controls/dom";
import { freshPen, type Palette } from "./marks";
import { at, type Tree } from "./tree";

const PAD = 10;

/** Depth over time. Where many nodes share a pixel, a bar spans their depths. */
export class DepthPlot {
  readonly element = h("canvas", "cw-plot", { role: "img", "aria-label": "Depth over time" });
  #tree: Tree;
  #outline = new Path2D();
  #outlinedFor = "";

  constructor(tree: Tree, onSeek: (step: number) => void) {
    this.#tree = tree;
    const canvas = this.element;
    const seek = ({ offsetX }: PointerEvent): void => {
      const share = clamp((offsetX - PAD) / (canvas.clientWidth - 2 * PAD), 0, 1);
      onSeek(Math.round(share * (tree.size - 1)));
    };
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      seek(event);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) seek(event);
    });
  }

  show(step: number, palette: Palette): void {
    const pen = freshPen(this.element);
    if (!pen) return;
    const { clientWidth: width, clientHeight: height } = this.element;
    const { size, rows } = this.#tree;
    const x = (node: number): number => PAD + ((width - 2 * PAD) * node) / Math.max(1, size - 1);
    if (this.#outlinedFor !== `${width} ${height}`) this.#trace(x, height);
    this.#outlinedFor = `${width} ${height}`;
    pen.lineWidth = size < width ? 1.5 : 1;
    pen.lineJoin = "round";
    pen.strokeStyle = palette.edge;
    pen.stroke(this.#outline);
    pen.fillStyle = palette.muted;
    pen.fillText(`Depth over time, 0 to ${rows.length - 1}`, PAD, 13);
    pen.fillStyle = pen.strokeStyle = palette.path;
    pen.fillRect(x(step) - 1, 16, 2, height);
    pen.rect(0, 0, x(step), height);
    pen.clip();
    pen.stroke(this.#outline);
  }

  #trace(x: (node: number) => number, height: number): void {
    const { size, depths, rows } = this.#tree;
    // Deeper is lower, as in the tree.
    const y = (depth: number): number =>
      19 + ((height - 23) * depth) / Math.max(1, rows.length - 1);
    this.#outline = new Path2D();
    for (let node = 0; node < size; ) {
      const pixel = Math.floor(x(node));
      let [least, most] = [Infinity, 0];
      for (; node < size && Math.floor(x(node)) === pixel; node++) {
        least = Math.min(least, at(depths, node));
        most = Math.max(most, at(depths, node));
      }
      this.#outline.lineTo(pixel + 0.5, y(least));
      if (most > least) this.#outline.lineTo(pixel + 0.5, y(most));
    }
  }
}
