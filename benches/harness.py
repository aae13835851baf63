"""What the benchmarks share: generating inputs, and measuring commands."""

import itertools
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

MDBTOOL = str(Path(sys.argv[1]).resolve())
SAMPLES = Path(__file__).resolve().parents[1] / "samples"


def listed(path):
    """The cards of any input, as `list --json` gives them."""
    lines = subprocess.check_output([MDBTOOL, "list", path, "--json"]).splitlines()
    return [json.loads(line) for line in lines]


def sample_like_records():
    """The sample's records without end, each with a name of its own."""
    sample = SAMPLES / "db03a-50cards.mdb"
    data = sample.read_bytes()
    records = [data[card["offset"] :][: card["length"]] for card in listed(sample)]
    for number in itertools.count():
        yield from (record.replace(b"\0", b" %d\0" % number, 1) for record in records)


def write_sample_like(path, size):
    """Writes a 0.3a file of at least `size` bytes."""
    with open(path, "wb") as file:
        for record in sample_like_records():
            if file.tell() >= size:
                return
            file.write(record)


def cpu_seconds(command, status=0):
    """User and system time of one run, whose output is thrown away."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return cpu_seconds_at_exit(child, status)


def cpu_seconds_at_exit(child: "subprocess.Popen[bytes]", status: int) -> float:
    _, ending, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(ending)
    if child.returncode != status:
        sys.exit(f"{child.args!r} exited with {child.returncode}")
    return usage.ru_utime + usage.ru_stime


def medians(runs, *measures):
    """The median of each measure. They take turns, so that a busy moment touches all alike."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds)]


def peak_mebibytes(command):
    """Peak resident memory, by GNU time: a child of Python would start with Python's."""
    timed = ["time", "--format=%M", *command]
    run = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(run.stderr.split()[-1]) / 1024


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def milliseconds(seconds):
    return f"{seconds * 1000:,.{0 if seconds > 0.1 else 1}f} ms"
