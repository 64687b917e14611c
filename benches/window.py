"""The window's start, memory, idle work and frame times, beside a bare Bevy window."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from common import XINGHUA, peer
from desktop import Desktop, virtual_screen
from picture import DARK, until
from PIL import ImageGrab

LEVEL_6 = '(format: 2, pgn: "[Event \\"?\\"] *", setup: Some((opponent: BuiltIn(6))))'


def start_up(desktop: Desktop, command: list[str]) -> tuple[float, float]:
    """The seconds until a board is on the screen, and the peak megabytes two seconds later."""

    def shows_frame() -> bool:
        row = ImageGrab.grab((0, 400, 1280, 401), xdisplay=desktop.display)
        return any(colour == DARK for _, colour in row.getcolors(1280) or [])

    start = time.perf_counter()
    with desktop.running(command) as pid:
        until(shows_frame, pause=0.01)
        seconds = time.perf_counter() - start
        time.sleep(2)
        peak = next(line for line in Path(f"/proc/{pid}/status").read_text().splitlines() if line.startswith("VmHWM"))
    return seconds, int(peak.split()[1]) / 1024


def busy_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def idle(desktop: Desktop, ours: list[str]) -> None:
    with desktop.running([*ours, "--lesson", "horse"]) as pid:
        desktop.ready()
        screens = ["lesson", "puzzle", "game", "progress", "today", "settings"]
        for name, key in zip(screens, ["ctrl+1", "ctrl+2", "ctrl+3", "ctrl+4", "ctrl+0", "F10"], strict=True):
            desktop.xdotool("key", key, "sleep", 3)
            before = busy_seconds(pid)
            time.sleep(10)
            print(f"Idle, {name}: {(busy_seconds(pid) - before) / 10:.1%} of a core", flush=True)


def report(name: str, lines: list[str]) -> None:
    frames = [[int(word) / 1000 for word in line.split()[1:]] for line in lines if line.startswith("frame ")]
    rest = statistics.quantiles((frame[1] for frame in frames), n=100)[98]
    longest = max(frame[0] for frame in frames)
    print(
        f"{name}, {len(frames)} frames: our systems {rest:.2f} ms at the 99th percentile; slices up to {longest:.1f} ms"
    )


def frames(desktop: Desktop, ours: list[str], data: Path) -> None:
    profile = next(data.glob("profiles/*"))
    (profile / "new-game.ron").write_text(LEVEL_6)
    (profile / "place.ron").write_text('(format: 1, screen: "sandbox", game: Some(""))')
    with (
        (data / "log").open("w") as log,
        (data / "log").open() as reader,
        desktop.running(ours, log, XINGHUA_FRAME_LOG="1"),
    ):
        desktop.xdotool("sleep", 2, "search", "--name", "XingHua", "windowfocus")
        board = desktop.ready()
        desktop.xdotool("mousemove", *board.centre("e2"), "mousedown", 1, "sleep", 0.5)
        reader.readlines()
        for step in range(600):
            desktop.xdotool("mousemove", *board.centre("abcdefgh"[step % 8] + "3456"[step // 8 % 4]), "sleep", 0.03)
        report("Dragging", reader.readlines())
        desktop.xdotool("mousemove", *board.centre("e2"), "mouseup", 1, "key", "Escape")
        for move in ["a3", "h3", "b3", "g3", "d3", "e3"]:
            desktop.enter(move)
            desktop.xdotool("sleep", 5)
        lines = [line for line in reader if line.startswith("frame ")]
        report("Thinking", [line for line in lines if int(line.split()[1]) >= 1000])
        report("Moving, saving and thinking", lines)


def main() -> None:
    bare = peer("bare_bevy")
    with virtual_screen() as desktop, tempfile.TemporaryDirectory() as data:
        ours = [XINGHUA, "--data-dir", data, "--lang", "zh-Hans"]
        Path(data, "settings.ron").write_text("(format: 1, welcomed: true)")
        lesson = [*ours, "--lesson", "horse:not-safe"]
        runs = [(start_up(desktop, lesson), start_up(desktop, [bare])) for _ in range(7)]
        for index, unit in enumerate(["s to the first frame", "MB at the peak"]):
            mine, theirs = (statistics.median(run[side][index] for run in runs) for side in (0, 1))
            print(f"{mine:.2f} {unit}; bare Bevy {theirs:.2f}; {mine / theirs:.2f} times", flush=True)
        idle(desktop, ours)
        frames(desktop, ours, Path(data))


if __name__ == "__main__":
    main()
