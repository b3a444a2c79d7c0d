// Numbers and messages as people read them. A number may be a string of digits, and is never rounded.

export function grouped(number) {
  return BigInt(number).toLocaleString("en");
}

export function plural(number, noun) {
  return `${grouped(number)} ${noun}${String(number) === "1" ? "" : "s"}`;
}

/** The library's messages start small, and have no full stop. A square's name stays small. */
export function sentence(message) {
  const opening = /^[a-z]+\d/.test(message) ? message[0] : message[0].toUpperCase();
  return `${opening}${message.slice(1)}${/[.?!]$/.test(message) ? "" : "."}`;
}

export function sideName(side) {
  return side === "white" ? "White" : "Black";
}

export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
