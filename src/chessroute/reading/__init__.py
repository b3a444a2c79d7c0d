"""Reading FEN, EPD and PGN as people save them. Every word is accounted for, or the text is refused."""
