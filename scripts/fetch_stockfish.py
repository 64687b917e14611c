"""Fetch the site's Stockfish, unless it is there already: python3 scripts/fetch_stockfish.py CACHE.

It prints the folder within CACHE that has the files. The package is 161 MB, so nothing else of it is kept.
"""

import base64
import hashlib
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

VERSION = "19.0.0"
INTEGRITY = "sha512-jDyYLbqNpboQcMs5HodTHI2CrKL74zkQWb1+sgoNXw5HI6avTblW4G0X7afFt3BBOc6VbTSkOV64EUxm/DWSpg=="
SOURCE = "https://github.com/nmrugg/stockfish.js"
# The files that are kept, by their names in the package.
FILES = {
    "package/bin/stockfish-19-lite-single.js": "stockfish.js",
    "package/bin/stockfish-19-lite-single.wasm": "stockfish.wasm",
    "package/Copying.txt": "Copying.txt",
}


def download(scratch: Path) -> Path:
    """`npm pack` runs none of the package's scripts. Its own copy goes to `scratch` too."""
    command = ["npm", "pack", f"stockfish@{VERSION}", "--loglevel=error", "--pack-destination", str(scratch)]
    subprocess.run([*command, "--cache", str(scratch / "npm")], check=True, stdout=subprocess.DEVNULL)
    return scratch / f"stockfish-{VERSION}.tgz"


def unpack(package: Path, folder: Path) -> None:
    integrity = "sha512-" + base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode()
    if integrity != INTEGRITY:
        sys.exit(f"{package.name} has the hash {integrity}, and should have {INTEGRITY}.")
    folder.mkdir()
    with tarfile.open(package) as archive:
        for member in archive:
            if member.name in FILES and (file := archive.extractfile(member)):
                (folder / FILES[member.name]).write_bytes(file.read())


def main(cache: str) -> None:
    folder = Path(cache, f"stockfish-{VERSION}").absolute()
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # The folder appears whole or not at all.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            unpacked = Path(scratch, "unpacked")
            unpack(download(Path(scratch)), unpacked)
            unpacked.rename(folder)
    print(folder)


if __name__ == "__main__":
    main(sys.argv[1])
