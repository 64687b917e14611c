"""Put the site together: python3 scripts/assemble_site.py PROGRAM SITE.

PROGRAM is the folder that wasm-bindgen wrote, with Stockfish's two files added. Each file gets a version in its name,
so an update never mixes old files with new. It fails if too much must arrive before the first frame.
"""

import hashlib
import re
import subprocess
import sys
from pathlib import Path

FIRST_FRAME_LIMIT = 6_500_000
WEB = Path("assets/web")
# Each may name only files that come before it.
ORDER = [
    "icon-192.png",
    "icon-512.png",
    "manifest.json",
    "disk.js",
    "download.js",
    "engine.js",
    "history.js",
    "keys.js",
    "net.js",
    "page.js",
]
LATER_FONTS = ["bold", "bold-tw", "text-tw", "names"]


def version(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:10]


def packed(contents: bytes) -> bytes:
    """Plain gzip, but 4% smaller than zlib makes it."""
    return subprocess.run(["libdeflate-gzip", "-12", "-c"], input=contents, stdout=subprocess.PIPE, check=True).stdout


def filled(source: Path, words: dict[str, str]) -> bytes:
    """With each word replaced where it is quoted, alone or after `./`, or stands between at signs."""
    if source.suffix == ".png":
        return source.read_bytes()
    pattern = r"""(?<=["/])[\w.-]+(?=")|@[A-Z_]+@"""
    return re.sub(pattern, lambda found: words.get(found[0], found[0]), source.read_text("utf-8")).encode()


def assemble(program: Path, site: Path, web: Path = WEB) -> int:
    """Gives the gzipped bytes before the first frame."""
    code = (program / "xinghua_bg.wasm").read_bytes()
    later = {
        "stockfish.js": (program / "stockfish.js").read_bytes(),
        "stockfish.wasm.gz": packed((program / "stockfish.wasm").read_bytes()),
    } | {f"{font}.otf.gz": packed(Path(f"assets/fonts/{font}.otf").read_bytes()) for font in LATER_FONTS}
    contents = {
        "xinghua.wasm.gz": packed(code),
        "xinghua.js": (program / "xinghua.js").read_bytes(),
    } | later
    words = {"@BYTES@": str(len(code)), "@PACKED_BYTES@": str(len(contents["xinghua.wasm.gz"]))}
    site.mkdir(parents=True, exist_ok=True)
    for name in [*contents, *ORDER]:
        if name in ORDER:
            contents[name] = filled(web / name, words)
        stem, endings = name.split(".", 1)
        words[name] = f"{stem}-{version(contents[name])}.{endings}"
        (site / words[name]).write_bytes(contents[name])
    page = filled(web / "index.html", words)
    words |= {
        "@VERSION@": version(page),
        "@PAGE@": words["page.js"],
        "@FILES@": " ".join(map(words.__getitem__, contents)),
    }
    (site / "index.html").write_bytes(page)
    (site / "offline.js").write_bytes(filled(web / "offline.js", words))
    first = [data for name, data in contents.items() if name not in later]
    return sum(min(len(data), len(packed(data))) for data in [page, *first])


def main(program: str, site: str) -> None:
    size = assemble(Path(program), Path(site))
    print(f"{site}: {size} bytes gzipped before the first frame")
    if size > FIRST_FRAME_LIMIT:
        sys.exit(f"That is over the limit of {FIRST_FRAME_LIMIT}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
