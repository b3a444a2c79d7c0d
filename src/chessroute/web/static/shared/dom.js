// Making and finding elements. Text always goes in as text.

/**
 * A child that is false, null or empty is left out.
 * @param {string | object} about Its properties, or just its class.
 */
export function element(tag, about = {}, ...children) {
  const properties = typeof about === "string" ? { className: about } : about;
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(isShown));
  return made;
}

function isShown(child) {
  return Boolean(child) || child === 0;
}

/** An element with nothing in it is hidden. */
export function fill(holder, ...children) {
  holder.replaceChildren(...children.filter(isShown));
  holder.hidden = !holder.firstChild;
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

/** An element with nothing to say is hidden. The same text is left alone, or a screen reader repeats it. */
export function say(holder, text) {
  if (holder.children.length || holder.textContent !== text) holder.textContent = text || "";
  holder.hidden = !text;
}

/** Each option is a value, or a pair of a value and its label. */
export function addOptions(menu, options) {
  menu.append(...options.map(optionOf));
}

/** A menu that is filled afresh closes, so one that has these options already is left alone. */
export function setOptions(menu, options) {
  const made = options.map(optionOf);
  const isSame = made.length === menu.length && made.every((each, index) => each.isEqualNode(menu[index]));
  if (!isSame) menu.replaceChildren(...made);
}

function optionOf(option) {
  const [value, label] = Array.isArray(option) ? option : [option, option];
  return element("option", { value }, label);
}

/** Radio buttons under one parent, as if they were one field. */
export function radios(group, onChange) {
  group.addEventListener("change", (event) => onChange(event.target.value));
  return (value) => {
    for (const input of group.querySelectorAll("input")) input.checked = input.value === value;
  };
}

/** One of a group of radio buttons, with `content` to show for it. */
export function radioLabel(name, value, ariaLabel, content) {
  const input = element("input", { type: "radio", name, value, ariaLabel });
  return element("label", { title: ariaLabel }, input, content);
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function enable(button, isEnabled) {
  button.ariaDisabled = isEnabled ? null : "true";
}
