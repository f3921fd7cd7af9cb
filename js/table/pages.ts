// The contents of the menu's pages, other than Preferences.

import { layOut } from "../board/layout";
import type { Look } from "../board/types";
import { BoardView } from "../board/view";
import { button } from "../controls/buttons";
import { h } from "../controls/dom";
import type { Panel } from "./types";

const KEYS = [
  ["Arrows", "Move about the board"],
  ["Enter, Space", "Tap"],
  ["Escape", "Drop the selection, or close a page"],
  ["S", "Send a card to its best place, as a double tap does"],
  ["D", "Draw"],
  ["U", "Undo"],
  ["R", "Redo"],
  ["H", "Hint"],
  ["Tab", "Go on to the next control, and out of the table"],
];

const HELP = "Help is undo, a hint, the odds, the solver or a script. A game left is lost.";

export function paragraphs(text: string): Node[] {
  return text.split("\n\n").map((part) => h("div", "cw-paragraph", {}, part));
}

function table(className: string, headings: string[], rows: string[][]): HTMLElement {
  const head = h("tr", "", {}, ...headings.map((text) => h("th", "", { scope: "col" }, text)));
  const body = rows.map(([name, ...cells]) =>
    h(
      "tr",
      "",
      {},
      h("th", "", { scope: "row" }, name),
      ...cells.map((cell) => h("td", "", {}, cell)),
    ),
  );
  const thead = headings.length > 0 && h("thead", "", {}, head);
  const style = `--cw-columns:${headings.length - 1}`;
  return h("table", `cw-grid ${className}`, { style }, thead, h("tbody", "", {}, ...body));
}

export function infoPage(info: string): Node[] {
  return [...paragraphs(info), h("div", "cw-heading", {}, "Keys"), table("", [], KEYS)];
}

export function statisticsPage(panel: Panel, onReset: () => void): Node[] {
  const footer = h("div", "cw-actions");
  const swap = (focused: HTMLElement, ...others: Node[]): void => {
    footer.replaceChildren(...others, focused);
    focused.focus();
  };
  const keep = button("Keep them", () => swap(reset));
  const reset = button("Reset…", () =>
    swap(
      keep,
      h("span", "", { role: "alert" }, `Forget all these games of ${panel.title}?`),
      button("Yes, reset", onReset, "cw-danger"),
    ),
  );
  footer.append(reset);
  return [
    h("div", "cw-heading", {}, panel.title),
    table("cw-figures", panel.headings ?? [], panel.rows ?? []),
    h("div", "cw-muted", {}, `${HELP} ${panel.note ?? ""}`),
    footer,
  ];
}

export function gamesPage(
  { games = [] }: Panel,
  look: Look,
  onChoose: (name: string) => void,
): Node[] {
  const choices = games.map(({ name, title, board }) => {
    const picture = new BoardView();
    picture.setLook(look);
    // Without the room that its columns may grow into.
    const lowest = Math.max(...[...layOut(board).sprites, ...board.places].map(({ at }) => at[1]));
    picture.show({ ...board, size: [board.size[0], lowest + 1], facts: [] }, { cards: "none" });
    picture.element.inert = true;
    picture.element.setAttribute("aria-hidden", "true");
    const choice = button(title, () => onChoose(name), "cw-game");
    choice.prepend(picture.element);
    return choice;
  });
  return [h("div", "cw-games", {}, ...choices)];
}

export function recordPage(text: string): Node[] {
  const area = h(
    "textarea",
    "cw-field cw-record",
    { readonly: true, "aria-label": "Record" },
    text,
  );
  const said = h("span", "cw-muted", { role: "status" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      said.textContent = "Copied.";
    } catch {
      area.focus();
      area.select();
      said.textContent = "The browser would not copy it. It is selected: press Ctrl+C or ⌘C.";
    }
  };
  return [area, h("div", "cw-actions", {}, button("Copy", copy, "cw-primary"), said)];
}
