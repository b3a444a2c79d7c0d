// A browser runs no module from a disk, so this plain script is the one that can say why nothing happens.

if (location.protocol === "file:") {
  const failure = document.querySelector("#failure");
  failure.textContent =
    "This page needs a web host. To try it, run “python -m http.server” in its folder, and open localhost:8000.";
  failure.hidden = false;
}
