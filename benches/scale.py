"""Two things that must not grow faster than their input: a large file in the window, and own lessons at the start."""

import re
import tempfile
import time
from pathlib import Path

from common import XINGHUA, timed
from desktop import Desktop, virtual_screen
from picture import until
from window import busy_seconds

GAME = '[Event "Club"]\n[White "A{0}"]\n[Black "B"]\n[Result "1-0"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n'


def opening(desktop: Desktop, data: Path, count: int) -> float:
    """The seconds from the start until the window has read the whole file and rests."""
    file = data / f"{count}.pgn"
    file.write_text("".join(map(GAME.format, range(count))))
    start = time.perf_counter()
    with desktop.running([XINGHUA, "--data-dir", str(data), str(file)]) as pid:

        def rests() -> bool:
            before = busy_seconds(pid)
            time.sleep(0.3)
            return 0.2 < before == busy_seconds(pid)

        until(rests, 600)
        return time.perf_counter() - start - 0.3


def own_lessons(data: Path, count: int = 37) -> None:
    (data / "own").mkdir()
    for path in sorted(Path("lessons").glob("*.ron"))[:count]:
        text = re.sub(f'id: "{path.stem}"', f'id: "own-{path.stem}"', path.read_text("utf-8"), count=1)
        (data / "own" / path.name).write_text(text, "utf-8")
    call = [XINGHUA, "--data-dir", str(data), "play", "--lesson", "horse"]
    without, with_them = (min(timed(call + more)[0] for _ in range(5)) for more in ([], ["--lessons", f"{data}/own"]))
    print(f"Start of play: {without * 1000:.0f} ms; with {count} own lessons {with_them * 1000:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, virtual_screen() as screen:
        few, many = (opening(screen, Path(scratch), count) for count in (10_000, 100_000))
        print(f"10,000 games open in {few:.1f} s, and 100,000 in {many:.1f} s: {many / few:.1f} times")
        own_lessons(Path(scratch))
