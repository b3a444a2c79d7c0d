// The game that the view opens on: a main line of the Ruy Lopez, stopped where White's knight sets out.

export const EXAMPLE = `[Event "Ruy Lopez, Chigorin Defence"]

e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2 Nc6 d5 Nd8 Nf1 Ne8 a4 Rb8 *`;

export const EXAMPLE_PLY = 26;
