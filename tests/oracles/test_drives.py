"""Drives that do not support syncing, as some network and virtual ones, and drives on which it fails."""

import os
import subprocess

from common import XINGHUA, objects


def syncing_gives(error, folder):
    """The environment in which it does."""
    functions = [f"int {name}(int file) {{ errno = {error}; return -1; }}\n" for name in ["fsync", "fdatasync"]]
    shim = folder / f"{error}.so"
    source = "#include <errno.h>\n" + "".join(functions)
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", shim], input=source, text=True, check=True)
    return os.environ | {"LD_PRELOAD": str(shim)}


def run(folder, environment, *arguments, typed=""):
    command = [XINGHUA, "--data-dir", folder / "data", "--lang", "en", "--json", *arguments]
    return subprocess.run(command, env=environment, input=typed, capture_output=True, text=True, check=False)


def test_where_syncing_is_not_supported_progress_and_puzzles_are_stored_once(tmp_path):
    environment = syncing_gives("EINVAL", tmp_path)

    def output(*arguments, typed=""):
        done = run(tmp_path, environment, *arguments, typed=typed)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    output("puzzles", "import", "--kind", "all", "tests/formats/2/pack.ron")
    assert "own-fork" in [puzzle["id"] for puzzle in objects(output("puzzles", "list", "--kind", "all"))]
    output("play", "--lesson", "horse:not-safe", typed="Nxe4\n")
    (log,) = tmp_path.glob("data/profiles/*/attempts.jsonl")
    assert log.read_text().count('"step":"not-safe"') == 1


def test_where_syncing_fails_nothing_counts_as_saved_and_no_good_file_is_replaced(tmp_path):
    run(tmp_path, os.environ, "play", "--lesson", "horse:not-safe")
    (place,) = tmp_path.glob("data/profiles/*/place.ron")
    before = place.read_bytes()
    environment = syncing_gives("EIO", tmp_path)
    for arguments in [
        ["play", "--lesson", "board"],
        ["puzzles", "import", "--kind", "all", "tests/formats/2/pack.ron"],
        ["backup", tmp_path / "backup.txt"],
    ]:
        done = run(tmp_path, environment, *arguments)
        assert done.returncode == 1 and "Input/output error" in done.stdout + done.stderr, done
    assert place.read_bytes() == before and not (tmp_path / "backup.txt").exists()
