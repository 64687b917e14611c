"""Cut the embedded fonts from Debian's fonts-noto-cjk, fonts-noto-core and fonts-lxgw-wenkai.

Run it from the project's root, with fonttools installed, when a test says that a character has no glyph.
"""

import re
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

SYSTEM = Path("/usr/share/fonts")
SIMPLIFIED, TRADITIONAL = 2, 3  # faces of the Noto Sans CJK collections


def encoded(encoding: str, first_bytes: range) -> set[str]:
    pairs = (bytes([first, second]) for first in first_bytes for second in range(0x40, 0xFF))
    return {text for pair in pairs if len(text := pair.decode(encoding, "ignore")) == 1}


def cut(source: str, face: int, characters: set[str], family: str, target: str) -> None:
    font = TTFont(SYSTEM / source, fontNumber=face, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=[0, 1, 2, 4, 6, 13, 14]))
    subsetter.populate(text="".join(characters))
    subsetter.subset(font)
    # The licence reserves the original names for the unmodified fonts.
    for record in font["name"].names:
        if record.nameID in (1, 4, 6):
            record.string = family
    if "CFF " in font:
        font["CFF "].cff.fontNames = [family]
    font.save(Path("assets/fonts") / target)


def main() -> None:
    locales = {path.stem: path.read_text("utf-8") for path in Path("assets/locales").glob("*.ftl")}
    content = [*Path("lessons").glob("*.ron"), *Path("assets").glob("*.ron"), *Path("assets/repertoire").glob("*.ron")]
    lessons = "".join(path.read_text("utf-8") for path in content)
    source = "".join(path.read_text("utf-8") for path in Path("src").rglob("*.rs"))
    latin = {chr(code) for code in range(0x20, 0x180)}
    used = set("".join(locales.values()) + lessons + source) | latin
    # Always the same set, so that a visitor's copy stays good when the texts change.
    names = encoded("gbk", range(0x81, 0xFF)) | encoded("big5", range(0xA1, 0xFA))
    titles = "".join(re.findall(r"title:\s*\(.*?\),\s*\n", lessons, re.DOTALL))
    titles += Path("assets/openings.ron").read_text("utf-8")
    taiwan = locales["zh-Hant"] + "".join(re.findall(r'hant:\s*"(.*?)"', lessons))
    regular, bold = "opentype/noto/NotoSansCJK-Regular.ttc", "opentype/noto/NotoSansCJK-Bold.ttc"
    cut(regular, SIMPLIFIED, used, "XingHuaText", "text.otf")
    cut(regular, SIMPLIFIED, names, "XingHuaNames", "names.otf")
    cut(regular, TRADITIONAL, {c for c in taiwan if ord(c) > 0x2E00}, "XingHuaTextTW", "text-tw.otf")
    cut(bold, SIMPLIFIED, set("".join(locales.values()) + titles) | latin, "XingHuaBold", "bold.otf")
    cut(bold, TRADITIONAL, {c for c in locales["zh-Hant"] + titles if ord(c) > 0x2E00}, "XingHuaBoldTW", "bold-tw.otf")
    cut("truetype/noto/NotoSansSymbols2-Regular.ttf", -1, set("♔♕♖♗♘♙♚♛♜♝♞♟"), "XingHuaFigures", "figures.ttf")
    discs = set("帥將仕士車相象馬兵卒炮砲楚河漢界興")
    cut("truetype/lxgw-wenkai/LXGWWenKai-Bold.ttf", -1, discs, "XingHuaDiscs", "discs.ttf")


if __name__ == "__main__":
    main()
