"""Changes some settings in a `.env` file, and keeps every other line."""

import os
import re
import tempfile
from pathlib import Path

_ASSIGNMENT = re.compile(r"(?:export )?(\w+)=")


def update(path: Path, values: dict[str, str], *, if_missing: dict[str, str]) -> None:
    """The file changes whole or not at all, and only its owner can read it."""
    path = path.resolve()
    old = path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []
    lines, present = [], set()
    for line in old:
        name = found[1] if (found := _ASSIGNMENT.match(line)) else ""
        present.add(name)
        lines.append(f"{name}={values[name]}" if name in values else line)
    lines += [f"{n}={value}" for n, value in (if_missing | values).items() if n not in present]
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write("\n".join(lines) + "\n")
        if path.exists() and os.name == "posix" and os.geteuid() == 0:
            os.chown(draft, path.stat().st_uid, path.stat().st_gid)  # the site must still read it
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
