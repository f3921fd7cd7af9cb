// Draws the part of a tree that is in sight. Nodes that would share a pixel are drawn once.

import { withSymbols } from "../board/names";
import { clamp } from "../controls/dom";
import type { Camera } from "./camera";
import { type Palette, SHAPES } from "./marks";
import { at, Kind, type Tree } from "./tree";

export interface Picture {
  tree: Tree;
  camera: Camera;
  palette: Palette;
  step: number;
  node: number;
}

type Pen = CanvasRenderingContext2D;

const GRAIN = 2;
const SMALLEST_SHAPE = 2;
const LOWEST_LABELLED_ROW = 11;

export function paintTree(pen: Pen, picture: Picture): void {
  const { tree, camera, palette, step, node } = picture;
  const radius = clamp(Math.min(camera.across, camera.down) * 0.36, 1, 5.5);
  const rows = visibleRows(picture);
  paintEdges(pen, picture, rows, radius);
  const hasWon = tree.win >= 0 && tree.decidedAt(tree.win) <= step;
  if (hasWon) paintPath(pen, picture, tree.win, palette.winning, 6);
  paintPath(pen, picture, node, palette.path, 2);
  const shapes = SHAPES.map((shape) => new Path2D(shape));
  let inked = -1;
  const paintNode = (each: number, size: number): void => {
    const [x, y] = pixelOf(picture, each);
    const kind = tree.kindAt(each, step);
    if (kind !== inked) pen.fillStyle = palette.kinds[kind] ?? "";
    inked = kind;
    if (size < SMALLEST_SHAPE) {
      const side = Math.round(2 * size);
      pen.fillRect(Math.round(x - size), Math.round(y - size), side, side);
      return;
    }
    pen.save();
    pen.transform(size, 0, 0, size, x, y);
    pen.fill(shapes[kind] ?? new Path2D());
    pen.restore();
  };
  for (const row of rows) for (const each of row) paintNode(each, radius);
  if (camera.down >= LOWEST_LABELLED_ROW && camera.across > 8)
    paintLabels(pen, picture, rows, radius);
  inked = -1;
  if (hasWon) paintNode(tree.win, Math.max(radius, 4.5));
  paintNode(node, Math.max(radius, 4));
  pen.beginPath();
  pen.arc(...pixelOf(picture, node), Math.max(radius, 4) + 4.5, 0, 2 * Math.PI);
  pen.strokeStyle = palette.path;
  pen.lineWidth = 2;
  pen.stroke();
  paintDepthScale(pen, picture);
}

/** The node nearest to a pixel, if one is close; or -1. */
export function nodeNear(picture: Picture, x: number, y: number): number {
  let [best, bestDistance] = [-1, 18];
  for (const row of visibleRows(picture)) {
    for (const node of row) {
      const [nodeX, nodeY] = pixelOf(picture, node);
      const distance = Math.hypot(nodeX - x, nodeY - y);
      if (distance < bestDistance) [best, bestDistance] = [node, distance];
    }
  }
  return best;
}

export function pixelOf({ tree, camera }: Picture, node: number): [number, number] {
  return [camera.x(at(tree.columns, node)), camera.y(at(tree.depths, node))];
}

function visibleRows({ tree, camera, step }: Picture): number[][] {
  const rows = [];
  const stride = Math.max(1, Math.floor(1 / camera.down));
  const deepest = Math.min(tree.rows.length - 1, camera.depthAt(camera.height) + 1);
  const highest = Math.max(0, Math.floor(camera.depthAt(0)));
  for (let depth = highest; depth <= deepest; depth += stride) {
    const row = tree.rows[depth] ?? new Uint32Array();
    // One more on each side, for the edges that cross the border.
    const first = Math.max(0, tree.firstFrom(row, camera.columnAt(0)) - 1);
    const last = Math.min(row.length - 1, tree.firstFrom(row, camera.columnAt(camera.width)));
    const shown: number[] = [];
    let lastCell = Number.NaN;
    for (let index = first; index <= last; index++) {
      const node = at(row, index);
      if (node > step) continue;
      const cell = Math.floor(camera.x(at(tree.columns, node)) / GRAIN);
      if (cell !== lastCell) shown.push(node);
      else if (tree.kindAt(node, step) === Kind.win) shown[shown.length - 1] = node;
      lastCell = cell;
    }
    rows.push(shown);
  }
  return rows;
}

function paintEdges(pen: Pen, picture: Picture, rows: number[][], radius: number): void {
  pen.strokeStyle = pen.fillStyle = picture.palette.edge;
  pen.lineWidth = radius > 3 ? 1.25 : 1;
  for (const row of rows) {
    pen.beginPath();
    for (const node of row) {
      if (node === 0) continue;
      const [x, y] = pixelOf(picture, node);
      const [parentX, parentY] = pixelOf(picture, at(picture.tree.parents, node));
      // Most edges of a large tree are upright, and a rectangle costs far less than a stroke.
      if (radius < SMALLEST_SHAPE && Math.abs(x - parentX) < 1) {
        pen.fillRect(Math.floor(x), Math.floor(parentY), 1, Math.ceil(y - parentY));
      } else {
        pen.moveTo(parentX, parentY);
        pen.lineTo(x, y);
      }
    }
    pen.stroke();
  }
}

function paintPath(pen: Pen, picture: Picture, end: number, colour: string, width: number): void {
  pen.beginPath();
  for (const node of picture.tree.pathTo(end)) pen.lineTo(...pixelOf(picture, node));
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineJoin = pen.lineCap = "round";
  pen.stroke();
}

/** Each node's moves to its right: in full, or else shortened, if they fit before its neighbour. */
function paintLabels(pen: Pen, picture: Picture, rows: number[][], radius: number): void {
  const { tree, camera, palette } = picture;
  pen.textBaseline = "middle";
  pen.fillStyle = palette.ink;
  pen.strokeStyle = palette.paper;
  pen.lineWidth = 3;
  for (const row of rows) {
    for (const [index, node] of row.entries()) {
      const [x, y] = pixelOf(picture, node);
      const left = x + radius + (node === picture.node ? 8 : 4);
      // The zoom buttons take the top right corner.
      const edge = camera.width - (y < 125 ? 38 : 0);
      const neighbour = row[index + 1];
      const right = neighbour ? pixelOf(picture, neighbour)[0] - radius - 1 : edge;
      const texts = node === 0 ? ["start"] : labelsFor(tree.movesOf(node));
      const text = texts.find((text) => pen.measureText(text).width <= right - left);
      if (!text) continue;
      pen.strokeText(text, left, y);
      pen.fillText(text, left, y);
    }
  }
}

/** Runs of one move are counted: "draw; draw" is "draw ×2". */
export function condensed(moves: string): string[] {
  const runs: [string, number][] = [];
  for (const move of moves.split("; ")) {
    const run = runs.at(-1);
    if (run?.[0] === move) run[1]++;
    else runs.push([move, 1]);
  }
  return runs.map(([move, count]) => withSymbols(move) + (count > 1 ? ` ×${count}` : ""));
}

function labelsFor(moves: string): string[] {
  const parts = condensed(moves);
  const bare = parts.map((part) => part.replace(/^\S+ (?!×)/, ""));
  const count = moves.split("; ").length;
  const shortest = count > 1 ? `${count} moves` : bare.join("").replace(" ", "");
  return parts.length > 3 ? [shortest] : [parts.join(", "), bare.join(", "), shortest];
}

function paintDepthScale(pen: Pen, { tree, camera, palette }: Picture): void {
  pen.fillStyle = palette.paper;
  pen.globalAlpha = 0.85;
  pen.fillRect(0, 0, 24, camera.height);
  pen.globalAlpha = 1;
  pen.fillStyle = palette.muted;
  pen.textBaseline = "middle";
  let every = 1;
  for (let turn = 0; every * camera.down < 28; turn++) every *= turn % 3 === 1 ? 2.5 : 2;
  const first = Math.max(0, Math.ceil(camera.depthAt(0) / every) * every);
  const last = Math.min(tree.rows.length - 1, camera.depthAt(camera.height));
  for (let depth = first; depth <= last; depth += every)
    pen.fillText(`${depth}`, 5, camera.y(depth));
}
