// A view's shortcuts, and which keys are left to the field that has the focus.

/** `shown()` gives the view in sight, with its `shortcuts` and its `address`. */
export function watchKeys(shown) {
  addEventListener("keydown", (event) => {
    const action = !event.defaultPrevented && !isForField(event) && shown() && actionFor(event, shown());
    if (!action) return;
    event.preventDefault();
    action();
  });

  // Someone who picks from a menu by pointer is done with it, and the next key is for the board.
  let pointedMenu = null;
  addEventListener("pointerdown", ({ target }) => (pointedMenu = target.closest("select")));
  addEventListener("focusout", ({ target }) => target === pointedMenu && (pointedMenu = null));
  addEventListener("change", ({ target }) => target === pointedMenu && target.blur());
}

function actionFor({ key, altKey, ctrlKey, metaKey, shiftKey }, { shortcuts, address }) {
  if (altKey) return null;
  if (ctrlKey || metaKey) return key === "z" && !shiftKey && (shortcuts.undo ?? (() => address.undo()));
  return shortcuts[key];
}

/** A menu keeps letters, to search by, but not ← or End. Buttons in a strip and sliders keep the reverse. */
function isForField({ target, key, ctrlKey, metaKey }) {
  if (target.closest("input[type=text], textarea, dialog")) return true;
  const isLetter = key.length === 1;
  if (target.matches("select")) return isLetter && !ctrlKey && !metaKey;
  return target.matches("[type=radio], [type=range]") && !isLetter;
}
