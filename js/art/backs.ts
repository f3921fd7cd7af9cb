// The four card backs. They differ in pattern as well as in colour.

import { dot, fill, stroke, use } from "./glyphs";

function tiled(columns: number, rows: number, tile: (x: number, y: number) => string): string {
  let path = "";
  for (let y = 0; y < rows; y++) for (let x = 0; x < columns; x++) path += tile(x, y);
  return path;
}

function back(colour: string, pattern: string): string {
  return `${use("blank")}<rect x="5" y="5" width="90" height="130" rx="4" fill="${colour}"/>${pattern}`;
}

function star(x: number, y: number, size: number): string {
  return `M${x} ${y - size}Q${x} ${y} ${x + size} ${y}Q${x} ${y} ${x} ${y + size}Q${x} ${y} ${x - size} ${y}Q${x} ${y} ${x} ${y - size}`;
}

const frame = (colour: string): string => stroke("M10 10H90V130H10Z", 1.2, colour);

export const BACKS: Record<string, string> = {
  lattice: back(
    "#b02a37",
    stroke(
      tiled(5, 6, (x, y) => `M${18 + x * 16} ${10 + y * 20}l8 10-8 10-8-10z`),
      1.1,
      "#eeb0ac",
    ) +
      frame("#fbe3dc") +
      fill("M50 40 74 70 50 100 26 70Z", "#fbe3dc") +
      fill(star(50, 70, 21), "#b02a37"),
  ),
  waves: back(
    "#1c6cb0",
    stroke(
      tiled(5, 10, (x, y) => `M${10 + x * 16} ${14 + y * 12}q8 ${y % 2 ? 11 : 9} 16 0`),
      1.8,
      "#a9dcf5",
    ) + frame("#e2f3fc"),
  ),
  stars: back(
    "#2b2560",
    fill(
      tiled(4, 6, (x, y) => star(20 + x * 20, 20 + y * 20, (x + y) % 2 ? 3.5 : 7)),
      "#f0cf7a",
    ) +
      frame("#f0cf7a") +
      dot(50, 70, 24, "#2b2560") +
      dot(50, 70, 16, "#f0cf7a") +
      dot(57, 65, 13, "#2b2560"),
  ),
  harlequin: back(
    "#f0b73f",
    [0, 1]
      .map((odd) =>
        fill(
          tiled(4, 4, (x, y) =>
            (x + y) % 2 === odd ? `M${20 + x * 20} ${10 + y * 30}l10 15-10 15-10-15z` : "",
          ),
          odd ? "#33303c" : "#c8452d",
        ),
      )
      .join("") + frame("#33303c"),
  ),
};
