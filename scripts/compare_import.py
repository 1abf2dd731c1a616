#!/usr/bin/env python3
"""Plays seeded random games of an ini file's variants in pyffish, and holds what `import` makes of them to those games.

    pip install -r scripts/requirements.txt
    python3 scripts/compare_import.py FILE.ini [NAME ...] [--games N] [--plies N] [--seed N] [--record FILE]

The comparison is a test in tests/suite/import.rs, which this runs. With `--record`, the games are only saved.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TypedDict

import pyffish

PROJECT = Path(__file__).resolve().parent.parent


class Game(TypedDict):
    """`positions` and `legal` have an entry for each ply and for the end. `result` is `*` if the game was cut short."""

    variant: str
    played: list[str]
    positions: list[str]
    legal: list[str]
    result: str


def result(value: int, position: str) -> str:
    """pyffish gives a score for the player to move."""
    if value == 0:
        return "1/2-1/2"
    return "1-0" if (value > 0) == (position.split()[1] == "w") else "0-1"


def play(name: str, dice: random.Random, longest: int) -> Game:
    game = Game(variant=name, played=[], positions=[], legal=[], result="*")
    played, positions = game["played"], game["positions"]
    start = pyffish.start_fen(name)
    seen: set[tuple[str, ...]] = set()
    while True:
        # pyffish replays the moves at every call. Only a repetition needs more than the last two.
        line = (positions[-2], played[-2:]) if len(played) > 2 else (start, played)
        position = pyffish.get_fen(name, *line)
        legal = sorted(set(pyffish.legal_moves(name, *line)))
        positions.append(position)
        game["legal"].append(" ".join(legal))
        standing = tuple(position.replace("~", "").split()[:2])
        if legal:
            is_over, value = pyffish.is_optional_game_end(name, *((start, played) if standing in seen else line))
        else:
            is_over, value = True, pyffish.game_result(name, *line)
        seen.add(standing)
        if is_over:
            game["result"] = result(value, position)
        if is_over or len(played) == longest:
            return game
        played.append(dice.choice(legal))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--plies", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--record", type=Path, metavar="FILE")
    arguments = parser.parse_args()

    text = arguments.file.read_text(encoding="utf-8-sig")
    built_in = set(pyffish.variants())
    pyffish.load_variant_config(text)
    # It keeps its own game where a section has the same name.
    loaded = set(pyffish.variants()) - built_in
    names = arguments.names or [name for name in re.findall(r"^\[([^:\]]+)", text, re.MULTILINE) if name in loaded]
    if missing := set(names) - loaded:
        parser.error(f"pyffish did not load {', '.join(sorted(missing))} from the file")

    with tempfile.TemporaryDirectory() as folder:
        recording = arguments.record or Path(folder) / "games.jsonl"
        with recording.open("w") as lines:
            for name in names:
                dice = random.Random(f"{arguments.seed} {name}")
                for _ in range(arguments.games):
                    print(json.dumps(play(name, dice, arguments.plies)), file=lines)
        if arguments.record:
            return 0
        paths = {"IMPORT_DEFINITIONS": str(arguments.file.resolve()), "IMPORT_RECORDING": str(recording)}
        command = ["cargo", "test", "--test", "suite", "import::imported_games_agree", "--", "--nocapture"]
        return subprocess.run(command, cwd=PROJECT, env=os.environ | paths, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
