"""Print the licences of everything in a build: python3 scripts/licences.py TARGET [STOCKFISH [DECODER]].

STOCKFISH is the program that goes with the build. For the site, the two are the folders that fetch_packages.py gave.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from fetch_packages import DECODER, STOCKFISH

RULE = "=" * 80
STOCKFISH_SOURCE = "https://github.com/official-stockfish/Stockfish"


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--features", "sound"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def notice_of_package() -> str:
    return (
        f"Stockfish.js {STOCKFISH.version} (lite, single thread): GPL-3.0, {STOCKFISH.source}\n"
        f"It is Stockfish, {STOCKFISH_SOURCE}, built for browsers, and is unchanged from the npm package `stockfish`."
    )


def notice_of_program(program: Path) -> str:
    run = subprocess.run([program.resolve()], input="uci\nquit\n", check=True, stdout=subprocess.PIPE, text=True)
    found = re.search(r"^id name Stockfish (\S+)", run.stdout, re.MULTILINE)
    if found is None:
        sys.exit(f"{program} does not call itself Stockfish.")
    version = found[1]
    is_release = re.fullmatch(r"[\d.]+", version)
    source = f"{STOCKFISH_SOURCE}/tree/sf_{version}" if is_release else STOCKFISH_SOURCE
    return f"Stockfish {version}: GPL-3.0-or-later, {source}"


def main(target: str, stockfish: str | None = None, decoder: str | None = None) -> None:
    tree = cargo("tree", "--target", target, "--edges", "normal", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]
    gpl = Path("LICENSE").read_text("utf-8")
    texts = {
        gpl: ["XingHua"],
        Path("assets/fonts/OFL.txt").read_text("utf-8"): ["Fonts"],
    }
    listing = []
    for crate in crates:
        if crate["source"] is None or (crate["name"], f"v{crate['version']}") not in used:
            continue
        listing.append(f"{crate['name']} {crate['version']}: {crate['license']}, {crate['repository']}")
        for path in sorted(Path(crate["manifest_path"]).parent.iterdir()):
            if path.is_file() and re.match("licen[cs]e|copying|notice|unlicense", path.name, re.IGNORECASE):
                texts.setdefault(path.read_text("utf-8", "replace"), []).append(crate["name"])
    parts = ["XingHua is free software under GPL-3.0-or-later. It is built from these crates:\n", *listing]
    if stockfish is not None:
        parts.append("\nIt comes with a chess engine, which is a separate program:\n")
        if target.startswith("wasm32"):
            parts.append(notice_of_package())
            texts.setdefault(Path(stockfish, "Copying.txt").read_text("utf-8"), []).append("Stockfish.js")
        else:
            parts.append(notice_of_program(Path(stockfish)))
            texts[gpl].append("Stockfish")
    if decoder is not None:
        parts.append("\nThe page unpacks its files with Zstandard's decoder, unchanged from this npm package:\n")
        parts.append(f"{DECODER.name} {DECODER.version}: MIT AND BSD-3-Clause, {DECODER.source}")
        texts.setdefault(Path(decoder, "LICENSE").read_text("utf-8"), []).append(DECODER.name)
    parts += [f"\n{RULE}\n{', '.join(dict.fromkeys(names))}\n{RULE}\n{text}" for text, names in texts.items()]
    sys.stdout.buffer.write("\n".join(parts).encode("utf-8-sig"))


if __name__ == "__main__":
    main(*sys.argv[1:])
