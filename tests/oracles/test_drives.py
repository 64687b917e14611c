"""A drive that refuses to sync, as some network and virtual ones do."""

import os
import subprocess

from common import XINGHUA, objects

REFUSING = "#include <errno.h>\n" + "".join(
    f"int {name}(int file) {{ errno = EINVAL; return -1; }}\n" for name in ["fsync", "fdatasync"]
)


def test_progress_and_puzzles_are_stored_once(tmp_path):
    shim = tmp_path / "refusing.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", shim], input=REFUSING, text=True, check=True)

    def run(*arguments, typed=""):
        command = [XINGHUA, "--data-dir", tmp_path / "data", "--lang", "en", "--json", *arguments]
        environment = os.environ | {"LD_PRELOAD": str(shim)}
        done = subprocess.run(command, env=environment, input=typed, capture_output=True, text=True, check=True)
        assert done.stderr == ""
        return done.stdout

    run("puzzles", "import", "--kind", "all", "tests/formats/2/pack.ron")
    assert "own-fork" in [puzzle["id"] for puzzle in objects(run("puzzles", "list", "--kind", "all"))]
    run("play", "--lesson", "horse:not-safe", typed="Nxe4\n")
    (log,) = tmp_path.glob("data/profiles/*/attempts.jsonl")
    assert log.read_text().count('"step":"not-safe"') == 1
