"""How many of the adviser's claims are false, and how often its first reason is the theme of the move.

python -m benchmarks.claims              300 positions and 8 games, in about a quarter of an hour of CPU time
python -m benchmarks.claims --develop    the same on other cases, which are for tuning
python -m benchmarks.claims --quick      a few cases, to see that it runs

The adviser has the bundled engine. The claims are checked by separate code, with an installed Stockfish.
"""

import argparse
import lzma
import math
import random
import statistics
import time
from collections import Counter
from itertools import islice, pairwise

import chess
import chess.engine
import chess.pgn

import chessroute
from benchmarks.claim_checks import POSITIONAL, WORTH, Arrival, boards_of, is_well_formed, lead
from benchmarks.harness import heading, row
from benchmarks.plans import CASES, sample, share
from chessroute.engine.installed import find_stockfish

DEPTH, MATE = 15, 100_000
THEMES = {
    "undermining": {"pawn break", "minority attack"},
    "open line": {"open file", "half-open file", "doubling", "opened line"}
    | {"open diagonal", "long diagonal"},
    "knight post": {"outpost", "hole", "advanced post", "centralisation", "way on"},
    "offer of exchange": {"exchange", "bad bishop's exchange"},
    "seventh rank": {"seventh rank"},
}
"""The kinds of claim that tell each theme."""


def chances(score):
    return 100 / (1 + math.exp(-0.00368208 * max(min(score, 2000), -2000)))


class Judge:
    """Has a method for each kind of claim that only a search can check."""

    def __init__(self, process):
        self._process, self._found = process, {}

    def check_of(self, kind):
        checks = {"wins": self.wins, "mate": self.mates, "mated": self.is_mated, "holds": self.holds}
        checks |= {
            "falls short": self.falls_short,
            "evaluation": self.falls,
            "ignored threat": self.threatens,
        }
        return (checks | {"defence": self.defends}).get(kind)

    def search(self, board, move=None):
        """The score and the line, of this move or else of the best."""
        if move and self.search(board)[1][0] == move:
            return self.search(board)
        if (key := (board.fen(), move)) not in self._found:
            limit = chess.engine.Limit(depth=DEPTH, time=60)
            info = self._process.analyse(board, limit, root_moves=move and [move], game=object())
            self._found[key] = info["score"].relative.score(mate_score=MATE), info["pv"]
        return self._found[key]

    def fall(self, board, move):
        return chances(self.search(board)[0]) - chances(self.search(board, move)[0])

    def loss(self, board, move):
        """In centipawns. A move that stays two pawns ahead, or is played in a lost game, loses none."""
        best, own = self.search(board)[0], self.search(board, move)[0]
        return 0 if own >= 200 or best <= -300 else best - own

    def gains(self, board, move, least):
        """Whether the move mates, or soon gains so much, and is then mostly still ahead."""
        score, line = self.search(board, move)
        end, leads = board.copy(), []
        for ply, each in enumerate(line[:14], 1):
            end.push(each)
            if ply % 2 == 0 or ply == len(line):
                leads.append(lead(end, board.turn) - lead(board, board.turn))
        first = next((index for index, each in enumerate(leads) if each >= least), None)
        return score > MATE / 2 or (first is not None and statistics.median_high(leads[first:][:4]) > 0)

    def wins(self, claim, board, move):
        """The move is no mistake, and wins at least two thirds of what is claimed."""
        return self.fall(board, move) < 10 and self.gains(board, move, claim.gain - claim.gain // 3)

    def mates(self, claim, board, move):
        is_shown = boards_of(claim)[-1].is_checkmate()
        score = self.search(board, move)[0]
        return MATE - score <= (len(claim.line) + 1) // 2 if is_shown and len(claim.line) < 8 else score > 500

    def is_mated(self, claim, board, move):
        return self.search(board)[0] < -500

    def threatens(self, claim, board, move):
        """The claim's line is the threat, or else the move and the capture of a man that was attacked."""
        victim = chess.square(*claim.line[-1].target)
        was_attacked = board.color_at(victim) == board.turn and board.is_attacked_by(not board.turn, victim)
        return (len(claim.line) == 2 and was_attacked) or self.gains(board, move, 1)

    def holds(self, claim, board, move):
        """No move of the line, by either side, loses a pawn and a half."""
        boards = boards_of(claim)
        return all(self.loss(each, after.peek()) < 150 for each, after in pairwise(boards))

    def falls_short(self, claim, board, move):
        return self.search(board)[0] - self.search(board, move)[0] >= 30

    def falls(self, claim, board, move):
        return self.fall(board, move) >= 1

    def defends(self, claim, board, move):
        """The best reply does not mate, nor win material on a square that the claim is about."""
        after = boards_of(claim)[1]
        if after.is_game_over():
            return True
        score, (reply, *_) = self.search(after)
        taken = WORTH.get(board.piece_type_at(move.to_square), 0)
        is_there = reply.to_square in [chess.square(*at) for at in claim.squares[2:]] and after.is_capture(
            reply
        )
        return score < MATE - 5 and not (is_there and self.gains(after, reply, taken + 1))


def verdict(claim, fen, judge):
    """How the claim was checked, and whether it passed."""
    if not is_well_formed(claim, fen):
        return "its men and its line", False
    if (check := judge.check_of(claim.kind)) and claim.line:
        board = chess.Board(claim.fen)
        return "a deeper search", check(claim, board, board.parse_uci(claim.line[0].uci))
    if claim.kind in POSITIONAL and claim.line:
        return "the position", POSITIONAL[claim.kind](Arrival.of(claim))
    return "its men and its line", True


def claims_in(advice):
    plans = filter(None, (*advice.plans, advice.their_plan))
    return [(claim, advice.fen) for each in (advice, *plans) for claim in each.claims]


def games(count, develop):
    """Amateurs' and masters' in turn, from the tuning part of each file or from the part after it."""
    files = CASES.parent / "files"
    with (
        lzma.open(files / "amateurs.pgn.xz", "rt") as amateurs,
        (files / "masters.pgn").open(encoding="latin-1") as masters,
    ):
        for stream in (amateurs, masters) * (0 if develop else 600):
            chess.pgn.skip_game(stream)
        read = (chess.pgn.read_game(stream) for _ in range(500) for stream in (amateurs, masters))
        return list(islice((game for game in read if game.end().ply() >= 40), count))


def measure_claims(positions, reviews, judge, develop):
    chance, claims, seconds = random.Random(0), [], []
    played = games(max(positions, 2 * reviews), develop)
    for game in played[:positions]:
        board = chance.choice(list(game.mainline())[12:-1][:80]).board()
        began = time.process_time()
        claims += claims_in(chessroute.advise(board, engine=None))
        seconds.append(time.process_time() - began)
    for game in played[: 2 * reviews : 2]:
        for moment in chessroute.review(game, engine=None).moments:
            claims += [(claim, moment.advice.fen) for claim in moment.claims] + claims_in(moment.advice)
    counts, false = Counter(), Counter()
    for claim, fen in claims:
        how, is_true = verdict(claim, fen, judge)
        for name in (how, "any of these", *["a deeper search, of `wins`"] * (claim.kind == "wins")):
            counts[name] += 1
            false[name] += not is_true
        if not is_true:
            print(
                f"false: {claim.kind}: {claim.text} [{claim.fen}] {' '.join(map(str, claim.line))}",
                flush=True,
            )
    heading("claims checked by", "false")
    for name in sorted(counts):
        row(name, share(false[name], counts[name]))
    print(f"\nAdvice took {statistics.median(seconds):.2f} CPU seconds at the median.")


def measure_themes(cases):
    counts, hits = Counter(), Counter()
    for case in cases:
        plan = chessroute.advise(case["fen"], plan=case["move"], top=1, engine=None, book="none").plans[0]
        for name in (case["theme"], "all"):
            counts[name] += 1
            hits[name] += plan.claims[0].kind in THEMES[case["theme"]]
    heading("theme", "the first reason is the theme's")
    for name in (*THEMES, "all"):
        row(name, share(hits[name], counts[name]))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--only", choices=("claims", "themes"))
    parser.add_argument("--positions", type=int, default=300)
    parser.add_argument("--reviews", type=int, default=8)
    flags = parser.parse_args()
    if not CASES.exists() or not (stockfish := find_stockfish()):
        print("skipped: this needs Stockfish and the shared cases")
        return
    if flags.only != "themes":
        with chess.engine.SimpleEngine.popen_uci(stockfish, timeout=60) as process:
            sizes = (2, 0) if flags.quick else (flags.positions, flags.reviews)
            measure_claims(*sizes, Judge(process), flags.develop)
    if flags.only != "claims":
        measure_themes(sample("themes.jsonl", 2 if flags.quick else 103, develop=flags.develop))


if __name__ == "__main__":
    main()
