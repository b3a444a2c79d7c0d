from chessroute.web.calls import long_calls
from chessroute.web.calls.long_calls import ProgressSender


def test_the_page_hears_of_the_outermost_unfinished_task(monkeypatch):
    monkeypatch.setattr(long_calls, "_GAP_SECONDS", -1)
    sent = []
    watch = ProgressSender(sent.append)
    for told in [("reading", 9, None), ("outer", 1, 4), ("inner", 1, 2), ("outer", 4, 4), ("next", 1, 2)]:
        watch(*told)
    assert sent == [("reading", None), ("outer", 0.25), ("outer", 1), ("next", 0.5)]
