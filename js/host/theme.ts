// Light or dark, as the host says. `prefers-color-scheme` does not follow a notebook's theme.

function hostIsDark(): boolean | undefined {
  const { body, documentElement: html } = document;
  const jupyterLight = body.dataset.jpThemeLight;
  if (jupyterLight) return jupyterLight === "false";
  if (body.matches(".vscode-light, .vscode-high-contrast-light, .light")) return false;
  if (body.matches(".vscode-dark, .vscode-high-contrast, .dark")) return true;
  return html.hasAttribute("theme") ? html.getAttribute("theme") === "dark" : undefined;
}

/** Keeps `data-theme` on `root` up to date. A page of our own follows the system instead. */
export function followTheme(root: HTMLElement, signal: AbortSignal, standalone: boolean): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const update = (): void => {
    const theme = (hostIsDark() ?? (standalone && system.matches)) ? "dark" : "light";
    if (root.dataset.theme === theme) return;
    root.dataset.theme = theme;
    root.dispatchEvent(new Event("themechange"));
  };
  const observer = new MutationObserver(update);
  for (const element of [document.body, document.documentElement]) {
    observer.observe(element, { attributeFilter: ["class", "theme", "data-jp-theme-light"] });
  }
  system.addEventListener("change", update, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  update();
}
