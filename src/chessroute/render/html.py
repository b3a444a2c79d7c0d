"""The frame of a page of HTML that needs no other file."""

PIECES_CREDIT = "<!-- The chess pieces are drawn by Colin M. L. Burnett. -->\n"


def html_page(title: str, style: str, body: str, *, head: str = "", language: str | None = "en") -> str:
    """`title`, `body` and `head` are markup. A page in the user's own words names no `language`."""
    opening = f'<html lang="{language}">' if language else "<html>"
    return (
        f'<!DOCTYPE html>\n{opening}\n<head>\n<meta charset="utf-8">\n{head}<title>{title}</title>\n'
        f"<style>{style}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    )
