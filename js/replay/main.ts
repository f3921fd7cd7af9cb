import { Banner } from "../controls/banner";
import { button } from "../controls/buttons";
import { h, hasFocus } from "../controls/dom";
import { shareCursor } from "../host/cursor";
import { createRoot, onKey } from "../host/shell";
import { type Context, defineWidget, errorBanner, watchLook } from "../host/widget";
import { ReplayView } from "./view";

export default defineWidget((context) => {
  const { model, el, outbox, signal } = context;
  const root = createRoot(el, "replay", "Replay", signal);
  const waiting = h("span", "cw-muted", { role: "status" });
  const playFromHere = button("Play from here", () => {
    view.pause();
    outbox.post({ do: "play-from-here", step: view.step });
    waiting.textContent = outbox.link === "gone" ? "This needs a kernel." : "Asking the kernel…";
  });
  const view = new ReplayView({
    replay: model.get("_replay"),
    onSeek: (step) => seek({ step }),
    buttons: [waiting, playFromHere],
    signal,
  });
  const seek = shareCursor<{ step: number }>(context, ["step"], ({ step }) => {
    view.show(step);
    root.dataset.status = view.status;
  });
  const answered = (): void => {
    if (outbox.link === "idle") waiting.textContent = "";
  };
  outbox.addEventListener("change", answered, { signal });
  watchLook(context, (look) => view.board.setLook(look));
  onKey(root, (event) => view.handleKey(event));
  root.append(view.element, errorBanner(context));
  showOpenedTable(context, root);
});

/** The table that "Play from here" opens stands below the replay until it is closed. */
function showOpenedTable(context: Context, root: HTMLElement): void {
  const { model, el, host, outbox, signal, watch } = context;
  const close = button("Close it", () => outbox.post({ do: "close-table" }));
  const banner = new Banner("cw-offer", [close]);
  root.append(banner.element);
  let opened = new AbortController();
  signal.addEventListener("abort", () => opened.abort());
  watch(["table"], async () => {
    const reference: string | null = model.get("table");
    opened.abort();
    opened = new AbortController();
    const closing = opened.signal;
    banner.show(reference ? "A live table is open below." : "");
    if (!reference) return;
    const slot = el.appendChild(h("div", "cardwidgets-opened"));
    closing.addEventListener("abort", () => slot.remove());
    const table = await host.getWidget(reference);
    if (closing.aborted) return;
    await table.render({ el: slot, signal: closing });
    if (hasFocus(root)) slot.scrollIntoView({ block: "nearest" });
  });
}
