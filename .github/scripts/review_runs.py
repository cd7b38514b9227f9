#!/usr/bin/env python3
"""Checks and scores the runs that a branch adds to data/submissions, and reports in Markdown.

The branch is only read, through Git. The tasks are those built into `sysmobench`, or into the
binary that SYSMOBENCH_BIN names, so nothing else in the branch has a say in a score.
Exits with 1 if the runs cannot be taken as they are. A low score is no such case.
"""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

SUBMISSIONS = "data/submissions/"
NAME = r"\w[\w.-]*"
ENTRY_FILE = re.compile(rf"{NAME}/entry\.yaml", re.ASCII)
RUN_FILE = re.compile(rf"({NAME})/({NAME})/run_([1-9]\d*)/((?:{NAME}/)?{NAME})", re.ASCII)
REPAIR_FILES = ("repaired/", "repair_calls.json")
PLAIN_FILE_MODES = ("100644", "100755")
SCORES = ("overall", "p1", "p2", "p3", "p4")

Row = dict[str, str]


@dataclass(frozen=True, order=True)
class Run:
    entry: str
    system: str
    number: int

    def __str__(self) -> str:
        return f"{self.entry}/{self.system}/run_{self.number}"


def git(*args: str) -> bytes:
    done = subprocess.run(["git", *args], stdout=subprocess.PIPE, check=False)
    if done.returncode != 0:
        sys.exit(2)
    return done.stdout


def sysmobench(*args: str | Path) -> subprocess.CompletedProcess[str]:
    command = [os.environ.get("SYSMOBENCH_BIN", "sysmobench"), *args]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def stored_files(commit: str) -> dict[str, tuple[str, str]]:
    """The mode and the blob of each file, by its path from data/submissions."""
    listing = git("ls-tree", "-r", "-z", "--full-tree", commit, SUBMISSIONS)
    files = {}
    for line in listing.decode(errors="replace").split("\0")[:-1]:
        mode, _, blob, path = line.split(maxsplit=3)
        files[path.removeprefix(SUBMISSIONS)] = (mode, blob)
    return files


def code(text: object) -> str:
    """Text that stays text in Markdown, even in a table."""
    return "`" + re.sub(r"[`|\s\x00-\x1f]+", " ", str(text)).strip() + "`"


class Review:
    def __init__(self, base: str, head: str, scratch: Path) -> None:
        self.before = stored_files(git("merge-base", base, head).decode().strip())
        self.after = stored_files(head)
        self.data = scratch / "data"
        self.scratch = scratch
        self.problems: list[str] = []

    def refuse(self, what: object, why: str) -> None:
        self.problems.append(f"{code(what)} {why}")

    def added_runs(self) -> list[Run]:
        """The runs that are new, or newly repaired. Any other change is a problem."""
        runs = set()
        for path in sorted(self.before.keys() | self.after.keys()):
            if path in self.before:
                if self.after.get(path) != self.before[path]:
                    self.refuse(path, "is stored already, and must stay as it is")
            elif self.after[path][0] not in PLAIN_FILE_MODES:
                self.refuse(path, "is a link or a submodule; commit the file itself")
            elif found := RUN_FILE.fullmatch(path):
                run = Run(found[1], found[2], int(found[3]))
                is_stored = any(old.startswith(f"{run}/") for old in self.before)
                if is_stored and not found[4].startswith(REPAIR_FILES):
                    self.refuse(path, "changes a stored run; file a new run instead")
                else:
                    runs.add(run)
            elif not ENTRY_FILE.fullmatch(path):
                self.refuse(path, "is neither `ENTRY/entry.yaml` nor in `ENTRY/SYSTEM/run_N/`")
        return sorted(runs)

    def write_data_folder(self, runs: list[Run]) -> None:
        """A data folder with these runs and nothing else."""
        wanted = tuple(part for run in runs for part in (f"{run}/", f"{run.entry}/entry.yaml"))
        for path, (mode, blob) in self.after.items():
            is_sound = RUN_FILE.fullmatch(path) or ENTRY_FILE.fullmatch(path)
            if path.startswith(wanted) and is_sound and mode in PLAIN_FILE_MODES:
                file = self.data / "submissions" / path
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(git("cat-file", "blob", blob))
        systems = sorted({run.system for run in runs})
        settings = {"format": 1, "hide_builtin_entries": True, "systems": systems}
        (self.data / "settings.yaml").write_text(json.dumps(settings), encoding="utf-8")

    def score(self, runs: list[Run]) -> dict[Run, Row]:
        """Each run's row of runs.csv, with the model that its entry names."""
        self.write_data_folder(runs)
        out = self.scratch / "out"
        built = sysmobench("build", "--data", self.data, "--out", out)
        for line in built.stderr.replace(f"{self.scratch}{os.sep}", "").splitlines():
            if line.startswith(("warning: ", "error: ")):
                self.problems.append(code(line.removeprefix("error: data/settings.yaml: ")))
        rows = {}
        for board in ("evaluated", "forks") if built.returncode == 0 else ():
            folder = out / "boards" / board
            entries = json.loads((folder / "data.json").read_bytes())["entries"]
            models = {entry["id"]: entry["model"] or "" for entry in entries}
            with (folder / "runs.csv").open(encoding="utf-8", newline="") as table:
                for row in csv.DictReader(table):
                    run = Run(row["entry"], row["system"], int(row["run"]))
                    rows[run] = row | {"model": models.get(run.entry, "")}
        for run in runs:
            if run not in rows:
                self.refuse(run, "could not be scored")
            elif rows[run]["status"] == "incomplete":
                self.refuse(run, f"has no score: {code(rows[run]['failure'])}")
        for entry in sorted({run.entry for run, row in rows.items() if not row["model"]}):
            self.refuse(f"{entry}/entry.yaml", "must name the `model` that wrote the runs")
        return {run: rows[run] for run in runs if run in rows}

    def compare_with_reply(self, run: Run) -> str:
        """Says whether the run's modules are those that `submit` reads out of its reply."""
        folder = self.data / "submissions" / str(run)
        if not (folder / "reply.md").is_file():
            return "no reply"
        target = ["--task", run.system, "--entry", "again", "--data", str(self.scratch / "again")]
        filed = sysmobench("submit", folder / "reply.md", *target)
        again = modules(Path(filed.stdout.strip())) if filed.returncode == 0 else {}
        if modules(folder) == again:
            return "as in its reply"
        self.refuse(run, "has a spec that is not the one in its `reply.md`")
        return "edited"


def modules(folder: Path) -> dict[str, list[bytes]]:
    """The lines of each module, whatever ends them. An empty file is no module."""
    texts = {file.name: file.read_bytes().strip() for file in folder.glob("*.tla")}
    return {name: text.splitlines() for name, text in texts.items() if text}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", help="the branch that the runs are for, such as origin/main")
    parser.add_argument("head", nargs="?", default="HEAD", help="the commit that has them")
    args = parser.parse_args()

    print("## Submitted runs\n")
    with tempfile.TemporaryDirectory() as scratch:
        review = Review(args.base, args.head, Path(scratch))
        runs = review.added_runs()
        rows = review.score(runs) if runs else {}
        if rows:
            print("| Run | Model | Overall | P1 | P2 | P3 | P4 | Spec |")
            print("|---|---|--:|--:|--:|--:|--:|---|")
        for run, row in rows.items():
            scores = [f"{100 * float(row[key]):.1f}" if row[key] else "-" for key in SCORES]
            model = code(row["model"]) if row["model"] else "-"
            print("|", " | ".join([code(run), model, *scores, review.compare_with_reply(run)]), "|")
    if review.problems:
        print("\n### To mend\n")
        print("\n".join(f"- {problem}" for problem in review.problems))
        return 1
    print("\nAll checks pass." if runs else "This change adds no run.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
