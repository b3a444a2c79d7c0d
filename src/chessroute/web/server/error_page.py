"""An error for someone who has followed a link, and expects a page."""

from html import escape

from starlette.responses import HTMLResponse

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>chessroute</title>
  <link rel="stylesheet" href="/static/shared/page.css">
</head>
<body>
  <main>
    <p class="problem" role="alert">This page cannot be shown: {cause}. <a href="/">Go to the board</a>.</p>
  </main>
</body>
</html>
"""


def error_page(cause: str, status: int) -> HTMLResponse:
    return HTMLResponse(_PAGE.format(cause=escape(cause.rstrip("."))), status)
