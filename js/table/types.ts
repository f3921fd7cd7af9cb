// What a table is told (cardwidgets/widgets/table_scene.py).

import type { Motion } from "../board/cards";
import type { Board, Status } from "../board/types";
import type { Input } from "../host/outbox";
import type { Replay } from "../replay/frames";

export interface Preferences {
  auto_faces: boolean;
  animation: Motion["cards"];
  card_back: string;
  four_colour: boolean;
  highlight: boolean;
  winnable_only: boolean;
}

export interface Scene {
  /** Sent back with each tap, so that Python can drop those aimed at an older position. */
  epoch: number;
  /** Counts actions, so that the same refusal twice is shown twice. */
  serial: number;
  /** Counts the games dealt. */
  round: number;
  board: Board;
  deal: number | null;
  status: Status;
  moves: number;
  lastMoves: string[];
  selected: string[];
  legal: string[];
  message: string;
  remark: { kind: "" | "refusal" | "hint" | "advice"; targets: string[] };
  canUndo: boolean;
  canRedo: boolean;
  autoplay: boolean;
  notice: string;
  offer: string;
  preferences: Preferences;
  options: Record<string, string>;
}

export interface Menu {
  title: string;
  info: string;
  about: string;
  options: { name: string; label: string; choices: [value: string, label: string][] }[];
  hasAutomatic: boolean;
  keepsScore: boolean;
}

/** Python's answer to a request for a page. Which keys it has depends on the page. */
export interface Panel {
  ticket: string;
  error?: string;
  title?: string;
  headings?: string[];
  rows?: string[][];
  text?: string;
  replay?: Replay;
  step?: number;
  verdict?: string;
  better?: string[];
}

export type Send = (input: Input) => void;
export type PageName = "preferences" | "statistics" | "record" | "info" | "about";
export type Open = (name: PageName | "replay" | "review") => void;
