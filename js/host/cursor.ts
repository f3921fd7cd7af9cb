import type { Context } from "./widget";

/**
 * Numbers that both sides may set, such as a replay's step. The page moves at once and tells
 * Python only the newest values, so that scrubbing queues nothing. Returns the setter.
 */
export function shareCursor<Cursor extends Record<string, number>>(
  { model, outbox, signal, watch }: Context,
  traits: (keyof Cursor & string)[],
  show: (cursor: Cursor) => void,
): (cursor: Cursor) => void {
  let setting = false;
  const adopt = (): void => {
    // While ours are on their way, what Python sends is an echo of older ones.
    if (setting || !["idle", "gone"].includes(outbox.link)) return;
    show(Object.fromEntries(traits.map((trait) => [trait, model.get(trait)])) as Cursor);
  };
  watch(traits, adopt);
  outbox.addEventListener("change", adopt, { signal });
  return (cursor) => {
    setting = true;
    for (const trait of traits) model.set(trait, cursor[trait]);
    outbox.postLatest({ do: "set", ...cursor });
    setting = false;
    // Drawn last, so that the kernel works on its answer meanwhile.
    show(cursor);
  };
}
