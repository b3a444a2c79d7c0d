// Light or dark: the system's choice, until the user makes one.

import { keep, recall } from "./storage.js";

export function offerThemes(button) {
  const { style } = document.documentElement;
  style.colorScheme = ["light", "dark"].find((theme) => theme === recall().theme) ?? "";
  button.addEventListener("click", () => {
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    keep({ theme: style.colorScheme });
  });
}
