import { BoardView } from "../board/view";
import { Banner } from "../controls/banner";
import { button, setAvailable } from "../controls/buttons";
import { counted, h, setAttribute } from "../controls/dom";
import { Transport } from "../controls/transport";
import { shareCursor } from "../host/cursor";
import { createRoot, onKey } from "../host/shell";
import { type Context, defineWidget, errorBanner, kernelBanner, watchLook } from "../host/widget";
import { TreeCanvas } from "./canvas";
import { readPalette } from "./marks";
import { describeNode, Legend } from "./panels";
import { DepthPlot } from "./plot";
import { Tree, type TreeData } from "./tree";

type Cursor = { step: number; node: number };

const RATES = [2, 10, 100, 1000, 10_000, 100_000];
const EVENTS = ["backtrack", "prune", "win"] as const;
const KERNEL_WORDS = {
  waiting: "Waiting for the kernel to draw this node's board…",
  silent: "The kernel is not answering, so the board is out of date. The tree still works.",
  gone: "The kernel has stopped, so the board is out of date. The tree still works.",
};

export default defineWidget((context) => {
  const { model, el, signal } = context;
  const data: TreeData = model.get("_tree");
  const tree = new Tree(data);
  const root = createRoot(el, "explorer", `Search explorer: ${data.title}`, signal);
  el.classList.add("cardwidgets-wide");

  let cursor: Cursor = { step: -1, node: -1 };
  const transport = new Transport({
    last: tree.size - 1,
    noun: "Time",
    speeds: RATES.map((rate) => [rate, `${rate.toLocaleString("en")}/s`]),
    // Fast enough to watch the whole search in about a minute.
    rate: RATES.find((rate) => tree.size / rate <= 60) ?? 100_000,
    onSeek: (step) => move({ step, node: step }),
    signal,
  });
  const canvas = new TreeCanvas(tree, (node) => {
    transport.pause();
    move({ step: cursor.step, node });
  });
  const plot = new DepthPlot(tree, (step) => transport.seek(step));
  const legend = new Legend(tree, data.kindNames);
  const account = h("div", "cw-account", { "aria-live": "polite" });

  const jump = (event: (typeof EVENTS)[number]): void => {
    const node = tree.next(event, cursor.node);
    if (node < 0) return;
    transport.pause();
    move({ step: event === "backtrack" ? node : tree.decidedAt(node), node });
  };
  const jumps = EVENTS.map((event) => {
    const element = button(event, () => jump(event));
    element.setAttribute("aria-label", `Next ${event}`);
    element.title = `Next ${event} (${event.charAt(0).toUpperCase()})`;
    setAvailable(element, tree.next(event, 0) >= 0);
    return element;
  });

  const cutShort = new Banner("cw-notice", []);
  const kept = counted(tree.size, "node");
  if (data.dropped) {
    const rest = data.dropped.toLocaleString("en");
    cutShort.show(`This trace is cut short at ${kept}; the search made ${rest} more.`);
  }
  const title = h("span", "cw-title", {}, data.title);
  root.append(
    h("div", "cw-bar", {}, title, h("span", "cw-muted", {}, `${data.caption} · ${kept}`)),
    h(
      "div",
      "cw-panes",
      {},
      h("div", "cw-search", {}, canvas.element, plot.element),
      h("div", "cw-chosen", {}, chosenBoard(context, root), account),
    ),
    h("div", "cw-bar", {}, legend.element, h("div", "cw-row cw-jumps", {}, "Next", ...jumps)),
    transport.element,
    cutShort.element,
    kernelBanner(context, KERNEL_WORDS),
    errorBanner(context),
  );

  const paint = (): void => {
    const palette = readPalette(root);
    canvas.show(cursor.step, cursor.node, palette);
    plot.show(cursor.step, palette);
  };
  const move = shareCursor<Cursor>(context, ["step", "node"], ({ step, node: wanted }) => {
    // The two traits may arrive one at a time.
    const node = Math.min(wanted, step);
    if (step === cursor.step && node === cursor.node) return;
    cursor = { step, node };
    paint();
    transport.show(step);
    legend.show(step);
    account.replaceChildren(...describeNode(tree, data.kindNames, node, step));
    Object.assign(root.dataset, cursor);
  });
  const sized = new ResizeObserver(paint);
  sized.observe(canvas.element);
  signal.addEventListener("abort", () => sized.disconnect());
  root.addEventListener("themechange", paint);
  onKey(root, (event) => {
    const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
    const wanted = EVENTS.find((name) => plain && name[0] === event.key.toLowerCase());
    if (wanted) jump(wanted);
    return wanted !== undefined || transport.handleKey(event);
  });
});

/** The board of the chosen node. Only Python knows the rules, so it comes from there. */
function chosenBoard(context: Context, root: HTMLElement): HTMLElement {
  const view = new BoardView();
  watchLook(context, (look) => view.setLook(look));
  context.watch(["_board"], () => {
    const { board, status, node } = context.model.get("_board");
    if (!board) return;
    view.show(board, { cards: "none" });
    setAttribute(root, "data-status", status);
    setAttribute(view.element, "data-node", node);
  });
  return view.element;
}
