"""Records traces of SYSTEM_ID. Run it as `python3 record.py FOLDER`, with the task's folder.

As it stands it drives Python's own BoundedSemaphore. Replace `System` with calls to your real
code, or port this file to that code's language.
"""

import json
import platform
import random
import sys
import threading
from pathlib import Path

SCORED_SEEDS = (1, 2, 3)
EXAMPLE_SEEDS = (101,)
STEPS = 60
PERMITS = 2


class System:
    """The real code. It holds no logic of its own, and reads the state from the real objects."""

    source = f"CPython {platform.python_version()}"
    actions = ("Acquire", "Release")

    def __init__(self) -> None:
        self.semaphore = threading.BoundedSemaphore(PERMITS)

    def call(self, action: str) -> bool:
        """Makes one real call, and says whether the code accepted it."""
        if action == "Acquire":
            return self.semaphore.acquire(blocking=False)
        try:
            self.semaphore.release()
        except ValueError:
            return False
        return True

    def observe(self) -> dict[str, object]:
        return {"free": self.semaphore._value}


def record(seed: int) -> list[dict[str, object]]:
    schedule, system = random.Random(seed), System()
    lines: list[dict[str, object]] = [
        {
            "format": 1,
            "system": "SYSTEM_ID",
            "source": system.source,
            "seed": seed,
            "constants": {"Permits": PERMITS},
            "state": system.observe(),
        }
    ]
    for _ in range(STEPS):
        action = schedule.choice(system.actions)
        if system.call(action):
            lines.append({"action": action, "args": {}, "state": system.observe()})
        else:
            lines.append({"action": action, "args": {}, "refused": True})
    return lines


def main(task: Path) -> None:
    for folder, seeds in (("traces", SCORED_SEEDS), ("examples", EXAMPLE_SEEDS)):
        (task / folder).mkdir(parents=True, exist_ok=True)
        for seed in seeds:
            text = "".join(json.dumps(line) + "\n" for line in record(seed))
            (task / folder / f"seed-{seed}.ndjson").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
