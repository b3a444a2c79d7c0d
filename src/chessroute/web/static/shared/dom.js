// Making and finding elements. Text always goes in as text.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== null && child !== undefined && child !== false));
  return made;
}

export function svgElement(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** The elements that have a `data-part`, by that name. */
export function partsOf(root) {
  return Object.fromEntries(
    [...root.querySelectorAll("[data-part]")].map((each) => [each.dataset.part, each]),
  );
}

export function setIcon(holder, name) {
  holder.querySelector(".icon")?.remove();
  const use = svgElement("use", { href: new URL(`../icons.svg#${name}`, import.meta.url) });
  holder.prepend(svgElement("svg", { class: "icon", "aria-hidden": true }, use));
}

export function addIcons(root) {
  for (const holder of root.querySelectorAll("[data-icon]")) {
    setIcon(holder, holder.dataset.icon);
    holder.title ||= holder.ariaLabel ?? "";
  }
}

/** An element with nothing to say is hidden. */
export function say(holder, text) {
  holder.textContent = text || "";
  holder.hidden = !text;
}

/** Add an option for each value, or each pair of a value and its label. */
export function addOptions(menu, options) {
  for (const option of options) {
    const [value, label] = Array.isArray(option) ? option : [option, option];
    menu.append(element("option", { value }, label));
  }
}

/** Radio buttons under one parent, as if they were one field. */
export function radios(group, onChange) {
  group.addEventListener("change", (event) => onChange(event.target.value));
  return (value) => {
    for (const input of group.querySelectorAll("input")) input.checked = input.value === value;
  };
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function enable(button, isEnabled) {
  button.ariaDisabled = isEnabled ? null : "true";
}
