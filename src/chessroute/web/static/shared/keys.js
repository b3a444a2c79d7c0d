// A view's shortcuts, and which keys are left to the field that has the focus.

/** `shown()` gives the view in sight, with its `shortcuts`, its `presses` and its `address`. */
export function watchKeys(shown) {
  addEventListener("keydown", (event) => {
    const action = !event.defaultPrevented && !isForField(event) && shown() && actionFor(event, shown());
    if (!action) return;
    event.preventDefault();
    // A key that is held down goes on stepping, but skips no more cards than one.
    if (!event.repeat || event.key.length > 1) action();
  });

  // Someone who picks from a menu or a strip by pointer is done with it, and the next key is for the board.
  let pointedMenu = null;
  addEventListener("pointerdown", ({ target }) => (pointedMenu = target.closest("select")));
  addEventListener("focusout", ({ target }) => target === pointedMenu && (pointedMenu = null));
  addEventListener("change", ({ target }) => target === pointedMenu && target.blur());
  addEventListener("click", ({ target, detail }) => detail && target.matches("[type=radio]") && target.blur());
}

function actionFor({ key, altKey, ctrlKey, metaKey, shiftKey }, { shortcuts, presses, address }) {
  if (altKey) return null;
  if (ctrlKey || metaKey) return key === "z" && !shiftKey && (shortcuts.undo ?? presses.queued(() => address.undo()));
  return shortcuts[key];
}

/** A menu keeps letters, to search by, but not ← or End. Buttons in a strip and sliders keep the reverse. */
function isForField({ target, key, ctrlKey, metaKey }) {
  // Once a field's text has been taken, it is the view's change that Ctrl+Z undoes.
  const isUndo = key === "z" && (ctrlKey || metaKey);
  if (target.matches("input[type=text], textarea")) return !isUndo || "typing" in target.dataset;
  if (target.closest("dialog")) return true;
  const isLetter = key.length === 1;
  if (target.matches("select")) return isLetter && !ctrlKey && !metaKey;
  return target.matches("[type=radio], [type=range]") && !isLetter;
}
