"""The shipped book. It is a package of its own, so that the static site can fetch it only when it is used."""
