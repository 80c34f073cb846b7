"""Records what a release offers: `python -m tests.compatibility.record COMMIT`."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent


def record(commit):
    archive = subprocess.check_output(["git", "archive", commit], cwd=HERE.parents[1])
    with tempfile.TemporaryDirectory() as source:
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
        version = tomllib.loads(Path(source, "pyproject.toml").read_text())["project"]["version"]
        facts = subprocess.check_output([sys.executable, HERE / "surface.py"], cwd=source)
    path = HERE / "releases" / f"{version}.txt"
    path.write_bytes(facts)
    return path


if __name__ == "__main__":
    print(record(sys.argv[1]))
