"""Timing and reporting for the benchmarks. Rivals take turns, so that noise falls on them alike."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).parent
CLOCK = [sys.executable, HERE.parents[1] / "examples/clock_solitaire.py"]


def seconds(*jobs, rounds):
    """Return each job's mean time. Medians are less steady on a machine with two speeds."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return map(statistics.mean, times)


class Timed:
    """A bot that notes the CPU time of each move that is not forced. Use it with one worker."""

    def __init__(self, bot):
        self.bot, self.times = bot, []

    def __call__(self, turn):
        start = time.process_time()
        move = self.bot(turn)
        if len(turn.moves) > 1:
            self.times.append(time.process_time() - start)
        return move


def run(*command, quiet=True):
    """Run a program, and return its peak memory in megabytes."""
    output = subprocess.DEVNULL if quiet else None
    process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


@contextmanager
def c_baseline():
    """Compile the plain C loop that plays Clock, with a compiler named cc."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "baseline"
        source = HERE / "clock_baseline.c"
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
        yield program


def slowness(baseline_speed):
    """Return the factor for times recorded where the C baseline played this many games a second."""
    with c_baseline() as baseline:
        [taken] = seconds(lambda: run(baseline, 10**7), rounds=3)
    return baseline_speed / (10**7 / taken)


def report(name, value, *, least=None, most=None, detail="", is_fatal=False):
    """Print a figure beside its target. Times are noisy, so only a wrong answer is fatal."""
    met = value >= least if most is None else value <= most
    target = f">= {least}" if most is None else f"<= {most}"
    print(f"{name:52} {value:8.3g}  {target:8} {'met' if met else 'MISSED':6} {detail}", flush=True)
    if is_fatal and not met:
        sys.exit(f"{name}: {value}")
