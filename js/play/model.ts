// What a table's view takes for a widget's model, with a worker where the kernel would be.

import type { Input } from "../host/outbox";
import type { Answer, Request } from "./messages";

type Listener = () => void;

export class WorkerModel {
  #values: Record<string, unknown> = {};
  #listeners = new Map<string, Set<Listener>>();
  #post: (request: Request) => void;
  #client = "";
  #posted = 0;

  constructor(post: (request: Request) => void) {
    this.#post = post;
  }

  get(name: string): unknown {
    return this.#values[name];
  }

  on(event: string, listener: Listener): void {
    this.#listeners.set(event, (this.#listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: Listener): void {
    this.#listeners.get(event)?.delete(listener);
  }

  /** The outbox repeats itself until it is answered. A worker loses nothing, so once will do. */
  set(_name: "inputs", { client, items }: { client: string; items: [number, Input][] }): void {
    this.#client = client;
    for (const [number, input] of items) if (number > this.#posted) this.#post({ number, input });
    this.#posted = items.at(-1)?.[0] ?? this.#posted;
  }

  save_changes(): void {}

  send(): void {}

  update({ taken, ...answer }: Answer): void {
    const values: Record<string, unknown> = answer;
    if (answer.scene) {
      const { card_back, four_colour } = answer.scene.preferences;
      if (card_back !== this.get("card_back")) values.card_back = card_back;
      if (four_colour !== this.get("four_colour")) values.four_colour = four_colour;
    }
    if (taken) values.ack = { [this.#client]: taken };
    Object.assign(this.#values, values);
    for (const name of Object.keys(values)) {
      for (const listener of this.#listeners.get(`change:${name}`) ?? []) listener();
    }
  }
}
