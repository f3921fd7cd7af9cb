// Moves in few words.

import { withSymbols } from "../board/names";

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

/** Ways to write a node's moves, the longest first. */
export function labelsFor(moves: string): string[] {
  const parts = condensed(moves);
  const bare = parts.map((part) => part.replace(/^\S+ (?!×)/, ""));
  const count = moves.split("; ").length;
  const shortest = count > 1 ? `${count} moves` : bare.join("").replace(" ", "");
  return parts.length > 3 ? [shortest] : [parts.join(", "), bare.join(", "), shortest];
}
