// Ranks and suits as paths, so that cards look the same whatever fonts a machine has.

const SIX = "M15 3C7-1 2.5 7 2.5 17a7.5 7.3 0 1 0 15 0a7.5 7.3 0 1 0-15 0";
const NINE = "M5 23C13 27 17.5 19 17.5 9a7.5 7.3 0 1 0-15 0a7.5 7.3 0 1 0 15 0";

/** The centre line of each rank, in a box 20 wide and 26 high. */
export const RANK_STROKES: Record<string, string> = {
  A: "M2 24 10 2 18 24M5 17.5h10",
  2: "M3 8C3 0 17 0 17 8C17 13 8 17 3 24H17.5",
  3: "M3.5 2H16.5L9 11C20 10 20 24.5 9.5 24.3C6 24.3 3.5 23 2.5 20.5",
  4: "M14 24V2L2 18H18.5",
  5: "M16.5 2H5L4 12C9 8 17.5 10 17.5 17C17.5 25 6 26.5 2.5 21",
  6: SIX,
  7: "M2.5 2H17.5C12 9 9 16 8 24",
  8: "M10 12a6.2 5.1 0 1 1 .01 0a7.5 6.1 0 1 1-.02 0",
  9: NINE,
  T: "M1.5 2V24M8.6 7.3a4.9 5.4 0 0 1 9.8 0v11.4a4.9 5.4 0 0 1-9.8 0z",
  J: "M8 2H16V17C16 26.5 3 26.5 3 18",
  Q: "M2.5 9.3a7.5 7.5 0 0 1 15 0v7.4a7.5 7.5 0 0 1-15 0zM11 18 18.5 25.5",
  K: "M3.5 2V24M17 2 3.5 16M8.5 11 17.5 24",
};

/** Each suit, about 20 across and centred on the origin. */
export const SUIT_SHAPES: Record<string, string> = {
  C: "M-2.6-1.4A5 5 0 1 1 2.6-1.4A5 5 0 1 1 1 4.6Q1.3 8.3 4 10.5H-4Q-1.3 8.3-1 4.6A5 5 0 1 1-2.6-1.4Z",
  D: "M0-11Q3.7-5 8.8 0Q3.7 5 0 11Q-3.7 5-8.8 0Q-3.7-5 0-11Z",
  H: "M0 10.5C-3 5.5-10 1-10-4.3C-10-10.8-2-11.8 0-5C2-11.8 10-10.8 10-4.3C10 1 3 5.5 0 10.5Z",
  S: "M0-11C3-6.5 9.5-3 9.5 2.2C9.5 7.5 3 8.3 1 4.2Q1.3 8.3 4 10.5H-4Q-1.3 8.3-1 4.2C-3 8.3-9.5 7.5-9.5 2.2C-9.5-3-3-6.5 0-11Z",
};

export function stroke(path: string, width: number, colour = "currentColor"): string {
  return `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;
}

export function fill(path: string, colour: string): string {
  return `<path d="${path}" fill="${colour}"/>`;
}

export function dot(x: number, y: number, radius: number, colour: string): string {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}"/>`;
}

/** A reference to another symbol. "@" stands for the prefix that keeps each view's ids apart. */
export function use(symbol: string, transform = ""): string {
  return `<use href="#@${symbol}"${transform && ` transform="${transform}"`}/>`;
}
