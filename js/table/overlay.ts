import type { Art } from "../board/art";
import { button, iconButton } from "../controls/buttons";
import { h, hasFocus, uniqueId } from "../controls/dom";
import { onKey } from "../host/shell";
import type { Context } from "../host/widget";
import { ReplayView } from "../replay/view";
import type { PanelName, Send } from "./commands";
import { BoardEditor } from "./editor";
import { gamesPage, infoPage, paragraphs, recordPage, statisticsPage } from "./pages";
import { preferencesPage } from "./preferences";
import type { Menu, Open, PageName, Panel, Scene } from "./types";

const TITLES: Record<PageName, string> = {
  games: "Choose a game",
  "set-up": "Set up a board",
  luck: "Luck or skill?",
  preferences: "Preferences",
  statistics: "Statistics",
  record: "Record",
  info: "Info",
  about: "About",
  replay: "Replay",
  review: "Where did I go wrong?",
};

interface Surroundings {
  context: Context;
  /** The game, which a page covers and a replay replaces. */
  game: HTMLElement;
  art: Art;
  send: Send;
  focusBoard: () => void;
  announce: (words: string) => void;
}

/** Shows one of the menu's pages, or the game's replay, in this view alone. */
export class Overlay {
  readonly element = h("div", "", { hidden: true, role: "dialog", tabindex: -1 });
  #around: Surroundings;
  #closing = new AbortController();
  #awaited: { ticket: string; show: (panel: Panel) => void } | undefined;
  #replay: ReplayView | undefined;
  #name: PageName | undefined;
  // Kept, so that closing the page loses nothing that was entered.
  #editors = new Map<string, BoardEditor>();
  #opener: HTMLElement | null = null;

  constructor(around: Surroundings) {
    this.#around = around;
    const { model, outbox, watch, signal } = around.context;
    watch(["_panel"], () => {
      const panel: Panel = model.get("_panel");
      const awaited = this.#awaited;
      if (!awaited || panel.ticket !== awaited.ticket) return;
      if (panel.progress) return this.#showProgress(panel.progress);
      this.#awaited = undefined;
      if (panel.error && this.#name !== "set-up") this.#fill(paragraphs(panel.error));
      else awaited.show(panel);
    });
    watch(["scene"], () => {
      // While it has the focus, the changes are the player's own, and are already showing.
      if (this.#name === "preferences" && !hasFocus(this.element)) this.#showPreferences();
    });
    outbox.addEventListener("change", () => this.#giveUpIfGone(), { signal });
    signal.addEventListener("abort", () => this.#closing.abort());
    this.element.addEventListener("click", ({ target }) => {
      if (target === this.element && this.element.className === "cw-overlay") this.close();
    });
    onKey(this.element, (event) => {
      if (event.key !== "Escape") return this.#replay?.handleKey(event) ?? false;
      this.close();
      return true;
    });
  }

  open: Open = (name) => {
    const { context, game, art, send } = this.#around;
    const tree = game.getRootNode() as Document | ShadowRoot;
    this.#opener = hasFocus(game) ? (tree.activeElement as HTMLElement) : null;
    const takesFocus = name !== "games" || this.#opener;
    const menu: Menu = context.model.get("_menu");
    this.#name = name;
    this.element.dataset.page = name;
    this.#closing = new AbortController();
    this.element.className = "cw-overlay";
    this.element.setAttribute("aria-label", TITLES[name]);
    this.element.hidden = false;
    // The choice of games opens by itself, and must not take the focus from the notebook.
    if (takesFocus) this.element.focus({ preventScroll: true });
    game.inert = true;
    const showStatistics = (panel: Panel): void =>
      this.#fill(statisticsPage(panel, () => this.#ask("reset", showStatistics)));
    const choose = (name: string): void => {
      send({ do: "choose", name });
      this.close(true);
    };
    const pages: Record<PageName, () => void> = {
      games: () => this.#ask("games", (panel) => this.#fill(gamesPage(panel, art.look, choose))),
      "set-up": () => this.#showEditor(menu),
      luck: () => this.#ask("luck", (panel) => this.#showReplay(panel)),
      preferences: () => this.#showPreferences(),
      info: () => this.#fill(infoPage(menu.info)),
      about: () => this.#fill(paragraphs(menu.about)),
      statistics: () => this.#ask("statistics", showStatistics),
      record: () => this.#ask("record", (panel) => this.#fill(recordPage(panel.text ?? ""))),
      replay: () => this.#ask("replay", (panel) => this.#showReplay(panel)),
      review: () => this.#ask("review", (panel) => this.#showReplay(panel)),
    };
    pages[name]();
  };

  /** The focus goes back to the page's opener, unless play goes on from here. */
  close(toBoard = false): void {
    const { game, focusBoard, send } = this.#around;
    if (this.#awaited) send({ do: "close-panel" });
    this.#closing.abort();
    this.#awaited = this.#replay = this.#name = undefined;
    game.inert = game.hidden = false;
    if (!toBoard) this.#opener?.focus({ preventScroll: true });
    if (!hasFocus(game)) focusBoard();
    this.element.hidden = true;
    this.element.replaceChildren();
  }

  /** A ticket for a request. Its answer goes to `show`. */
  #await(show: (panel: Panel) => void): string {
    this.#awaited = { ticket: uniqueId(), show };
    return this.#awaited.ticket;
  }

  #ask(name: PanelName, show: (panel: Panel) => void): void {
    const ticket = this.#await(show);
    this.#fill(paragraphs(name === "review" ? "Looking at the hidden cards…" : "One moment…"));
    this.#around.send({ do: "panel", name, ticket });
    this.#giveUpIfGone();
  }

  #showProgress(text: string): void {
    const line = this.element.querySelector(".cw-paragraph");
    if (line) line.textContent = text;
  }

  #giveUpIfGone(): void {
    if (!this.#awaited || this.#around.context.outbox.link !== "gone") return;
    this.#fill(paragraphs("This page needs the kernel, which has stopped. Run the cell again."));
  }

  #showPreferences(): void {
    const { context, art, send } = this.#around;
    this.#fill(preferencesPage(context.model.get("_menu"), context.model.get("scene"), art, send));
  }

  #showEditor(menu: Menu): void {
    const { context, game, send } = this.#around;
    const answered = ({ form, error }: Panel): void => {
      if (form) editor.showForm(form);
      else if (error) editor.showError(error);
      else this.close(true);
    };
    const editor: BoardEditor =
      this.#editors.get(menu.title) ??
      new BoardEditor(menu, context.model.get("scene").options, {
        form: (options) => send({ do: "form", options, ticket: this.#await(answered) }),
        start: (text, options) =>
          send({ do: "set-up", text, options, ticket: this.#await(answered) }),
      });
    this.#editors.set(menu.title, editor);
    this.#fill([editor.element]);
    this.element.className = "cw-instead";
    game.hidden = true;
    editor.askForForm();
    this.#giveUpIfGone();
  }

  #replace(...children: Node[]): void {
    if (hasFocus(this.element)) this.element.focus({ preventScroll: true });
    this.element.replaceChildren(...children);
  }

  #fill(content: Node[]): void {
    const title = h("span", "cw-title", {}, this.element.getAttribute("aria-label") ?? "");
    const close = iconButton("close", "Close", () => this.close());
    const body = h("div", "cw-page-body", { tabindex: 0 }, ...content);
    this.#replace(h("div", "cw-page", {}, h("div", "cw-bar", {}, title, close), body));
  }

  #showReplay({ replay, step = 0 }: Panel): void {
    if (!replay) return;
    const { context, game, art, send } = this.#around;
    const { serial, preferences }: Scene = context.model.get("scene");
    const playFromHere = (): void => {
      send({ do: "rewind", step: view.step, serial });
      this.close(true);
    };
    const view: ReplayView = new ReplayView({
      replay,
      onSeek: (step) => view.show(step),
      buttons: [
        button("Play from here", playFromHere),
        iconButton("close", "Close", () => this.close()),
      ],
      signal: this.#closing.signal,
      animation: preferences.animation,
    });
    this.#replay = view;
    view.board.setLook(art.look);
    view.show(step);
    this.#replace(view.element);
    this.#around.announce(replay.verdict ?? "");
    this.element.className = "cw-instead";
    game.hidden = true;
  }
}
