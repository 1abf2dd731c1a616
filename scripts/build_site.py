"""Builds the workbench as a folder that any static host can serve.

    python3 scripts/build_site.py [FOLDER]

It needs Rust's target wasm32-unknown-unknown. The folder is target/site-files unless one is given.
"""

import gzip
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = "wasm32-unknown-unknown"
MOST_BYTES = 3_000_000


def engine() -> bytes:
    build = ROOT / "target" / "wasm"
    command = ["cargo", "build", "--locked", "--profile", "site", "--target", TARGET, "--target-dir", str(build)]
    command += ["--no-default-features", "--features", "workbench", "--example", "site"]
    # The usual megabyte of stack is too little. Optimising for size alone would inline too little for the engine's loops.
    options = "-C link-arg=-zstack-size=8388608 -C llvm-args=-inline-threshold=20"
    flags = {"CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS": options}
    if subprocess.run(command, cwd=ROOT, env=os.environ | flags, check=False).returncode != 0:
        sys.exit(f"the engine could not be built; if its target is missing, run: rustup target add {TARGET}")
    return (build / TARGET / "site" / "examples" / "site.wasm").read_bytes()


def site() -> dict[str, bytes]:
    web = ROOT / "src" / "web"
    # The site's transport.js takes the place of the server's.
    paths = [*sorted((web / "page").iterdir()), *sorted((web / "site").glob("*.js"))]
    files = {path.name: path.read_bytes() for path in paths} | {"engine.wasm": engine()}
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    contents = {"version": version, "files": ["./", *(name for name in files if name != "offline.js")]}
    files["offline.js"] = files["offline.js"].replace(b'{ version: "", files: [] }', json.dumps(contents).encode())
    return files


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "target" / "site-files"
    if folder.exists() and any(folder.iterdir()) and not (folder / "engine.wasm").exists():
        sys.exit(f"{folder} holds something else; give a new or an empty folder")
    files = site()
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    size = sum(len(gzip.compress(content)) for content in files.values())
    print(f"wrote {folder}: {size / 1e6:.2f} MB with gzip")
    if size > MOST_BYTES:
        sys.exit(f"that is more than {MOST_BYTES / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
