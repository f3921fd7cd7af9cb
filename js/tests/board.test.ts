import assert from "node:assert/strict";
import { test } from "node:test";
import { symbols } from "../art/sheet";
import { layOut, revealedCards } from "../board/layout";
import { spoken, withSymbols } from "../board/names";
import { ARROWS, neighbour } from "../board/navigation";
import { boardsOf } from "../replay/frames";

const board = (...places) => ({ size: [4, 2], facts: [], places });
const stock = { name: "stock", at: [0, 1], cards: "AC KD", down: 2, label: "Stock 2" };
const fan = { name: "fan", at: [1, 0], cards: "2C 3C 4C", down: 1, step: [0, 0.3], tapCards: true };
const cell = { name: "a1", at: [2, 0], cards: "", hint: "K" };

test("each number card has as many pips as its rank, beside those of its corners", () => {
  const sheet = symbols();
  for (const [index, rank] of [..."A23456789T"].entries()) {
    assert.equal(sheet[`${rank}H`].match(/#@H"/g).length - (rank === "A" ? 4 : 2), index + 1);
  }
});

test("every symbol that the art refers to exists", () => {
  const sheet = symbols();
  for (const [, name] of Object.values(sheet)
    .join("")
    .matchAll(/#@([^"]+)/g)) {
    assert.ok(name in sheet, name);
  }
});

test("targets are named and spoken, and never give away a hidden card", () => {
  const gap = { name: "gap", at: [3, 0], cards: "", bare: true };
  assert.deepEqual(
    layOut(board(stock, fan, cell, gap)).spots.map((spot) => [spot.target, spot.spoken]),
    [
      ["stock", "Stock 2, face down"],
      ["3C", "three of clubs, fan"],
      ["4C", "four of clubs, fan"],
      ["fan", "fan, face down"],
      ["a1", "a1, empty, marked king"],
    ],
  );
});

test("a turned card is revealed", () => {
  const revealed = revealedCards(layOut(board(stock)), layOut(board({ ...stock, down: 1 })));
  assert.deepEqual(
    revealed.map(({ card }) => card),
    ["KD"],
  );
});

test("the right arrow reaches every target, and up goes to the nearest above", () => {
  const { spots } = layOut(board(stock, fan, cell));
  const visited = [];
  let spot = spots.find(({ target }) => target === "fan");
  for (; spot; spot = neighbour(spots, spot, ARROWS.ArrowRight)) visited.push(spot.target);
  assert.deepEqual(visited, ["fan", "a1", "3C", "4C", "stock"]);
  assert.equal(neighbour(spots, spots[0], ARROWS.ArrowUp).target, "4C");
});

test("cards in a sentence are renamed, and other words are not", () => {
  assert.equal(withSymbols("TH on THE 2D b2"), "10♥\ufe0e on THE 2♦\ufe0e b2");
  assert.equal(spoken("remove AS QH"), "remove ace of spades queen of hearts");
});

test("frames change, add and remove a place's keys", () => {
  const frames = [{ places: [[0, { cards: "", down: null, hint: "spent" }]] }, { board: board() }];
  const boards = boardsOf({ board: board(stock, cell), frames });
  const spent = { name: "stock", at: [0, 1], cards: "", label: "Stock 2", hint: "spent" };
  assert.deepEqual(boards, [board(stock, cell), board(spent, cell), board()]);
});
