import { type Layout, revealedCards } from "../board/layout";
import { spoken } from "../board/names";
import { ARROWS } from "../board/navigation";
import { BoardView } from "../board/view";
import { Banner } from "../controls/banner";
import { button } from "../controls/buttons";
import { h, setAttribute } from "../controls/dom";
import { createRoot, onKey } from "../host/shell";
import { type Context, errorBanner, kernelBanner, watchLook } from "../host/widget";
import { Overlay } from "./overlay";
import { celebrate, StatusLine, shake } from "./status";
import { Toolbar } from "./toolbar";
import type { Menu, Scene, Send } from "./types";

const KEYS: Record<string, string> = {
  d: "draw",
  u: "undo",
  r: "redo",
  h: "hint",
  escape: "deselect",
};

const KERNEL_WORDS = {
  waiting: "Waiting for the kernel… Your taps are kept.",
  silent: "The kernel is not answering: it is busy, or it has stopped. Your taps are kept.",
  gone: "The kernel has stopped. Run this cell again to play on.",
};

/** One view of a table: it shows each scene, and sends each input. */
export class TableView {
  #root: HTMLElement;
  #board = new BoardView((target) => this.#send({ do: "tap", target }));
  #toolbar: Toolbar;
  #status: StatusLine;
  #notice = new Banner("cw-notice");
  #offer: Banner;
  #live = h("div", "cw-unseen", { "aria-live": "polite" });
  #scene: Scene | undefined;
  #send: Send;

  constructor(context: Context) {
    const { model, el, outbox, signal, watch } = context;
    const menu: Menu = model.get("_menu");
    const board = this.#board;
    const send: Send = (input) => outbox.post({ epoch: this.#scene?.epoch, ...input });
    const focusBoard = (): void => board.spots.focus();
    const game = h("div");
    const overlay = new Overlay({ context, game, art: board.art, send, onClosed: focusBoard });
    this.#send = send;
    this.#toolbar = new Toolbar(menu, send, overlay.open, focusBoard);
    this.#status = new StatusLine(send, overlay.open);
    this.#offer = new Banner("cw-offer cw-news", [
      button("Resume", () => send({ do: "resume" }), "cw-primary"),
      button("No thanks", () => send({ do: "decline" })),
    ]);
    board.element.append(this.#status.element);
    game.append(this.#toolbar.element, board.element, this.#offer.element);
    this.#root = createRoot(el, "table", menu.title, signal);
    this.#root.append(
      h("div", "cw-layers", {}, game, overlay.element),
      kernelBanner(context, KERNEL_WORDS),
      this.#notice.element,
      errorBanner(context),
      this.#live,
    );
    onKey(this.#root, (event) => !game.inert && this.#handleKey(event));
    const settle = (): void => {
      if (["idle", "gone"].includes(outbox.link)) board.spots.releasePresses();
    };
    outbox.addEventListener("change", settle, { signal });
    watchLook(context, (look) => board.setLook(look));
    watch(["scene"], () => this.#show(model.get("scene")));
  }

  #show(scene: Scene): void {
    if (!scene.board) return;
    const [before, layoutBefore] = [this.#scene, this.#board.layout];
    const { preferences, remark, selected, legal } = scene;
    this.#scene = scene;
    const isNewDeal = scene.round !== before?.round;
    const from = isNewDeal ? scene.board.places.find(({ down }) => down)?.at : undefined;
    const cards = before && (from || !isNewDeal) ? preferences.animation : "none";
    const hint = remark.kind === "hint" ? remark.targets : [];
    const marks = { selected, hint, legal: preferences.highlight ? legal : [] };
    this.#board.spots.firstStop = legal[0];
    this.#board.show(scene.board, { cards, from }, marks);
    this.#toolbar.show(scene);
    this.#status.show(scene);
    this.#notice.show(scene.notice);
    this.#offer.show(scene.offer);
    setAttribute(this.#root, "data-status", scene.status);
    setAttribute(this.#root, "data-moves", scene.moves);
    if (before && scene.serial !== before.serial) this.#react(before, scene, layoutBefore);
  }

  /** What marks an event, and so must not repeat when the same scene is drawn again. */
  #react(before: Scene, scene: Scene, layoutBefore: Layout): void {
    if (scene.preferences.animation !== "none") {
      const refused = scene.remark.kind === "refusal" ? scene.remark.targets : [];
      for (const target of refused) shake(this.#board.spots.element(target));
      if (scene.status === "won" && before.status !== "won") celebrate(this.#board.element);
    }
    const words = announcement(before, scene, layoutBefore, this.#board.layout);
    // A new node each time, so that the same words are spoken again.
    if (words) this.#live.replaceChildren(h("div", "", {}, words));
  }

  #handleKey(event: KeyboardEvent): boolean {
    if ((event.target as HTMLElement).tagName === "INPUT" || event.altKey) return false;
    if ((event.target as HTMLElement).closest(".cw-menu")) return false;
    const key = event.key.toLowerCase();
    const withControl = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    const command = event.ctrlKey || event.metaKey ? withControl : KEYS[key];
    if (command) this.#send({ do: command });
    else if (ARROWS[event.key]) this.#board.spots.focus();
    // Space on the bare table would scroll the notebook.
    else return key === " " && event.target === this.#root;
    return true;
  }
}

function announcement(before: Scene, scene: Scene, layoutBefore: Layout, layout: Layout): string {
  const words = [...scene.lastMoves];
  if (scene.round !== before.round) {
    words.push(scene.deal ? `Deal ${scene.deal}` : "New game");
  } else {
    if (scene.moves < before.moves) words.push("Undone");
    const revealed = revealedCards(layoutBefore, layout).slice(0, 4);
    words.push(...revealed.map(({ card, place }) => `${place}: ${card}`));
    const changed = scene.board.facts.filter(
      ([, value], i) => value !== before.board.facts[i]?.[1],
    );
    words.push(...changed.map((fact) => fact.join(" ")));
  }
  if (scene.status === "lost") words.push("Game over");
  if (scene.selected.length > 0) words.push(`${scene.selected.join(" and ")} selected`);
  return spoken([...words, scene.message].filter(Boolean).join(". "));
}
