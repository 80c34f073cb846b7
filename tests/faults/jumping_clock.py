"""Run as a program: `turnpost`, with a clock that is off by the seconds in the file `offset`."""

import os
import threading
import time
from datetime import UTC, datetime
from pathlib import Path

import time_machine

from turnpost.command import main


def follow_the_file(traveller):
    applied = 0
    while True:
        wanted = int(Path("offset").read_text() or applied)
        if wanted != applied:
            traveller.shift(wanted - applied)
            applied = wanted
        time.sleep(0.05)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "turnpost.settings"
    with time_machine.travel(datetime.now(UTC), tick=True) as traveller:
        threading.Thread(target=follow_the_file, args=[traveller], daemon=True).start()
        main()
