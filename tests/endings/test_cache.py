"""The cache saves time, and whatever is wrong with it costs only time."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from chessroute import force
from chessroute.endings.tables import cache, retrograde, store
from chessroute.progress import watched


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CHESSROUTE_CACHE", str(tmp_path))
    monkeypatch.setenv("CHESSROUTE_KERNELS", "always")
    return tmp_path / "endings"


def ask():
    """The answer as a new process would find it, and whether anything had to be solved."""
    store._recent.clear()
    reports = []
    with watched(lambda *report: reports.append(report)):
        return force("3k/4/4/P3/1K2"), bool(reports)


def test_a_second_question_solves_nothing(folder):
    found, solved = ask()
    assert (found.winner, solved) == ("white", True)
    assert ask() == (found, False)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data, other: b"",
        lambda data, other: data[:-1],
        lambda data, other: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
        lambda data, other: other,
    ],
    ids=["empty", "cut short", "one bit", "another table"],
)
def test_a_damaged_file_is_solved_again_and_mended(folder, damage):
    found, _ = ask()
    files = {path: path.read_bytes() for path in folder.iterdir()}
    contents = list(files.values())
    for index, (path, data) in enumerate(files.items()):
        path.write_bytes(damage(data, contents[index - 1]))
    assert ask() == (found, True)
    assert ask() == (found, False)


def test_tables_of_another_format_are_not_read(folder, monkeypatch):
    found, _ = ask()
    monkeypatch.setattr(cache, "FORMAT_VERSION", cache.FORMAT_VERSION + 1)
    assert ask() == (found, True)


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.write_text("a file in the folder's place")
    found, _ = ask()
    assert (found.winner, ask()) == ("white", (found, True))


def test_two_solvers_at_once_agree_and_leave_whole_files(folder):
    with ThreadPoolExecutor(2) as pool:
        (first, _), (second, _) = (each.result() for each in [pool.submit(ask), pool.submit(ask)])
    assert ask() == (first, False) == (second, False)


def test_work_that_is_stopped_leaves_no_half_solved_table(folder):
    def stop(task, done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with watched(stop), pytest.raises(KeyboardInterrupt):
        force("3k/4/4/P3/1K2")
    resumed, solved = ask()
    for path in folder.iterdir():
        path.unlink()
    assert ask() == (resumed, solved) == (resumed, True)


def test_small_batches_and_the_plain_kernels_write_the_same_tables(folder, monkeypatch):
    def tables():
        ask()
        force("G3/4/1#2/2vh", "capture", define={"G": "gQ", "V": "pBW", "H": "nN"})
        files = {path: path.read_bytes() for path in folder.iterdir()}
        for path in files:
            path.unlink()
        return files

    compiled = tables()
    with monkeypatch.context() as patch:
        patch.setattr(retrograde, "_BATCH", 2**7)
        assert tables() == compiled
    monkeypatch.setenv("CHESSROUTE_KERNELS", "never")
    assert tables() == compiled
