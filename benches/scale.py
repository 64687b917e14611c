"""What must not grow faster than its input, or at all: a large file, long lists, and own lessons at the start."""

import json
import re
import tempfile
import time
from pathlib import Path

from common import XINGHUA, timed
from desktop import Desktop, virtual_screen
from picture import until
from window import busy_seconds

GAME = '[Event "Club"]\n[White "A{0}"]\n[Black "B"]\n[Result "1-0"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n'
PLAY_TAB = (42, 340)
PROGRESS_TAB = (42, 408)
PROFILES_BUTTON = (960, 40)


def await_rest(pid: int) -> None:
    """It returns 0.3 s after the window has come to rest."""

    def rests() -> bool:
        before = busy_seconds(pid)
        time.sleep(0.3)
        return 0.2 < before == busy_seconds(pid)

    until(rests, 600)


def opening(desktop: Desktop, data: Path, count: int) -> float:
    """The seconds from the start until the window has read the whole file and rests."""
    file = data / f"{count}.pgn"
    file.write_text("".join(map(GAME.format, range(count))))
    start = time.perf_counter()
    with desktop.running([XINGHUA, "--data-dir", str(data), str(file)]) as pid:
        await_rest(pid)
        return time.perf_counter() - start - 0.3


def fill(data: Path, games: int, profiles: int, attempts: int) -> None:
    """The first profile is in use and has the games. Each of the others has the attempts."""
    for number in range(profiles):
        folder = data / "profiles" / f"{number:016x}"
        (folder / "games").mkdir(parents=True)
        entries: list[dict[str, object]] = [{"id": f"{number:032x}", "kind": "named", "name": f"P{number}"}]
        score = {"kind": "puzzle", "difficulty": 900, "clean": True, "stars": 3, "points": 100}
        for serial in range(attempts if number else 0):
            entries.append({"id": f"{number:016x}{serial + 1:016x}", "puzzle": f"p{serial}"} | score)
        lines = [json.dumps({"format": 1, "at": 1_790_000_000_000} | entry) + "\n" for entry in entries]
        (folder / "attempts.jsonl").write_text("".join(lines))
    for number in range(games):
        game = f"(format: 2, started: {number}, pgn: {json.dumps(GAME.format(number))})"
        (data / "profiles" / f"{0:016x}" / "games" / f"{number}.ron").write_text(game)
    (data / "settings.ron").write_text(f'(format: 1, welcomed: true, profile: "P0", profile_folder: "{0:016x}")')


def visit(desktop: Desktop, data: Path, points: list[tuple[int, int]]) -> str:
    """Starts the window and clicks its way to a list."""
    (data / "profiles" / f"{0:016x}" / "place.ron").unlink(missing_ok=True)
    log = data / "frames"
    command = [XINGHUA, "--data-dir", str(data), "--lang", "en"]
    with log.open("w") as frames, desktop.running(command, frames, XINGHUA_FRAME_LOG="1") as pid:
        until(lambda: "frame" in log.read_text(), 600)
        for point in points:
            await_rest(pid)
            earlier = len(log.read_text())
            desktop.click(point)
        await_rest(pid)
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
    times = re.findall(r"frame (\d+) (\d+)", log.read_text()[earlier:])
    longest = max(int(search) + int(rest) for search, rest in times)
    return f"longest frame {longest / 1000:.0f} ms, peak memory {int(peak) / 1024:.0f} MB"


def lists(desktop: Desktop, scratch: Path) -> None:
    for name, games, profiles, points in [
        ("Play", 5, 1, [PLAY_TAB]),
        ("Play", 5_000, 1, [PLAY_TAB]),
        ("Profiles", 0, 2, [PROGRESS_TAB, PROFILES_BUTTON]),
        ("Profiles", 0, 40, [PROGRESS_TAB, PROFILES_BUTTON]),
    ]:
        data = scratch / f"{games}-{profiles}"
        fill(data, games, profiles, 20_000)
        for run in ("first", "second"):
            print(f"{name}, {games} games, {profiles} profiles, {run} run: {visit(desktop, data, points)}", flush=True)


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
        lists(screen, Path(scratch))
        own_lessons(Path(scratch))
