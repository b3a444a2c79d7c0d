// Light or dark: the system's choice, until the user makes one.

import { storedPart, watchStorage } from "./storage.js";

const theme = storedPart("theme", (name) => (["light", "dark"].includes(name) ? name : ""));

export function offerThemes(button) {
  const apply = () => (document.documentElement.style.colorScheme = theme.read());
  apply();
  watchStorage(apply);
  button.addEventListener("click", () => {
    const isDark = theme.read()
      ? theme.read() === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    theme.update(() => (isDark ? "light" : "dark"));
  });
}
