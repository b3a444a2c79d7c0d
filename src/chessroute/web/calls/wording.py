"""The library's messages name the command line's flags, which no request can give."""

import re

_IN_WORDS = {
    "give --language": "choose the language",
    r"--safety \w+ allows": "a laxer rule allows",
    r"--helpers \d allows": "moving other men too allows",
    "--captures allows": "capturing on the way allows",
    "`chessroute piece` lists the names, and ": "",
    # Any other clause with a flag or a command in it goes.
    r"[;,] [^;,']*(?:(?<= )--[a-z]|`chessroute )[^;']*(?=;|$)": "",
}


def without_flags(message: str) -> str:
    for pattern, words in _IN_WORDS.items():
        message = re.sub(pattern, words, message)
    return message
