"""Finding the answer in a program's output, among its banners, prompts and error messages.

The exercises are set in English and in Polish, so the words that are looked for are in both.
"""

import re

_COLOUR_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*\a?|[ -/]*[0-~])")
# A crash or a compiler quotes the program's own lines, with any answers that are written in them.
_CRASH_REPORT = re.compile(
    r'Traceback \(|File "[^"]*", line \d|Exception in thread|:\d+: (?:\w+ )?(?:error|warning):'
)
# After an article the word is prose, as in "one at a time".
_REPORT = re.compile(
    r"(?<!\ba )(?<!\ban )(?:error|exception|\b(?:fail|fault|abort|killed|invalid|cannot|could not|out of"
    r"|errno|warning|b[lł][aą]d|exit(?:ed| code| status| value)|return(?:ed| code| value)|status|signal"
    r"|version|wersja|debug|time\b|elapsed|czas))|\.[a-z]{1,4}:\d",
    re.IGNORECASE,
)
_ASKS = "enter|type|give|input|please|podaj|wpisz|wprowad"
_ANSWERS = r"answer|result|moves|wynik|odpowied\w+|ruch\w+"
_NAMES_THE_ANSWER = re.compile(rf"\b(?:{_ASKS}|{_ANSWERS}|move|square|route|ruch)", re.IGNORECASE)
_PROMPT_WITHOUT_SIGN = re.compile(rf"^\W*(?:{_ASKS})|\b(?:please|{_ANSWERS})(?: is)? *$", re.IGNORECASE)
# A remark in brackets, and a prompt's bound: "(1 <= M <= 1000)", "n > 0:", "greater than 0".
_REMARK = re.compile(
    r"[(\[](?=[^()\[\]]*?(?:[^\W\d]|[<>]))[^()\[\]]*[)\]]|[<>]=? ?\d+(?=[:?])|\b(?:than|from|od|ni[zż]) \d+"
)
# Not a part of a word, a fraction, a range, a date or a time of day.
_NUMBERS = re.compile(r"(?<![\w/%])(?<!\d[-:.,])(?:(?<!-)-)?\d+(?:[\s,()]+-?\d+)*")
_AFTER_NUMBERS = re.compile(
    r"""(?:\s*(?:moves?|ruch\w*))?
    (?:[^\w%]*$                                          # The line ends,
    | [.!]*[A-Z][a-z]                                    # or a sentence follows for want of a line break,
    | \W*(?i:press|hit|naci|wci|again|done|bye|koniec))  # or a closing prompt does.
    """,
    re.VERBOSE,
)
# What could not be decoded counts as a letter.
_WORD = re.compile(r"[^\W_]|\ufffd")


def plain_output(text: str) -> str:
    """The output without its colour codes, as far as the first report of a crash."""
    return _CRASH_REPORT.split(_COLOUR_CODE.sub("", text), maxsplit=1)[0]


def answer_numbers(text: str, wanted: int) -> list[str]:
    """The numbers that plain output gives as its answer, where a right answer has `wanted` of them."""
    numbers: list[str] = []
    after_words: list[str] = []
    heading = 0  # How many of the first numbers have a label of their own, such as a pupil's number.
    for line in (_REMARK.sub("", each) for each in text.splitlines() if not _REPORT.search(each)):
        run = next((each for each in _NUMBERS.finditer(line) if _AFTER_NUMBERS.match(line, each.end())), None)
        if run is None:
            continue
        label, found = line[: run.start()], re.findall(r"-?\d+", run[0])
        if re.match(r"\W*[:=>?]", label[::-1]):
            if _NAMES_THE_ANSWER.search(label):
                numbers += found
            elif len(numbers) < wanted:
                heading += len(found) * (heading == len(numbers) and label.count(":") == 1)
                numbers += found
        elif not _WORD.search(label):
            numbers += found
        elif not numbers and _PROMPT_WITHOUT_SIGN.search(label):
            after_words = found
    if len(numbers) - heading == wanted:
        return numbers[heading:]
    # With nobody to press Enter, the answer follows a prompt such as "Six numbers, please " on its line.
    return numbers if len(numbers) >= wanted else after_words + numbers
