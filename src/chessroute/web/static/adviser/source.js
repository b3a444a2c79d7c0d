// Where a game comes from: pasted text, a chosen file, or a dropped one.

import { addOptions, element, onPress, say } from "../shared/dom.js";
import { Channel } from "../shared/server.js";
import { sentence } from "../shared/words.js";

const NEW_GAME = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** `onGame` gets each game that is read. It returns the channel, so that the view can drop a reading. */
export function offerSources(root, parts, languages, onGame) {
  const channel = new Channel();
  let file = null;

  async function read(number) {
    try {
      const game = await channel.ask("game", { file, number, language: parts.language.value });
      parts.games.replaceChildren();
      addOptions(
        parts.games,
        game.titles.map((title, index) => [index + 1, `${index + 1}. ${title}`]),
      );
      parts.games.value = number;
      parts.games.hidden = game.titles.length === 1;
      if (game.fault) throw new Error(sentence(game.fault));
      say(parts.problem, "");
      say(parts.notices, game.notices.map(sentence).join(" "));
      parts.text.value = "";
      onGame(game);
    } catch (error) {
      say(parts.notices, "");
      say(parts.problem, error.message);
      parts.languageField.hidden &&= !error.message.includes("language");
    }
  }

  function take(content) {
    file = content instanceof Blob ? content : new Blob([content]);
    parts.language.value = "";
    parts.games.hidden = parts.languageField.hidden = true;
    read(1);
  }

  addOptions(parts.language, languages);
  onPress(parts.load, () => take(parts.text.value));
  onPress(parts.browse, () => parts.file.click());
  onPress(parts.fresh, () => take(NEW_GAME));
  parts.games.onchange = () => read(parts.games.value);
  parts.language.onchange = () => read(parts.games.hidden ? 1 : parts.games.value);
  parts.file.onchange = () => {
    if (parts.file.files.length) take(parts.file.files[0]);
    parts.file.value = "";
  };
  parts.text.oninput = (event) => event.inputType === "insertFromPaste" && take(parts.text.value);
  parts.text.onkeydown = (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && take(parts.text.value);

  const whileShown = (type, listener) => addEventListener(type, (event) => root.hidden || listener(event));
  whileShown("paste", (event) => event.target.closest?.("textarea") || take(contentOf(event.clipboardData)));
  whileShown("dragover", (event) => event.preventDefault());
  whileShown("drop", (event) => {
    event.preventDefault();
    take(contentOf(event.dataTransfer));
  });
  return channel;
}

function contentOf(transfer) {
  return transfer.files[0] ?? transfer.getData("text/plain");
}

export function showPlayers(holder, game) {
  const players = ["white", "black"]
    .filter(() => game.white || game.black)
    .map((side) =>
      element(
        "p",
        { className: "side" },
        element("i", { className: side }),
        element("bdi", {}, game[side] || "?"),
      ),
    );
  const about = [game.event, game.result.replaceAll("1/2", "½").replace("-", "–")]
    .filter(Boolean)
    .join(" · ");
  holder.replaceChildren(
    ...players,
    ...(about ? [element("p", { className: players.length ? "note" : "" }, about)] : []),
  );
  holder.hidden = !holder.children.length;
}
