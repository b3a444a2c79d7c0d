// What a menu offers for a file whose encoding has been guessed wrongly.

export const ENCODINGS = [
  ["utf-8", "UTF-8"],
  ["windows-1252", "Western European (1252)"],
  ["windows-1250", "Central European (1250)"],
  ["windows-1251", "Cyrillic (1251)"],
  ["koi8-r", "Cyrillic (KOI8-R)"],
  ["windows-1253", "Greek (1253)"],
  ["windows-1254", "Turkish (1254)"],
  ["windows-1257", "Baltic (1257)"],
];
