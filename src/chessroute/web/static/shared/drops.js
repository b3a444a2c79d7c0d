// Files and text that are dropped or pasted anywhere on a view.

/** While `root` is shown, `take` gets each one's `DataTransfer`. Text that is pasted into a field is the field's. */
export function watchDrops(root, take) {
  const whileShown = (type, listener) => addEventListener(type, (event) => root.hidden || listener(event));
  whileShown("paste", ({ target, clipboardData }) => {
    const isForField = target.closest?.("textarea, input[type=text]") && !clipboardData.files.length;
    if (!isForField) take(clipboardData);
  });
  whileShown("dragover", (event) => event.preventDefault());
  whileShown("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer);
  });
}
