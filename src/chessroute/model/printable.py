"""Users' text, made safe to show."""


def printable(text: str) -> str:
    """The text with a space for each control code or line break, which a terminal or XML would act on."""
    return text if text.isprintable() else "".join(sign if sign.isprintable() else " " for sign in text)
