"""What the benchmarks share. Each prints its figures beside a peer's from the same run."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any

RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", "target")) / "release"
XINGHUA = os.environ.get("XINGHUA", str(RELEASE / "xinghua"))


def corpus(name: str) -> Path:
    return Path(os.environ["XINGHUA_CORPUS"]) / name


def engine(name: str) -> str:
    """Debian puts its chess engines in a folder that is often not on the path."""
    found = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if found is None:
        raise SystemExit(f"{name} is not installed")
    return found


def peer(name: str) -> str:
    """Builds one of the programs in benches/peers as `XINGHUA` was built, and gives its path."""
    profile = [] if Path(XINGHUA).parent.name == "debug" else ["--release"]
    command = ["cargo", "build", *profile, "--bench", name, "--message-format", "json"]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    built = (json.loads(line) for line in lines)
    return str(next(it["executable"] for it in built if it.get("executable") and it["target"]["name"] == name))


def timed(command: list[str], text: str = "") -> tuple[float, str]:
    """The seconds that a program takes, and its output."""
    start = time.perf_counter()
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=False)
    return time.perf_counter() - start, done.stdout


def objects(output: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in output.splitlines()]


def peak_memory(command: list[str]) -> tuple[float, float]:
    """The seconds that a program takes, and the most megabytes that it holds, by GNU time."""
    start = time.perf_counter()
    measured = ["/usr/bin/time", "-f", "%M", *command]
    done = subprocess.run(measured, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    return time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024
