// The glue between anywidget and a view.

import type { AnyModel, AnyWidget, Host } from "@anywidget/types";
import type { Look } from "../board/types";
import { Banner } from "../controls/banner";
import { type Link, Outbox } from "./outbox";

export interface Context {
  model: AnyModel;
  el: HTMLElement;
  host: Host;
  outbox: Outbox;
  /** Aborts when the view closes. */
  signal: AbortSignal;
  /** Calls `listener` now, and whenever one of these traits changes. */
  watch: (traits: string[], listener: () => void) => void;
}

export function defineWidget(render: (context: Context) => void): AnyWidget {
  return () => {
    let outbox: Outbox;
    return {
      initialize({ model, signal }) {
        outbox = new Outbox(model, signal);
      },
      render({ model, el, host }) {
        const closing = new AbortController();
        const { signal } = closing;
        const watch: Context["watch"] = (traits, listener) => {
          for (const trait of traits) {
            model.on(`change:${trait}`, listener);
            signal.addEventListener("abort", () => model.off(`change:${trait}`, listener));
          }
          listener();
        };
        watchKernel(model, outbox, signal);
        render({ model, el, host, outbox, signal, watch });
        return () => closing.abort();
      },
    };
  };
}

export function watchLook({ model, watch }: Context, listener: (look: Look) => void): void {
  watch(["card_back", "four_colour"], () =>
    listener({ back: model.get("card_back"), fourColour: model.get("four_colour") }),
  );
}

/** A banner for the errors that Python reports. */
export function errorBanner({ model, watch }: Context): HTMLElement {
  const banner = new Banner("cw-error");
  watch(["_error"], () => banner.show(model.get("_error")));
  return banner.element;
}

/** A banner that says, in these words, when the kernel is slow or gone. */
export function kernelBanner(
  { outbox, signal }: Context,
  words: Partial<Record<Link, string>>,
): HTMLElement {
  const banner = new Banner("cw-kernel cw-news", []);
  const update = (): void => banner.show(words[outbox.link] ?? "");
  outbox.addEventListener("change", update, { signal });
  update();
  return banner.element;
}

interface Kernel {
  status: string;
  statusChanged: Record<"connect" | "disconnect", (slot: () => void) => void>;
}

/** Jupyter's hosts can tell a dead kernel from a busy one. Elsewhere, silence is the only sign. */
function watchKernel(model: AnyModel, outbox: Outbox, signal: AbortSignal): void {
  const kernel = (model.widget_manager as { kernel?: Kernel } | undefined)?.kernel;
  if (!kernel?.statusChanged) return;
  const check = (): void => {
    if (["restarting", "autorestarting", "dead"].includes(kernel.status)) outbox.lose();
  };
  kernel.statusChanged.connect(check);
  signal.addEventListener("abort", () => kernel.statusChanged.disconnect(check));
}
