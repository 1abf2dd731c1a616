"""Feeds overrule damaged copies of the repository's files, and keeps those that it mishandles.

    python3 scripts/fuzz.py target/release/overrule FOLDER --minutes 60

A finding is a crash, a run that takes over a minute, or a verdict that blames overrule and not the file.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import time
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 60
WORDS = re.compile(r"///?.*|\w+|\s+|.")
ODD = [
    "0",
    "-1",
    "17",
    "255",
    "256",
    "65536",
    "2147483647",
    "-2147483648",
    "9" * 20,
    "p16",
    "é",
    "♞",
    '"',
    "\t",
]
FURTHER = [
    "why",
    "why e4",
    "plan",
    "show",
    "show --svg",
    "fmt",
    "record",
    "perft 2",
    "book -o case.html",
    "playtest --games 2 --effort 0 --most-plies 60 --threads 1",
]
OWN_INVARIANTS = ("evaluators_agree", "positions_read_back")


class Damage:
    """Mostly swaps a word for one that follows the same word elsewhere, so that many copies still load."""

    def __init__(self, chance: random.Random, texts: list[str]) -> None:
        self.chance = chance
        self.lines = [line for text in texts for line in text.splitlines(keepends=True)] or [""]
        self.followers: dict[str, list[str]] = defaultdict(list)
        for text in texts:
            words = [word for word in WORDS.findall(text) if word.strip()]
            for word, follower in pairwise(words):
                self.followers[word].append(follower)

    def once(self, text: str) -> str:
        pick, words, lines = self.chance.choice, WORDS.findall(text), text.splitlines(keepends=True)
        places = [index for index, word in enumerate(words) if word.strip() and not word.startswith("//")]
        if len(places) < 2:
            return text + pick(self.lines)
        nth, line, roll = (
            self.chance.randrange(1, len(places)),
            self.chance.randrange(len(lines)),
            pick(range(10)),
        )
        place = places[nth]
        numbers = [index for index in places if words[index].isdigit()] or places
        if roll < 5:
            words[place] = pick(self.followers[words[places[nth - 1]]] or ODD)
        elif roll == 5:
            words[pick(numbers)] = pick(ODD)
        elif roll == 6:
            words[place] = pick(["", words[place] * 2, words[place][:-1], words[place] + pick(ODD)])
        else:
            lines[line] = pick(["", lines[line] * 2, lines[line] + pick(self.lines)])
            return "".join(lines)
        return "".join(words)

    def of(self, text: str) -> str:
        for _ in range(self.chance.choice([1, 1, 1, 2, 3])):
            text = self.once(text)
        return text


class Fuzzer:
    def __init__(self, program: Path, folder: Path, seed: int) -> None:
        self.program, self.folder, self.work = program, folder, folder / f"work-{seed}"
        self.chance, self.counts = random.Random(seed), Counter[str]()
        for source in ("variants", "tests/variants"):
            shutil.copytree(
                ROOT / source, self.work, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.yaml")
            )
        self.rules = [path.read_text() for path in sorted(self.work.rglob("*.rules"))]
        self.rulings = {
            path.name.split(".")[0]: path.read_text() for path in sorted(ROOT.glob("variants/*.yaml"))
        }
        self.records = [
            path.read_text("latin-1")[:3000] for path in sorted(ROOT.glob("tests/data/records/*n"))
        ]
        corpora = (self.rules, list(self.rulings.values()), self.records)
        self.of_rules, self.of_rulings, self.of_records = (Damage(self.chance, texts).of for texts in corpora)

    def run(self, text: str, *arguments: str) -> bool:
        """Writes `text` to the file `case`, with the ending that the arguments give it."""
        name = next((argument for argument in arguments if argument.startswith("case.")), "case.txt")
        (self.work / name).write_text(text)
        command = [str(self.program), *arguments, "--json"]
        try:
            ran = subprocess.run(
                command, cwd=self.work, capture_output=True, text=True, timeout=PATIENCE, check=False
            )
            fault, is_read = self.fault(ran), ran.returncode != 2
        except subprocess.TimeoutExpired:
            fault, is_read = "over a minute", False
        self.counts[f"{arguments[0]}, {'read' if is_read else 'refused'}"] += 1
        if fault:
            self.counts["findings"] += 1
            kept = self.folder / f"{self.work.name}-{self.counts['findings']}-{name}"
            kept.write_text(text)
            print(kept, fault, json.dumps(arguments), flush=True)
        return is_read

    @staticmethod
    def fault(ran: subprocess.CompletedProcess[str]) -> str | None:
        if ran.returncode not in (0, 1, 2) or "panicked" in ran.stderr or "fault in overrule" in ran.stdout:
            return f"status {ran.returncode}: {ran.stderr[:300]!r}"
        reports = json.loads(ran.stdout or "{}").get("variants", [])
        failed = (
            one["name"] for report in reports for one in report.get("invariants", []) if one["failures"]
        )
        return next((name for name in failed if name in OWN_INVARIANTS), None)

    def try_rules(self) -> None:
        text = self.of_rules(self.chance.choice(self.rules))
        if self.run(text, "check", "case.rules"):
            # A deck takes long to verify, however little is asked for.
            effort = ["--play="] if "card" in text else ["--games", "1", "--positions", "60"]
            self.run(text, "verify", "case.rules", "--threads", "1", *effort)
            command, *flags = self.chance.choice(FURTHER).split()
            self.run(text, command, "case.rules", *flags)

    def try_rulings(self) -> None:
        name, text = self.chance.choice(list(self.rulings.items()))
        entry = "rulings:\n  - id: new_" + self.chance.choice(text.split("  - id: "))
        self.run(self.of_rulings(entry), "check", name, "--rulings", "case.yaml")
        found = re.findall(r"position: (\S.*)\n(?:\s+play: (.*))?", text) or [("start", "")]
        position, moves = (part.strip("\"'") for part in self.chance.choice(found))
        self.run("", "why", name, f"--position={self.of_rulings(position)}")
        self.run("", "show", name, f"--position={position}", f"--play={self.of_rulings(moves)}")

    def try_record(self) -> None:
        text = self.chance.choice(self.records)
        variant = [] if "[Variant" in text else ["--variant", "chess" if "Nf3" in text else "checkers"]
        self.run(self.of_records(text), "replay", "case.pgn", *variant)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path, help="where the findings are kept")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    fuzzer = Fuzzer(arguments.program.absolute(), arguments.folder.absolute(), arguments.seed)
    end = time.monotonic() + arguments.minutes * 60
    while time.monotonic() < end:
        fuzzer.chance.choice([fuzzer.try_rules] * 8 + [fuzzer.try_rulings, fuzzer.try_record])()
    print(dict(sorted(fuzzer.counts.items())))
    return int(fuzzer.counts["findings"] > 0)


if __name__ == "__main__":
    sys.exit(main())
