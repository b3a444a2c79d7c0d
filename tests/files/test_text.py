import bz2
import gzip
import json
import lzma
import subprocess
import sys

import pytest
from xopen import xopen

from chessroute import InputError, read_board, read_positions
from chessroute.api.reading import game_from, games_in, position_from
from chessroute.files.text import read_lines
from tests.support import run

GAME = '[White "{}"]\n[Black "Ben"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Bxf7+ {}\n\n'


def saved(name, encoding, result="*"):
    return GAME.format(name, result).encode(encoding)


def whites(source, **choices):
    return [game.read().headers["White"] for game in games_in(source, **choices)]


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_compressed_files_are_read_by_their_content(suffix, tmp_path):
    path = tmp_path / f"games.pgn.{suffix}"
    with xopen(path, "wb", threads=0) as file:
        file.write(saved("Réti", "utf-16") * 2)
    packed = path.read_bytes()
    (tmp_path / "games").write_bytes(packed)
    assert whites(path) == whites(tmp_path / "games") == whites(packed) == ["Réti"] * 2
    assert "Game 2 (Réti" in run("reach", "-", "e6", "--game", "2", stdin=packed).stdout
    with pytest.raises(InputError, match="cannot read the text"):
        whites(packed[:-12])


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_grids_and_queries_may_be_compressed(module, tmp_path):
    (tmp_path / "grid").write_bytes(module.compress(b"01\n00\n"))
    assert set(read_board(tmp_path / "grid").blocked) == {(1, 0)}
    answer = run("batch", "--json", stdin=module.compress(b"piece,start,target\nN,a1,h8\n"))
    assert json.loads(answer.stdout)["moves"] == 6


@pytest.mark.parametrize(
    ("name", "encoding"), [("Réti", "cp1252"), ("Hübner", "cp1252"), ("Ботвинник", "cp1251")]
)
@pytest.mark.parametrize("plain_games", [0, 2000])
def test_a_code_page_is_named_with_its_flag(name, encoding, plain_games):
    content = saved("Ada", "ascii") * plain_games + saved(name, encoding)
    result = run("reach", "-", "e6", "--game", str(plain_games + 1), stdin=content)
    assert name in result.stdout
    assert f"Windows-{encoding[2:]}" in result.stderr
    assert "--encoding" in result.stderr


@pytest.mark.parametrize("encoding", ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-32-be"])
def test_unicode_needs_no_notice(encoding, caplog):
    name = "Ada" if encoding == "ascii" else "Białe"
    assert whites(saved(name, encoding) * 2) == [name] * 2
    assert not caplog.text


def test_the_encoding_overrules_the_guess(caplog):
    content = saved("Białe", "cp1250")
    assert whites(content, encoding="windows-1250") == ["Białe"]
    assert not caplog.text


def test_the_language_chooses_the_code_page():
    assert whites('[White "Białe"]\n1. e4 *'.encode("cp1250"), language="pl") == ["Białe"]


def test_western_signs_keep_their_meaning_under_either_code_page():
    content = saved("Ada", "cp1252", "½-½").replace(b"x", b"\xd7")
    for encoding in (None, "cp1251"):
        game = game_from(content, encoding=encoding)
        assert (game.headers["Result"], game.end().san()) == ("1/2-1/2", "Bxf7+")


@pytest.mark.parametrize(
    "content",
    [
        "1. e4 e5 2. Кf3 ".encode() + "Кc6 3. Сb5".encode("cp1251"),
        ("{Réti} 1. e4 e5 " + " " * 200_000).encode() + "2. Кf3".encode("cp1251"),
        "{Hübner, Réti, Grünfeld, Sämisch}\n".encode("cp1252") + "е4\nе5\nd4".encode("cp1251"),
    ],
    ids=["joined", "joined far apart", "first moves"],
)
def test_garbled_moves_are_refused_with_the_flag(content):
    with pytest.raises(InputError, match="encoding="):
        position_from(content)


def test_bytes_that_do_not_fit_are_pointed_out(caplog):
    assert whites(saved("Réti", "cp1252"), encoding="utf-8") == ["R\ufffdti"]
    assert "bytes that are not utf-8" in caplog.text


@pytest.mark.parametrize("encoding", ["klingon", "hex", "", 5, "a\0"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(InputError, match="is not an encoding"):
        read_positions("1. e4", encoding=encoding)


def test_characters_and_line_endings_may_straddle_two_reads(tmp_path):
    lines = ["é" * length for length in (32_767, 70_000, 0, 3)] * 2
    for encoding in ("utf-8", "utf-16"):
        (tmp_path / "long").write_bytes("\r\n".join(lines).encode(encoding))
        assert list(read_lines(tmp_path / "long")) == lines


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "a PNG picture; .* 0 and 1"),
        (b"\xff\xd8\xff\xe0", "a JPEG picture"),
        (b"P1\n2 2\n0 1\n1 0\n", "a Netpbm picture"),
        (b"version 1\n0\tarena.map\t49\t49\t1\t11\t1\t12\t1\n", "a MovingAI scenario list; give its .map"),
    ],
)
def test_a_file_of_another_kind_is_named(content, words, tmp_path):
    (tmp_path / "file").write_bytes(content)
    for read in (read_board, position_from):
        with pytest.raises(InputError, match=words):
            read(tmp_path / "file")
    assert words.split(";")[0] in run("batch", stdin=content).stderr


def test_standard_input_streams():
    command = [sys.executable, "-m", "chessroute", "batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as batch:
        for name in ("Ada", "Zoë"):
            batch.stdin.write(f'{{"piece": "N", "start": "a1", "target": "b3", "by": "{name}"}}\n'.encode())
            batch.stdin.flush()
            assert json.loads(batch.stdout.readline())["extra"] == {"by": name}


def test_a_plain_route_loads_neither_library():
    command = [sys.executable, "-X", "importtime", "-m", "chessroute", "route", "N", "a1", "h8"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert [name for name in ("click", "xopen", "chardet") if name in imports] == ["click"]


def test_zstandard_that_opens_with_a_skippable_frame_is_read_without_its_name(tmp_path):
    with xopen(tmp_path / "g.zst", "wb", threads=0) as file:
        file.write(saved("Ann", "utf-8"))
    packed = b"\x50\x2a\x4d\x18\x04\0\0\0skip" + (tmp_path / "g.zst").read_bytes()
    (tmp_path / "download").write_bytes(packed * 2)
    assert whites(packed) * 2 == whites(tmp_path / "download") == ["Ann", "Ann"]
    assert run("reach", "-", "e7", stdin=packed).exit_code == 0
