"""`python -m chessroute`."""

from chessroute.cli import main

if __name__ == "__main__":
    main()
