"""Where puzzles that release 1.0.0 pickled look for their rules."""

from chessroute.puzzles.regroup.rules import RegroupRules

Rules = RegroupRules
