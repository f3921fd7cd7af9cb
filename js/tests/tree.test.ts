import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera } from "../explorer/camera";
import { Kind, Tree } from "../explorer/tree";

function treeOf(parents, kinds, markedAt = parents.map((_, node) => node)) {
  const view = (array) => new DataView(array.buffer);
  const zeros = view(new Uint32Array(parents.length));
  return new Tree({
    kindNames: Object.keys(Kind),
    parents: view(Int32Array.from(parents)),
    kinds: view(Uint8Array.from(kinds)),
    markedAt: view(Uint32Array.from(markedAt)),
    edges: zeros,
    reasons: zeros,
  });
}

// Breadth first: 0 has children 1 and 2; then 2 has 3; then 1 has 4 and 5.
const { expanded, pruned, deadEnd, win, open } = Kind;
const tree = treeOf(
  [-1, 0, 0, 2, 1, 1],
  [expanded, expanded, expanded, pruned, deadEnd, win],
  [1, 4, 3, 5, 4, 5],
);

test("leaves get a column each, and parents stand over their children", () => {
  assert.deepEqual([...tree.columns], [1.25, 0.5, 2, 2, 0, 1]);
  assert.deepEqual(
    tree.rows.map((row) => [...row]),
    [[0], [1, 2], [4, 5, 3]],
  );
});

test("a node is open until the step that marked it", () => {
  assert.deepEqual([tree.kindAt(3, 4), tree.kindAt(3, 5)], [open, pruned]);
  assert.deepEqual([...tree.countsAt(3)], [2, 2, 0, 0, 0, 0]);
});

test("jumps find the next event, going round at the end", () => {
  assert.deepEqual([tree.next("backtrack", 0), tree.next("backtrack", 2)], [2, 4]);
  assert.deepEqual([tree.next("prune", 5), tree.next("win", 0)], [3, 5]);
  assert.equal(treeOf([-1, 0], [expanded, deadEnd]).next("win", 0), -1);
});

test("a very deep tree needs no recursion", () => {
  const parents = Array.from({ length: 200_000 }, (_, node) => node - 1);
  assert.equal(treeOf(parents, []).pathTo(199_999).length, 200_000);
});

test("zooming to a node opens out the rows of a narrow, deep tree", () => {
  const camera = new Camera(1, 90);
  camera.resize(600, 400);
  camera.locate(0, 45);
  assert.ok(camera.down > 20);
});

test("zooming keeps the point under the pointer, and zooming out shows it all again", () => {
  const camera = new Camera(5000, 50);
  camera.resize(600, 400);
  const column = camera.columnAt(200);
  camera.zoom(40, 200, 100);
  assert.ok(Math.abs(camera.x(column) - 200) < 0.01);
  camera.zoom(1e-9, 0, 0);
  assert.ok(camera.x(0) > 0 && camera.x(4999) < 600 && camera.y(49) < 400);
});
