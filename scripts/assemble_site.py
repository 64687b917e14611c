"""Put the site together: python3 scripts/assemble_site.py PROGRAM SITE.

PROGRAM is the folder that wasm-bindgen wrote, with Stockfish's two files and the decoder added. Each file gets a
version in its name, so an update never mixes old files with new. It fails if too much must arrive before the first
frame.
"""

import gzip
import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path

FIRST_FRAME_LIMIT = 5_000_000
WEB = Path("assets/web")
# Each may name only files that come before it.
ORDER = [
    "icon-192.png",
    "icon-512.png",
    "manifest.json",
    "disk.js",
    "unpack.js",
    "download.js",
    "engine.js",
    "history.js",
    "keys.js",
    "loading.js",
    "bulk.js",
    "net.js",
    "picker.js",
    "sheet.js",
    "saving.js",
    "sound.js",
    "page.js",
]
ASSETS = Path("assets")
# What the program reads through src/bulk.rs.
BULK = ["puzzles/*.ron", "drills/*.ron", "repertoire/*.ron", "endings.ron", "test-positions.ron", "moves.bin"]
LATER_FONTS = ["bold", "bold-tw", "text-tw", "names"]


def version(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:10]


def versioned(name: str, contents: bytes) -> str:
    stem, endings = name.split(".", 1)
    return f"{stem}-{version(contents)}.{endings}"


def packed(source: Path) -> bytes:
    """With a window as large as the file, and a checksum."""
    command = ["zstd", "--ultra", "-22", "--check", "--quiet", "--stdout", str(source)]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def write_bulk_pack(target: Path) -> None:
    """As assets/web/bulk.js reads it."""
    files = [path for pattern in BULK for path in sorted(ASSETS.glob(pattern))]
    index = [[path.relative_to(ASSETS).as_posix(), path.stat().st_size] for path in files]
    target.write_bytes(json.dumps(index).encode() + b"\n" + b"".join(path.read_bytes() for path in files))


def filled(source: Path, words: dict[str, str]) -> bytes:
    """With each word replaced where it is quoted, alone or after `./`, or stands between at signs."""
    if source.suffix == ".png":
        return source.read_bytes()
    pattern = r"""(?<=["/])[\w.-]+(?=")|@[A-Z_]+@"""
    return re.sub(pattern, lambda found: words.get(found[0], found[0]), source.read_text("utf-8")).encode()


def assemble(program: Path, site: Path, web: Path = WEB) -> int:
    """Gives the bytes before the first frame, from a host that gzips what is not packed."""
    write_bulk_pack(program / "bulk.pack")
    # A host might send `.zst` as a Content-Encoding, for which browsers refuse a window of over 8 MB.
    later = {f"{name}.bin": program / name for name in ["stockfish.js", "stockfish.wasm", "bulk.pack"]}
    later |= {f"{font}.otf.bin": Path(f"assets/fonts/{font}.otf") for font in LATER_FONTS}
    large = {"xinghua.wasm.bin": program / "xinghua_bg.wasm"} | later
    contents = {name: packed(source) for name, source in large.items()}
    sizes = {
        versioned(name, contents[name]): {"packed": len(contents[name]), "unpacked": source.stat().st_size}
        for name, source in large.items()
    }
    words = {"@SIZES@": json.dumps(sizes), "@DECODER@": (program / "zstddec.js").read_text("utf-8")}
    contents["xinghua.js"] = (program / "xinghua.js").read_bytes()
    site.mkdir(parents=True, exist_ok=True)
    for name in [*contents, *ORDER]:
        if name in ORDER:
            contents[name] = filled(web / name, words)
        words[name] = versioned(name, contents[name])
        (site / words[name]).write_bytes(contents[name])
    words["@START@"] = filled(web / "start.js", words).decode()
    page = filled(web / "index.html", words)
    words |= {
        "@VERSION@": version(page),
        "@PAGE@": words["page.js"],
        "@FILES@": " ".join(map(words.__getitem__, contents)),
    }
    (site / "index.html").write_bytes(page)
    (site / "offline.js").write_bytes(filled(web / "offline.js", words))
    first = [data for name, data in contents.items() if name not in later]
    return sum(min(len(data), len(gzip.compress(data))) for data in [page, *first])


def main(program: str, site: str) -> None:
    size = assemble(Path(program), Path(site))
    print(f"{site}: {size} bytes before the first frame")
    if size > FIRST_FRAME_LIMIT:
        sys.exit(f"That is over the limit of {FIRST_FRAME_LIMIT}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
