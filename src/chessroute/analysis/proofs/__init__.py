"""Proved results of endings: the sources of proof, one prover over them, and its best lines."""
