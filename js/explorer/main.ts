import { shareCursor } from "../host/cursor";
import { createRoot } from "../host/shell";
import { defineWidget, errorBanner, kernelBanner, watchLook } from "../host/widget";
import { type PackedSearch, unpackSearch } from "./unpack";
import { type Cursor, ExplorerView, titleOf } from "./view";

const KERNEL_WORDS = {
  waiting: "Waiting for the kernel to draw this node's board…",
  silent: "The kernel is not answering, so the board is out of date. The tree still works.",
  gone: "The kernel has stopped, so the board is out of date. The tree still works.",
};

export default defineWidget(async (context) => {
  const { model, el, signal, watch } = context;
  const sent: { title: string; searches: PackedSearch[] } = model.get("_data");
  const data = { ...sent, searches: await Promise.all(sent.searches.map(unpackSearch)) };
  if (signal.aborted) return;
  const root = createRoot(el, "explorer", `Search explorer: ${titleOf(data)}`, signal);
  el.classList.add("cardwidgets-wide");
  const view = new ExplorerView({
    root,
    data,
    signal,
    onMove: (cursor) => move(cursor),
    onLooks: (looks) => {
      for (const [trait, name] of Object.entries(looks)) model.set(trait, name);
      if (context.outbox.link !== "gone") model.save_changes();
    },
  });
  root.append(kernelBanner(context, KERNEL_WORDS), errorBanner(context));
  watch(["colour_by", "label_by"], () =>
    view.showLooks({ colour_by: model.get("colour_by"), label_by: model.get("label_by") }),
  );
  const traits: (keyof Cursor)[] = ["search", "step", "event", "node"];
  const move = shareCursor<Cursor>(context, traits, (cursor) => view.show(cursor));
  watchLook(context, (look) => view.chosen.board.setLook(look));
  // Only Python knows the rules, so a node's board comes from there.
  watch(["_view"], () => "node" in model.get("_view") && view.showView(model.get("_view")));
});
