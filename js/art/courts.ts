// The top half of each court figure. Its robe takes the suit's colour.

import { dot, fill, stroke } from "./glyphs";

const GOLD = "#e9b23c";
const BLUE = "#3763b0";
const SKIN = "#fadfc3";
const INK = "#33303c";
const WHITE = "#fffdf8";

const ROBE = fill("M21 70.3C22 59 33 54 42 51.5H58C67 54 78 59 79 70.3Z", "currentColor");
const HEAD = fill("M40 27H60V39C60 46 55 50.5 50 50.5S40 46 40 39Z", SKIN);
const EYES = dot(45.5, 35.5, 1.35, INK) + dot(54.5, 35.5, 1.35, INK);
const NOSE = stroke("M50 36.5 48.8 40.3H50.6", 0.9, "#c58f6b");

const king = [
  fill("M73.5 57V33L76 28 78.5 33V57Z", "#aab4c4"),
  fill("M37 27H63C66 34 67 43 63 49H37C33 43 34 34 37 27Z", "#b9bcc6"),
  ROBE,
  fill("M41 53H59L56 70.3H44Z", BLUE),
  fill("M34 54.3 42 51 46 70.3H38ZM66 54.3 58 51 54 70.3H62Z", WHITE),
  stroke("M39.5 57v1.5M41.5 64v1.5M60.5 57v1.5M58.5 64v1.5", 1.6, INK),
  stroke("M70.5 57H81.5M76 57V64", 2.8, GOLD),
  HEAD,
  fill("M39.5 38Q43 44 50 42.5Q57 44 60.5 38C62 50 56 56 50 60C44 56 38 50 39.5 38Z", "#d9dbe2"),
  stroke("M43.5 45.5Q47 45.5 50 43Q53 45.5 56.5 45.5", 1.9, "#8d919e"),
  stroke("M43 32.3h4.5M52.5 32.3h4.5", 1.2, "#8d919e"),
  EYES,
  NOSE,
  fill("M37.5 29 34 13 43 20 50 9 57 20 66 13 62.5 29Z", GOLD),
  dot(34, 12.5, 2.2, GOLD) + dot(50, 8.5, 2.4, GOLD) + dot(66, 12.5, 2.2, GOLD),
  dot(50, 23.5, 2.5, "currentColor") + dot(42, 25, 1.5, BLUE) + dot(58, 25, 1.5, BLUE),
];

const queen = [
  fill(
    "M50 20C35 20 35 33 34.5 41C34 48 28 50 30 58H70C72 50 66 48 65.5 41C65 33 65 20 50 20Z",
    "#a8562b",
  ),
  ROBE,
  fill("M38 53H62L54 70.3H46Z", GOLD),
  fill("M46 47H54V51L59 52.5Q50 66 41 52.5L46 51Z", SKIN),
  stroke("M44.5 52.5Q50 59 55.5 52.5", 1.2, BLUE) + dot(50, 57, 1.8, BLUE),
  HEAD,
  fill("M39 37C38 28 42 24 50 24S62 28 61 37C58 33 53 32 50 28C47 32 42 33 39 37Z", "#a8562b"),
  stroke("M43.3 36.5q2 1.7 4 0M52.7 36.5q2 1.7 4 0", 1.3, INK),
  dot(43.5, 41, 2, "#f5b5a6") + dot(56.5, 41, 2, "#f5b5a6"),
  fill("M47 44.3Q50 43 53 44.3Q50 48 47 44.3Z", "#c8323c"),
  fill(
    "M39.5 26 37.5 16Q43 21 44.5 14Q48 19 50 11Q52 19 55.5 14Q57 21 62.5 16L60.5 26Q50 22.5 39.5 26Z",
    GOLD,
  ),
  dot(37.5, 15, 1.7, BLUE) + dot(50, 10, 2, BLUE) + dot(62.5, 15, 1.7, BLUE),
  stroke("M73 63Q77 55 77 45M76.5 54l5-3.5", 1.7, "#3f8f56"),
  [0, 1, 2, 3, 4]
    .map((petal) => {
      const turn = (petal * 2 * Math.PI) / 5;
      const at = (offset: number): number => Math.round(offset * 38) / 10;
      return dot(77 + at(Math.sin(turn)), 41 - at(Math.cos(turn)), 2.9, "#e8788a");
    })
    .join(""),
  dot(77, 41, 2.1, GOLD),
];

const jack = [
  stroke("M75 64V33", 2, "#8a5a33"),
  fill("M75 27 77 34Q81 35 84 32Q87 39 84 46Q81 42 76 43V34H73Z", "#aab4c4"),
  fill("M38 27H62C63 35 63 40 66 44Q63 49 57 47H43Q37 49 34 44C37 40 37 35 38 27Z", GOLD),
  ROBE,
  fill("M42 52H58V70.3H42Z", BLUE),
  stroke("M35.5 56V69M64.5 56V69", 2, GOLD),
  dot(50, 61, 1.4, GOLD) + dot(50, 66, 1.4, GOLD),
  fill("M44 47H56L62 53 54 58.5 50 53 46 58.5 38 53Z", "#e6e9f0"),
  HEAD,
  EYES,
  NOSE,
  stroke("M46.8 44.2Q50 46.4 53.2 44.2", 1.2, "#b5543f"),
  fill("M50 20C49 11 57 5 69 7C66 15 60 20 50 20Z", "currentColor"),
  fill("M37 29C30 24 36 16 48 16C60 16 70 21 63 29Z", BLUE),
  stroke("M38.5 29H61.5", 3, "currentColor"),
  dot(55, 22, 2, GOLD),
];

export const COURTS: Record<string, string> = {
  J: jack.join(""),
  Q: queen.join(""),
  K: king.join(""),
};
