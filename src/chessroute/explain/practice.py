"""What an exercise asks, and what is said of a right move. What a wrong one costs is in `lessons`."""

import chess

from chessroute.positions.board import side_name

FIND_BETTER = "Find a better move than {played}."
FIND_BEST = "Find the best move, and a plan."
FIND_ROUTE = "Where does {man} belong, and by what route?"
KEEP_PROVED = {"win": "Win the ending.", "draw": "Hold the ending."}
KEEP_JUDGED = {
    "win": "The ending is judged much better for you. Keep it so.",
    "draw": "The ending is judged playable. Hold it.",
}

BEST, AS_GOOD, LEARN = "This is the best move.", "This is as good.", "Learn the move: {move}."

# A sound move that is not the plan's.
PLAYABLE = "It is playable, but {fault}. This does not count against you: try again."
LATE = "by now {man} should have arrived"
OTHER_SQUARE = "in this plan {man} has another square"
OTHER_MAN = "in this plan {man} is the one to move"

# A right move, after which the card goes on.
ANSWERED = "Right. {them} answers {answer}. {prompt}"
FOLLOW_UP, GO_ON_TO_WIN, GO_ON_WITH_PLAN = "Follow it up.", "Go on to win.", "Go on with the plan."
FIND_SQUARE = "Now find the square for {man}."
MOVES_SO_FAR = "That is {made} of {moves} moves."

# A right move that ends the card.
RIGHT, MATE, MATED = "Right.", "Checkmate.", "That was as good as any move."
RIGHT_TOO = "Right: {played} is as good as {best}."
ROUTE_CLOSED = "Right. {them}'s answer rules out the rest of the route."
EASY_WIN = "Right. The rest is easy, and the win is proved."
DRAWN, HELD = "Right: the game is drawn.", "Right: you have held the draw."
HELD_SO_FAR = "Right: you have held the draw for {moves} moves."
NOT_SPOILED = "Right: none of your {moves} moves is judged to spoil it."


def task_for(board: chess.Board, task: str, structure: str | None = None) -> str:
    return f"{side_name(board.turn)} to move. {f'Structure: {structure}. ' if structure else ''}{task}"
