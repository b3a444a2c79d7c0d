import pytest

import chessroute


@pytest.mark.parametrize(
    ("fen", "move", "purpose", "words"),
    [
        ("8/4k3/8/8/4K3/4P3/8/8 b", "Ke6", "opposition", "from the key squares d5, e5 and f5"),
        ("8/2k5/p1P5/P1K5/8/8/8/8 w", "Kd5", "triangulation", "the same position, with Black to move"),
        ("5k2/8/8/8/1P6/8/8/3K4 w", "Kc2", "key square", "a6, b6 or c6"),
        ("8/p7/P3K3/8/8/2k5/8/8 w", "Kd5", "shouldering", "it needs d4"),
        ("8/8/8/8/P7/5k2/8/K7 b", "Ke4", "pawn's square", "steps into the square of the pawn on a4"),
        ("8/8/8/8/8/P5k1/8/K7 w", "a4", "pawn's square", "is outside the pawn's square"),
        ("8/3K1k2/8/4P3/8/8/8/8 w", "e6+", "escort", "guards every square"),
        ("7K/8/k1P5/7p/8/8/8/8 w", "Kg7", "two aims", "c7 loses, to Kb7"),
        ("8/8/4k3/8/4K3/8/4P3/8 w", "e3", "spare move", "must give way"),
        ("7k/ppp5/8/PPP5/8/8/8/7K w", "b6", "breakthrough", "a pawn queens"),
        ("8/8/8/3K4/8/1Q6/2p5/1k6 b", "Ka1", "stalemate", "Qxc2 would leave no legal move"),
        ("8/6K1/8/8/8/8/1kpQ4/8 b", "Kb1", "stalemate", "cannot take the pawn without stalemate"),
        ("8/6K1/8/8/1Q6/8/pk6/8 b", None, "stalemate", "must let it out or stalemate it"),
        ("8/2P5/8/8/3r4/8/2K5/k7 w", "c8=R", "stalemate", "a queen would allow Rc4+"),
        ("8/4k3/8/6KP/8/3B4/8/8 b", None, "wrong corner", "h8"),
        ("7k/5K2/8/4N3/8/3B4/8/8 w", None, "wrong corner", "from h8"),
        ("8/8/8/8/4k3/8/4K3/R7 w", "Ra5", "confinement", "shuts in the king"),
    ],
)
def test_a_textbook_ending_gets_its_idea(fen, move, purpose, words):
    plan = chessroute.advise(fen, engine=None).plans[0]
    assert (plan.steps[0].san if move else None, plan.purpose) == (move, purpose)
    assert words in " ".join(plan.reasons)


def test_the_right_bishop_and_a_centre_pawn_get_no_word_of_a_corner():
    for fen in ("8/4k3/8/6KP/8/4B3/8/8 b", "8/4k3/8/8/4K3/4P3/8/8 b"):
        assert "corner" not in str(chessroute.advise(fen, engine=None))


def test_kings_that_merely_face_each_other_are_not_said_to_have_the_opposition():
    """White has a spare move, and so wins whoever is to move."""
    (plan,) = chessroute.advise("8/4k3/8/8/3K4/4P3/8/8 w", top=1, engine=None).plans
    assert (plan.steps[0].san, plan.purpose) == ("Ke5", "key square")
    assert "Ke5 takes the opposition" not in str(plan)


def test_a_side_that_loses_only_by_having_to_move_is_told_so():
    (plan,) = chessroute.advise("8/8/8/2Kp4/3Pk3/8/8/8 w", engine=None).plans
    assert plan.reasons[1] == "White is in zugzwang: with Black to move, White would not lose."


def test_a_proof_that_counts_no_moves_claims_no_longest_resistance():
    advice = chessroute.advise("8/1pp5/8/1PP5/8/8/5k2/7K w", engine=None)
    assert (advice.outcome, advice.plans[0].reasons[0]) == ("loss", "It loses, as every move does.")


@pytest.mark.usefixtures("shallow_endings")
def test_in_an_unproved_pawn_ending_a_fact_replaces_filler():
    advice = chessroute.advise("8/8/5k2/3p1p2/3P1P2/8/4K3/8 w", engine=None)
    assert advice.outcome is None
    assert (advice.best_plan or advice).claims[0].kind == "safe move"


def test_with_no_idea_there_is_only_the_fact():
    (plan,) = chessroute.advise("7k/8/5K2/8/8/8/8/R7 w", top=1, engine=None).plans
    assert plan.reasons == ("No move mates sooner.",)
