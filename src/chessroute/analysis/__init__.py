"""What is so in a position or a line, as facts with no words: gains, motifs, structure, play-outs, proofs."""
