"""All limits, in one place. Past one, a question is refused with `LimitError`."""

MAX_DIGITS = 100
"""Digits in a coordinate or a board's side."""

MAX_SQUARES = 10**8
"""Squares in one search, unless `max_squares` raises it."""

MAX_COST = 10**18
"""The cost of a square, of a move and of a route. Two such add up within 64 bits."""

MAX_COUNTED_SQUARES = 10**7
"""Squares that lie on the shortest routes of one count."""

MAX_COUNT_STEPS = 3 * 10**8
"""Moves tried in such a count, with more for rides and for numbers of many digits: about a minute's work."""

MAX_COUNT_TERMS = 10**8
"""Terms of the polynomials in a count by formula, times the modulus's length in tens of bits."""

MAX_BINOMIAL_BITS = 10**6
"""Bits in the number of a bishop's routes."""

MAX_MOVES_OF_ALL_ROUTES = 100_000
"""Moves in each route, where all of them are listed."""

MAX_WALK_TABLE = 10**8
"""Squares times moves: the squares that a walk of an exact length can reach, and the piece's moves there."""

MAX_WALK_STEPS = 10**9
"""That table times the length, in a count of walks; squares times waves, in the search for one."""

MAX_EXACT_WALK_STEPS = 2 * 10**11
"""That table times the square of the length, in a count with no modulus, whose digits grow with it."""

MAX_POWERED_SQUARES = 400
"""Squares on which walks of any length are counted modulo a number."""

MAX_SURVEYED_SQUARES = 200 * 200
"""Squares of a board on which a piece is described, since each takes a search."""

MAX_STATES = 2 * 10**7
"""States in one puzzle, of about 100 bytes each, unless `max_states` raises it."""

MAX_MANOEUVRE_STATES = 10**6
"""States in the search for one man's manoeuvre, unless `max_states` raises it."""

MAX_HELPERS = 2
"""Moves by other men in one manoeuvre."""

MAX_ENDING_STATES = 12 * 10**8
"""Positions in one table of an ending, unless `max_states` raises it; in all its tables, twice as many."""

MAX_BROWSER_ENDING_STATES = 2 * 10**6
"""The same on the static site, where four men on 8×8 would take minutes."""

MAX_ENDING_MEN = 32
"""Men in a table of an ending, each of whom is an axis of an array."""

MAX_PROOF_SECONDS = 8
"""Work on an ending of many pawns, counted in nominal seconds. It grows in step with `max_states`."""

MAX_PROOF_PAWNS = 24
"""Pawns in such an ending."""

MAX_PROOF_STRUCTURES = 400_000
"""Pawn structures that one proof keeps, of 2 KB each."""

MAX_QUEEN_STRUCTURES = 2000
"""Pawn structures, by estimate, that may follow a promotion which is to be played out to mate."""

MAX_ADVICE_TABLE_MEN, MAX_PLAIN_ADVICE_TABLE_MEN = 4, 3
"""Men in an ending whose tables the adviser solves, with Numba and without it."""

MAX_ADVICE_PROOF_SECONDS, MAX_REVIEW_PROOF_SECONDS = 3, 2
"""Work on pawn proofs, in nominal seconds: for one position's advice, and for a whole game."""

MAX_CACHE_BYTES, MAX_TABLE_CACHE_BYTES = 2**28, 2**31
"""Each kind of work in the cache, and solved tables there. Past it, what is unused for longest is deleted."""

MAX_SETUP_SQUARES = 100 * 100
"""Squares of a setup's board."""

MAX_SETUP_MOVES = 10**6
"""Moves that a setup's kinds of men have from all their squares together."""

MAX_STARS = 1000
"""Stars in one puzzle."""

MAX_PUZZLES = 600
"""Puzzles on one worksheet."""

MAX_PUZZLE_SIDE = 26
"""Squares along a side of a generated puzzle's board."""

MAX_SHEET_TEXT = 500
"""Characters in a worksheet's title or instructions."""

MAX_PUZZLE_NAME = 100
"""Characters in the name under a puzzle."""

MAX_MARKED_CASES = 10_000
"""Cases on which a pupil's program is run."""

MAX_PROGRAM_OUTPUT, MAX_PROGRAM_MEMORY = 2**20, 2**31
"""Bytes that a pupil's program may print in one run, and may hold in memory."""

MAX_CLASS_BYTES, MAX_CLASS_FILES = 2**29, 50_000
"""What a class's zips may unpack to, all together."""

MAX_INNER_ZIP_BYTES, MAX_ZIP_DEPTH = 2**27, 4
"""What a zip inside the class's zip or folder may unpack to, and how deep zips may lie in one another."""

MAX_PUPILS_PROGRAMS = 20
"""Programs in what one pupil hands in, each of which is tried."""

MAX_COMPILE_SECONDS = 60
"""For compiling a pupil's program."""

MAX_RAYS = 256
"""Directions of one piece."""

MAX_LISTED_MOVES = 10_000
"""A longer route is given as legs alone."""

MAX_LINE_LENGTH = 16 * 2**20
"""Characters in one line of a file."""

MAX_GAME_WORDS = 100_000
"""Moves, move numbers and comments in one game."""

MAX_REQUEST_BYTES = 2**20
MAX_REQUEST_SECONDS = 10

MAX_BROWSER_SECONDS = 30
"""For such a request on the static site, where Python is slower and has no Numba."""

MAX_UPLOAD_BYTES = 64 * 2**20
"""A file that is given to the web page: some 15,000 games, as lichess exports them with clocks and evals."""

MAX_WORKERS = 16
"""Requests that the web server works on at once. Others wait."""

MAX_LONG_CALLS, MAX_LONG_CALL_SECONDS = 2, 300
"""Long calls, such as reviews, that go on past a request's time together, and the time for each."""

MAX_MAPPED_SIDE = 1000
"""Squares along a side of a board that the web page draws whole."""

MAX_SHOWN_PLIES = 2000
"""Half-moves of a game on the web page."""

MAX_BOOK_GAMES = 300_000
"""Games in a book of schemes, each of which takes about 10 KB while it is built."""

MAX_PLAN_MOVES = 12
"""Moves in a plan that a user asks to have judged."""

MAX_ENGINE_SECONDS = 4
"""For one search by a UCI engine."""

MAX_ENGINE_WAIT = 60
"""The seconds that a UCI engine may take to greet, to load or to answer, before it is called broken."""
