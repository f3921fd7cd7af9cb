import { iconButton, select, setAvailable, setIcon } from "./buttons";
import { clamp, h, setText } from "./dom";

interface Options {
  last: number;
  /** What a step is, for the slider's name: "Move". */
  noun: string;
  /** Steps a second, with the words for each. */
  speeds: [rate: number, label: string][];
  rate: number;
  onSeek: (step: number) => void;
  signal: AbortSignal;
}

const SHORTEST_TICK_MS = 40;

/** First, back, play, forward, last, a slider and a speed. Its owner holds the step. */
export class Transport {
  readonly element: HTMLElement;
  #options: Options;
  #step = 0;
  #rate: number;
  #timer: ReturnType<typeof setInterval> | undefined;
  #play = iconButton("play", "Play", () => this.toggle());
  #backward = [
    iconButton("first", "First", () => this.seek(0)),
    iconButton("back", "Back", () => this.seek(this.#step - 1)),
  ];
  #onward = [
    iconButton("forward", "Forward", () => this.seek(this.#step + 1)),
    iconButton("last", "Last", () => this.seek(this.#options.last)),
  ];
  #slider: HTMLInputElement;
  #counter = h("span", "cw-counter");

  constructor(options: Options) {
    this.#options = options;
    this.#rate = options.rate;
    const { last, noun, speeds, signal } = options;
    this.#slider = h("input", "cw-slider", { type: "range", max: last, "aria-label": noun });
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    const choices = speeds.map(([rate, label]): [string, string] => [`${rate}`, label]);
    const speed = select(choices, `${this.#rate}`, (value) => {
      this.#rate = Number(value);
      if (this.#timer) this.#run();
    });
    speed.setAttribute("aria-label", "Speed");
    this.#counter.style.minWidth = `${2 * last.toLocaleString("en").length + 2}ch`;
    const buttons = h("div", "cw-row", {}, ...this.#backward, this.#play, ...this.#onward);
    buttons.addEventListener("click", ({ detail }) => {
      // After a click with the pointer, Space should play, and not press that button again.
      if (detail > 0) this.#play.focus({ preventScroll: true });
    });
    this.element = h("div", "cw-transport", {}, buttons, this.#slider, this.#counter, speed);
    signal.addEventListener("abort", () => this.pause());
  }

  show(step: number): void {
    const { last } = this.#options;
    this.#step = step;
    this.#slider.value = `${step}`;
    setText(this.#counter, `${step.toLocaleString("en")} / ${last.toLocaleString("en")}`);
    for (const button of this.#backward) setAvailable(button, step > 0);
    for (const button of this.#onward) setAvailable(button, step < last);
  }

  /** A seek by hand, which stops play. */
  seek(step: number): void {
    this.pause();
    this.#options.onSeek(clamp(step, 0, this.#options.last));
  }

  toggle(): void {
    if (this.#timer) {
      this.pause();
      return;
    }
    if (this.#step >= this.#options.last) this.#options.onSeek(0);
    setIcon(this.#play, "pause", "Pause");
    this.#run();
  }

  pause(): void {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    setIcon(this.#play, "play", "Play");
  }

  /** Returns whether the key was one of the transport's. */
  handleKey(event: KeyboardEvent): boolean {
    const target = event.target as HTMLElement;
    if (target.tagName === "SELECT" || event.ctrlKey || event.metaKey || event.altKey) return false;
    const step = {
      ArrowLeft: this.#step - 1,
      ArrowRight: this.#step + 1,
      Home: 0,
      End: this.#options.last,
    }[event.key];
    if (step !== undefined) this.seek(step);
    else if (event.key === " " && !target.matches(".cw-button")) this.toggle();
    else return false;
    return true;
  }

  #run(): void {
    clearInterval(this.#timer);
    const tick = Math.max(SHORTEST_TICK_MS, 1000 / this.#rate);
    const stride = Math.round((this.#rate * tick) / 1000);
    this.#timer = setInterval(() => {
      const { last, onSeek } = this.#options;
      onSeek(Math.min(last, this.#step + stride));
      if (this.#step >= last) this.pause();
    }, tick);
  }
}
