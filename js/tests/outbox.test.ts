import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox, OVERDUE_MS, SILENT_MS } from "../host/outbox";

function setUp(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [state, saved, sent] = [{}, [], []];
  let onAck = () => {};
  const model = {
    get: (name) => state[name],
    set: (name, value) => Object.assign(state, { [name]: value }),
    save_changes: () => saved.push(state.inputs.items),
    send: (payload) => sent.push(payload.items),
    on: (_, listener) => {
      onAck = listener;
    },
  };
  const closing = new AbortController();
  const ack = (number, client = state.inputs.client) => {
    state.ack = { [client]: number };
    onAck();
  };
  const tick = (ms) => context.mock.timers.tick(ms);
  return { outbox: new Outbox(model, closing.signal), saved, sent, ack, tick, closing };
}

const numbers = (items) => items.map(([number]) => number);

test("every input is sent again until it is acknowledged", (context) => {
  const { outbox, saved, ack } = setUp(context);
  outbox.post({ do: "tap" });
  outbox.post({ do: "tap" });
  ack(2, "another page");
  ack(1);
  outbox.post({ do: "tap" });
  assert.deepEqual(saved.map(numbers), [[1], [1, 2], [2, 3]]);
  ack(3);
  assert.equal(outbox.link, "idle");
});

test("an overdue input also goes as a message, and the wait is shown", (context) => {
  const { outbox, sent, tick } = setUp(context);
  outbox.post({ do: "tap" });
  tick(OVERDUE_MS - 1);
  assert.deepEqual([outbox.link, sent], ["sending", []]);
  tick(1);
  assert.deepEqual([outbox.link, sent.map(numbers)], ["waiting", [[1]]]);
  tick(SILENT_MS);
  assert.equal(outbox.link, "silent");
});

test("of many latest values, the first and the last are sent", (context) => {
  const { outbox, saved, ack } = setUp(context);
  for (let step = 1; step <= 50; step++) outbox.postLatest({ do: "set", step });
  ack(1);
  assert.deepEqual(
    saved.flat().map(([, input]) => input.step),
    [1, 50],
  );
});

test("closing stops the timers", (context) => {
  const { outbox, sent, tick, closing } = setUp(context);
  outbox.post({ do: "tap" });
  closing.abort();
  tick(SILENT_MS);
  assert.deepEqual(sent, []);
});
