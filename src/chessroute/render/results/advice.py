"""Pictures of advice."""

from dataclasses import replace

import chess

from chessroute.adviser.advice import Advice, Plan
from chessroute.explain.claims import Claim
from chessroute.positions.board import side_name
from chessroute.render.picture import Arrow, Key, Picture
from chessroute.render.results.positions import position_diagram
from chessroute.render.results.schemes import scheme_diagram

_PLANS_DRAWN, _PLIES_DRAWN = 4, 3
_SCHEME_SERIES = _PLANS_DRAWN + 1
_RESULTS = {"win": " wins", "draw": " draws", "loss": " loses", None: ""}


def picture(result: object) -> Picture | None:
    if isinstance(result, Advice):
        return _advice(result)
    if isinstance(result, Claim):
        arrows = [
            Arrow(step.start, step.target, ply % 2) for ply, step in enumerate(result.line[:_PLIES_DRAWN])
        ]
        return Picture([replace(position_diagram(chess.Board(result.fen)), arrows=arrows)], result.text)
    return None


def _caption(plan: Plan) -> str:
    notes = ["your plan" if plan.asked else plan.purpose]
    if plan.holds is False:
        notes.append(f"{plan.stopped_by} stops it" if plan.stopped_by else "it does not hold")
    return f"{plan.notation} ({'; '.join(notes)})"


def _advice(advice: Advice) -> Picture:
    board, plans, best = chess.Board(advice.fen), advice.plans[:_PLANS_DRAWN], advice.best_move
    diagram = position_diagram(board, plans)
    legend = [Key(series, _caption(plan)) for series, plan in enumerate(plans)]
    if best is None:
        return Picture([diagram], advice.warnings[0])
    if all(plan.steps[0] != best for plan in plans):
        diagram = replace(diagram, arrows=[*diagram.arrows, Arrow(best.start, best.target, len(plans))])
        legend.insert(0, Key(len(plans), f"{best} (best move)"))
    diagrams = [diagram]
    if scheme := advice.scheme:
        beside = replace(scheme_diagram(scheme, _SCHEME_SERIES), caption="Scheme")
        diagrams = [replace(diagram, caption="Plans"), beside]
        legend.append(Key(_SCHEME_SERIES, f"{scheme.title}: {', '.join(map(str, scheme.routes))}"))
    return Picture(diagrams, f"{side_name(board.turn)} to move{_RESULTS[advice.outcome]}: {best}", legend)
