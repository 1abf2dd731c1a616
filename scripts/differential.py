#!/usr/bin/env python3
"""Plays seeded random games in other engines, and compares overrule's moves with theirs at every ply.

    pip install -r scripts/requirements.txt
    cargo build --release
    python3 scripts/differential.py [--games N] [--seed N] [--program FILE] [VARIANT ...]
"""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

import chess.variant
import draughts
import pyffish

PROGRAM = Path(__file__).resolve().parent.parent / "target" / "release" / "overrule"
LONGEST_GAME = 200
# Draws the start of each game, where that is shuffled.
STARTS = random.Random()


class Peer(Protocol):
    """A game in another engine, with moves written as overrule writes them."""

    def moves(self) -> list[str]: ...

    def play(self, move: str) -> None: ...

    def position(self) -> str | None: ...


class PythonChess:
    def __init__(self, name: str) -> None:
        self.board = chess.variant.find_variant(name)()

    def moves(self) -> list[str]:
        return [move.uci() for move in self.board.legal_moves]

    def play(self, move: str) -> None:
        self.board.push_uci(move)

    def position(self) -> str | None:
        # It orders a pocket in its own way.
        head, bracket, tail = self.board.fen(en_passant="fen").partition("[")
        pocket, closing, fields = tail.partition("]")
        return "".join([head, bracket, *sorted(pocket, key="QRBNPqrbnp".index), closing, fields])


class Chess960(PythonChess):
    def __init__(self, dice: random.Random) -> None:
        self.board = chess.Board.from_chess960_pos(dice.randrange(960))

    def position(self) -> str | None:
        return str(self.board.shredder_fen(en_passant="fen"))


class FairyStockfish:
    def __init__(self, name: str) -> None:
        # Asked for a variant that it lacks, it would play chess without a word.
        if name not in pyffish.variants():
            raise SystemExit(f"this pyffish has no variant {name}")
        self.name = name
        self.fen: str = pyffish.start_fen(name)

    def moves(self) -> list[str]:
        return list(pyffish.legal_moves(self.name, self.fen, []))

    def play(self, move: str) -> None:
        self.fen = pyffish.get_fen(self.name, self.fen, [move])

    def position(self) -> str | None:
        # It writes the en passant square only where a pawn can capture there.
        return None


class WithoutPassing(FairyStockfish):
    """A game with no en passant, whose positions can be compared too."""

    def position(self) -> str | None:
        # Once makruk's count has begun, it writes that in place of the clock.
        return self.fen if self.fen.split()[3] == "-" else None


class Shogi(WithoutPassing):
    def __init__(self) -> None:
        super().__init__("shogi")
        self.fen = pyffish.get_fen(self.name, self.fen, [])

    def is_drop_mate(self, move: str) -> bool:
        return (
            move.startswith("P@")
            and pyffish.gives_check(self.name, self.fen, [move])
            and not pyffish.legal_moves(self.name, self.fen, [move])
        )

    def moves(self) -> list[str]:
        # It lets a dropped pawn give mate, and scores that as a loss.
        return [move for move in super().moves() if not self.is_drop_mate(move)]


class Reversi(FairyStockfish):
    def __init__(self) -> None:
        super().__init__("flipello")
        # It has White begin.
        self.fen = self.fen.replace(" w ", " b ")

    def texts(self) -> dict[str, str]:
        return {move[2:] if "@" in move else "pass": move for move in super().moves()}

    def moves(self) -> list[str]:
        texts = self.texts()
        # It has both players pass before the game is over.
        replies = pyffish.legal_moves(self.name, self.fen, [texts["pass"]]) if "pass" in texts else ["@"]
        return list(texts) if any("@" in reply for reply in replies) else []

    def play(self, move: str) -> None:
        super().play(self.texts()[move])

    def position(self) -> str | None:
        return f"{self.fen.partition('[')[0]} {self.fen.split()[1]}"


class Draughts:
    def __init__(self, name: str, size: int) -> None:
        self.board = draughts.Board(variant=name)
        self.size = size
        self.merges_routes = name != "english"
        self.counts_from_white = name == "russian"

    def square(self, number: int) -> str:
        row, column = divmod(number - 1, self.size // 2)
        row = self.size - 1 - row if self.counts_from_white else row
        return f"{'abcdefghij'[column * 2 + 1 - row % 2]}{self.size - row}"

    def texts(self) -> dict[str, draughts.Move]:
        chosen: dict[object, tuple[str, draughts.Move]] = {}
        for move in self.board.legal_moves():
            path = move.steps_move
            text = ("x" if move.captures else "-").join(map(self.square, path))
            # Where kings fly, chains with the same ends and captures are one move.
            key = (path[0], path[-1], frozenset(move.captures)) if self.merges_routes else text
            if key not in chosen or text < chosen[key][0]:
                chosen[key] = (text, move)
        return dict(chosen.values())

    def moves(self) -> list[str]:
        return list(self.texts())

    def play(self, move: str) -> None:
        self.board.push(self.texts()[move])

    def position(self) -> str | None:
        return None


LICHESS = "chess crazyhouse antichess atomic 3check kingofthehill racingkings horde"
FAIRY = "losalamos gardner capablanca shatranj knightmate berolina grasshopper extinction breakthrough duck"
PEERS: dict[str, Callable[[], Peer]] = {
    **{name: partial(PythonChess, name) for name in LICHESS.split()},
    **{name: partial(FairyStockfish, name) for name in FAIRY.split()},
    **{name: partial(WithoutPassing, name) for name in ["xiangqi", "makruk"]},
    "chess960": partial(Chess960, STARTS),
    "shogi": Shogi,
    "reversi": Reversi,
    "russian": partial(Draughts, "russian", 8),
    "checkers": partial(Draughts, "english", 8),
    "international": partial(Draughts, "standard", 10),
}


@dataclass
class Ply:
    """What the peer says after some moves."""

    start: str
    played: list[str]
    moves: list[str]
    position: str | None


def random_game(peer: Peer, dice: random.Random) -> list[Ply]:
    start = peer.position() or "start"
    plies = [Ply(start, [], sorted(peer.moves()), peer.position())]
    while plies[-1].moves and len(plies) <= LONGEST_GAME:
        move = dice.choice(plies[-1].moves)
        peer.play(move)
        plies.append(Ply(start, [*plies[-1].played, move], sorted(peer.moves()), peer.position()))
    return plies


def disagreement(program: Path, variant: str, ply: Ply) -> str | None:
    line = " ".join(ply.played)
    command = [str(program), "moves", variant, "--json", "--position", ply.start, "--play", line]
    ours = json.loads(subprocess.run(command, capture_output=True, check=False, text=True).stdout)
    if ours.get("moves") == ply.moves and ply.position in (None, ours["position"]):
        return None
    return f"from: {ply.start}\n  after: {line}\n  overrule: {ours}\n  the peer: {ply.position or ''} {ply.moves}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help=", ".join(PEERS))
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--program", type=Path, default=PROGRAM, help="the overrule to test")
    arguments = parser.parse_args()
    if unknown := set(arguments.variants) - set(PEERS):
        parser.error(f"no peer plays {', '.join(sorted(unknown))}")
    program = arguments.program.resolve()
    if not program.exists() and not program.with_suffix(".exe").exists():
        parser.error("run `cargo build --release` first, or name the program with --program")

    status = 0
    for variant in arguments.variants or PEERS:
        dice = random.Random(f"{variant} {arguments.seed}")
        STARTS.seed(arguments.seed)
        plies = [ply for _ in range(arguments.games) for ply in random_game(PEERS[variant](), dice)]
        with ThreadPoolExecutor() as pool:
            found = next(filter(None, pool.map(partial(disagreement, program, variant), plies)), None)
        print(f"{variant}: {f'DIFFERS {found}' if found else f'agrees in {len(plies)} positions'}", flush=True)
        status |= found is not None
    print(f"seed {arguments.seed}")
    return status


if __name__ == "__main__":
    sys.exit(main())
