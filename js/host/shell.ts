import { h } from "../controls/dom";
import { ignoreStraySecondClicks } from "./second-click";
import { followTheme } from "./theme";

const SUPPRESS = "data-lm-suppress-shortcuts";

/** A view's root: themed, and keeping its keys from the notebook. */
export function createRoot(
  parent: HTMLElement,
  kind: string,
  label: string,
  signal: AbortSignal,
  standalone = false,
): HTMLElement {
  const attributes = { role: "group", "aria-label": label, tabindex: -1, [SUPPRESS]: "true" };
  const root = h("div", `cardwidgets cw-${kind}`, attributes);
  // Jupyter sees keys before we do. Only this attribute stops it, and only on the focused element
  // itself or, inside a shadow root, on the host. Other hosts just listen.
  root.addEventListener("focusin", ({ target }) =>
    (target as Element).setAttribute(SUPPRESS, "true"),
  );
  const tree = parent.getRootNode();
  if (tree instanceof ShadowRoot) tree.host.setAttribute(SUPPRESS, "true");
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    root.addEventListener(type, (event) => event.key === "Tab" || event.stopPropagation());
  }
  if (!standalone) onKey(root, (event) => passOnSave(event, parent));
  // A frame that grows to fit its output cannot say how tall the screen is.
  if (window !== window.top) root.style.setProperty("--cw-screen", `${screen.availHeight - 100}px`);
  ignoreStraySecondClicks(root);
  followTheme(root, signal, standalone);
  parent.classList.add("cardwidgets-host");
  parent.append(root);
  signal.addEventListener("abort", () => root.remove());
  return root;
}

/** The one key that the notebook should still get: kept from it, the browser would save the page. */
function passOnSave(event: KeyboardEvent, outside: HTMLElement): boolean {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return false;
  outside.dispatchEvent(new KeyboardEvent("keydown", event));
  return true;
}

/** Calls `handler` for each key; if it returns true, the browser does nothing more with it. */
export function onKey(element: HTMLElement, handler: (event: KeyboardEvent) => boolean): void {
  element.addEventListener("keydown", (event) => {
    if (!event.defaultPrevented && handler(event)) event.preventDefault();
  });
}
