// Files and text that are brought to a view: chosen, dropped or pasted.

/** While `root` is shown, `take` gets a list of files, or of one text. Text pasted into a field is the field's. */
export function watchFiles(root, chooser, take) {
  const bring = (transfer) => take(transfer.files.length ? [...transfer.files] : [transfer.getData("text/plain")]);
  chooser.onchange = () => {
    if (chooser.files.length) bring(chooser);
    chooser.value = "";
  };
  const whileShown = (type, listener) => addEventListener(type, (event) => root.hidden || listener(event));
  whileShown("paste", ({ target, clipboardData }) => {
    const isForField = target.closest?.("textarea, input[type=text]") && !clipboardData.files.length;
    if (!isForField) bring(clipboardData);
  });
  whileShown("dragover", (event) => event.preventDefault());
  whileShown("drop", (event) => {
    event.preventDefault();
    bring(event.dataTransfer);
  });
}
