#!/usr/bin/env python3
"""The benchmark's peers that are Python packages. Each job prints how much it did in a second.

    peers.py playouts GAME       OpenSpiel plays random games: plies
    peers.py write SMALL LARGE   python-chess writes 1,000 random games, and ten copies of them: games
    peers.py read FILE           python-chess reads games: games
"""

import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

GAMES = 1000
PLIES = 80


def playouts(name: str) -> Callable[[], int]:
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, player + 1) for player in range(2)]

    def play(seed: int) -> int:
        state = game.new_initial_state()
        # The whole game is played in C++.
        pyspiel.evaluate_bots(state, bots, seed)
        return int(state.move_number())

    return lambda: sum(play(seed) for seed in range(GAMES))


def write(small: str, large: str) -> Callable[[], int]:
    import chess.pgn

    dice = random.Random(1)

    def record() -> str:
        board = chess.Board()
        while board.ply() < PLIES and (moves := list(board.legal_moves)):
            board.push(dice.choice(moves))
        return f"{chess.pgn.Game.from_board(board)}\n\n"

    def work() -> int:
        text = "".join(record() for _ in range(GAMES))
        Path(small).write_text(text)
        Path(large).write_text(text * 10)
        return GAMES

    return work


def read(path: str) -> Callable[[], int]:
    import chess.pgn

    def work() -> int:
        with open(path) as file:
            return sum(1 for _ in iter(lambda: chess.pgn.read_game(file), None))

    return work


def main() -> None:
    jobs: dict[str, Callable[..., Callable[[], int]]] = {"playouts": playouts, "write": write, "read": read}
    work = jobs[sys.argv[1]](*sys.argv[2:])
    began = time.perf_counter()
    print(work() / (time.perf_counter() - began))


if __name__ == "__main__":
    main()
