"""Fetch the site's npm packages, unless they are there already: python3 scripts/fetch_packages.py CACHE.

It prints the folder within CACHE of each, one a line. Stockfish's is 161 MB, so only the files in use are kept.
"""

import base64
import hashlib
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    integrity: str
    source: str
    # The files that are kept, by their names in the package.
    files: dict[str, str]

    @property
    def label(self) -> str:
        return f"{self.name}-{self.version}"


STOCKFISH = Package(
    name="stockfish",
    version="19.0.0",
    integrity="sha512-jDyYLbqNpboQcMs5HodTHI2CrKL74zkQWb1+sgoNXw5HI6avTblW4G0X7afFt3BBOc6VbTSkOV64EUxm/DWSpg==",
    source="https://github.com/nmrugg/stockfish.js",
    files={
        "package/bin/stockfish-19-lite-single.js": "stockfish.js",
        "package/bin/stockfish-19-lite-single.wasm": "stockfish.wasm",
        "package/Copying.txt": "Copying.txt",
    },
)
DECODER = Package(
    name="zstddec",
    version="0.3.4",
    integrity="sha512-3Y/NMP6MNdp9b0fWhjCUGiybog7RC3EbUSIJLWnfjylOvnbuGykeu4zYUuH4IRLy5xI7NytXTHN3CWQKIN3cSg==",
    source="https://github.com/donmccurdy/zstddec",
    files={"package/dist/zstddec.mjs": "zstddec.js", "package/LICENSE": "LICENSE"},
)


def download(package: Package, scratch: Path) -> Path:
    """`npm pack` runs none of the package's scripts. Its own copy goes to `scratch` too."""
    command = ["npm", "pack", f"{package.name}@{package.version}", "--loglevel=error"]
    places = ["--pack-destination", str(scratch), "--cache", str(scratch / "npm")]
    subprocess.run([*command, *places], check=True, stdout=subprocess.DEVNULL)
    return scratch / f"{package.label}.tgz"


def unpack(package: Package, tarball: Path, folder: Path) -> None:
    integrity = "sha512-" + base64.b64encode(hashlib.sha512(tarball.read_bytes()).digest()).decode()
    if integrity != package.integrity:
        sys.exit(f"{tarball.name} has the hash {integrity}, and should have {package.integrity}.")
    folder.mkdir()
    with tarfile.open(tarball) as archive:
        for member in archive:
            if member.name in package.files and (file := archive.extractfile(member)):
                (folder / package.files[member.name]).write_bytes(file.read())


def fetch(package: Package, cache: Path) -> Path:
    folder = cache.absolute() / package.label
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # The folder appears whole or not at all.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            unpacked = Path(scratch, "unpacked")
            unpack(package, download(package, Path(scratch)), unpacked)
            unpacked.rename(folder)
    return folder


def main(cache: str) -> None:
    for package in [STOCKFISH, DECODER]:
        print(fetch(package, Path(cache)))


if __name__ == "__main__":
    main(sys.argv[1])
