"""What differs on Windows, tried under Wine. scripts/test-windows runs it."""

import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import chess
import pytest
from common import XINGHUA, objects
from desktop import virtual_screen
from picture import until

HERE = Path(__file__).parent
INTERNET_SETTINGS = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def compile_to(program, source, *flags):
    subprocess.run(["x86_64-w64-mingw32-gcc", *flags, "-o", program, HERE / source], check=True)


class Installed:
    """The program and its data, in folders with Chinese names and spaces."""

    def __init__(self, root):
        self.folder = root / "下载 (2)" / "兴化 象棋"
        self.folder.mkdir(parents=True)
        self.data = root / "王 小明" / "数据"
        shutil.copy(XINGHUA, self.folder)

    def command(self, *arguments):
        program = self.folder / "xinghua.exe"
        return ["wine", str(program), "--lang", "en", "--data-dir", windows_path(self.data), *arguments]

    def run(self, *arguments, typed=""):
        return subprocess.run(self.command(*arguments), input=typed, capture_output=True, text=True, check=False)

    def ask(self, *arguments):
        return objects(self.run(*arguments, "--json").stdout)[0]

    def solve_step(self):
        return self.run("play", "--lesson", "horse:not-safe", typed="Nxe4\n")

    @contextmanager
    def holding(self, path):
        compile_to(self.folder / "hold.exe", "hold.c", "-municode")
        command = ["wine", self.folder / "hold.exe", windows_path(path)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
            assert holder.stdout.readline().strip() == "held"
            yield


@pytest.fixture
def installed(tmp_path):
    return Installed(tmp_path)


def test_progress_and_a_backup_go_through_chinese_and_spaced_paths(installed, tmp_path):
    assert installed.solve_step().returncode == 0
    backup = windows_path(tmp_path / "备份 一月.txt")
    assert installed.ask("backup", backup)["attempts"] == 1
    installed.data = tmp_path / "另一台 电脑"
    assert installed.ask("restore", backup)["attempts"] == 1
    assert installed.ask("progress")["steps_done"] == 1


def test_four_copies_that_write_at_once_lose_no_entry(installed):
    installed.solve_step()
    steps = [f"first-game:{step}" for step in ["rook", "bishop", "castling", "promotion"]]
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda step: installed.run("play", "--lesson", step, typed="show\n"), steps))
    assert [run.returncode for run in runs] == [0] * 4, [run.stderr for run in runs]
    assert installed.ask("progress")["steps_done"] == 5


def test_a_file_that_another_program_holds_open_is_kept_whole_and_replaced_later(installed):
    installed.run("play", "--lesson", "pins")
    (place,) = installed.data.glob("profiles/*/place.ron")
    before = place.read_bytes()
    with installed.holding(place):
        refused = installed.solve_step()
        assert refused.returncode == 1 and "save" in refused.stderr
        assert place.read_bytes() == before
    assert installed.run("play", "--lesson", "forks").returncode == 0
    assert 'lesson: "forks"' in place.read_text()
    assert installed.ask("progress")["steps_done"] == 1
    assert list(place.parent.glob("*place.ron*")) == [place]


@pytest.fixture
def desktop():
    """Wine keeps the screen that it started with, so it must have stopped first."""
    subprocess.run(["wineserver", "--wait"], check=True)
    with virtual_screen() as screen:
        yield screen


def test_stockfish_is_found_beside_the_program_and_gets_no_console(installed, desktop):
    engine = installed.folder / "stockfish-windows-x86-64.exe"
    compile_to(engine, "engine.c")
    command = installed.command("analyse", chess.STARTING_FEN, "--lines", "1", "--json")
    done = subprocess.run(command, env=desktop.environment, capture_output=True, text=True, check=True)
    assert objects(done.stdout)[0]["engine"] == "Stockfish with no window"


def test_the_window_opens_and_takes_a_move(installed, desktop):
    with desktop.running(installed.command("--lesson", "horse:not-safe")):
        until(desktop.board, 120)
        board = desktop.settled()
        desktop.click(board.centre("c3"), board.centre("e4"))
        until(lambda: any('"done":true' in log.read_text() for log in installed.data.glob("profiles/*/attempts.jsonl")))


def set_internet_setting(name, kind, value):
    subprocess.run(["wine", "reg", "add", INTERNET_SETTINGS, "/v", name, "/t", kind, "/d", value, "/f"], check=True)


@pytest.fixture
def system_proxy(monkeypatch):
    for name in ["all_proxy", "https_proxy", "http_proxy"]:
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        proxy.settimeout(120)
        set_internet_setting("ProxyServer", "REG_SZ", f"127.0.0.1:{proxy.getsockname()[1]}")
        set_internet_setting("ProxyEnable", "REG_DWORD", "1")
        yield proxy
        set_internet_setting("ProxyEnable", "REG_DWORD", "0")


def test_lichess_is_reached_through_the_systems_proxy(installed, system_proxy, desktop):
    command = installed.command("--lichess", "https://lichess.test")
    with desktop.running(command, LICHESS_TOKEN="lip_test"):
        connection, _ = system_proxy.accept()
        with connection:
            assert connection.makefile().readline().startswith("CONNECT lichess.test:443")
