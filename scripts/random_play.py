"""Plays at random for as long as asked, and tells which promises were broken. See docs/random-play.md."""

import argparse
import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import time
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.random_play.promises import PROMISES
from tests.random_play.run import Run
from tests.random_play.tally import Tally, added_up

MEMORY_DISK = "/dev/shm"
SECONDS_BETWEEN_TALLIES, SECONDS_BETWEEN_PROGRESS_LINES = 1, 30
BY_NUMBER = {each.number: each for each in PROMISES}


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, help="how many steps to take in all (default: 2000)")
    parser.add_argument("--minutes", type=float, help="how long to play; with --steps, whichever comes first")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many processes (default: one a core)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games (default: 0)")
    numbers = list(BY_NUMBER)
    parser.add_argument(
        "--promises", type=int, nargs="+", choices=numbers, default=numbers, help="those to check (default: all)"
    )
    parser.add_argument("--last", type=int, default=6, help="how many steps to print before a fault (default: 6)")
    parser.add_argument("--replay", metavar="GAME", help="play only this game, as a fault names it")
    asked = parser.parse_args()
    if asked.jobs < 1:
        parser.error("--jobs takes 1 or more.")
    asked.jobs = 1 if asked.replay else asked.jobs
    asked.steps = 2000 if asked.steps is None and asked.minutes is None else asked.steps
    return asked


def work(asked, job, pipe, is_stopped):
    """One process's share of the run. It sends its tally now and then, and once more at the end."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it, and stops every job after its next step.
    # Sheets are many small objects, and at its usual pace the garbage collector would take a tenth of the time.
    gc.set_threshold(20_000, 500, 20)
    started = sent = time.monotonic()

    def is_over(tally):
        nonlocal sent
        if (now := time.monotonic()) - sent >= SECONDS_BETWEEN_TALLIES:
            pipe.send(tally)
            sent = now
        has_done_its_share = asked.steps is not None and tally.steps * asked.jobs >= asked.steps
        is_out_of_time = asked.minutes is not None and now - started >= 60 * asked.minutes
        return has_done_its_share or is_out_of_time or is_stopped.is_set()

    with tempfile.TemporaryDirectory(dir=MEMORY_DISK if os.access(MEMORY_DISK, os.W_OK) else None) as folder:
        run = Run(Path(folder), f"{asked.seed}/{job}", [BY_NUMBER[each] for each in asked.promises])
        if asked.replay:
            run.replay(asked.replay, until=is_over)
        else:
            run.play(until=is_over)
    pipe.send(run.tally)


def tallies_so_far(asked):
    """Starts the jobs, and yields the sum of their tallies each time that one reports."""
    os.environ["PYTHONHASHSEED"] = "0"  # Or a set would give its members in another order when a game is replayed.
    context = multiprocessing.get_context("spawn")
    is_stopped, jobs, latest = context.Event(), {}, {}
    signal.signal(signal.SIGINT, lambda *_: is_stopped.set())
    for number in range(asked.jobs):
        receiver, sender = context.Pipe(duplex=False)
        jobs[receiver] = context.Process(target=work, args=(asked, number, sender, is_stopped), daemon=True)
        jobs[receiver].start()
        sender.close()
    while jobs:
        for receiver in wait(list(jobs)):
            with suppress(EOFError):
                latest[receiver] = receiver.recv()
                continue
            (job := jobs.pop(receiver)).join()
            if job.exitcode:
                sys.exit(f"A job ended with status {job.exitcode}.")
        yield added_up(latest.values())


def print_progress(tally, seconds):
    pace = f"{tally.steps / seconds:.0f} a second"
    print(f"After {seconds / 60:.1f} minutes: {tally.steps:,} steps, {pace}. Distinct faults: {len(tally.faults)}.")


def print_counts(tally, promises):
    print(f"{'Activity':<20}{'Done':>8}{'Refused':>9}")
    for activity in sorted(tally.done | tally.refused):
        print(f"{activity:<20}{tally.done[activity]:>8,}{tally.refused[activity]:>9,}")
    print("\nSteps by kind:", ", ".join(f"{kind} {count:,}" for kind, count in tally.steps_by_kind.most_common()))
    print(f"\n{'Promise':<8}{'Compared':>10}{'Broken':>8}")
    for number in promises:
        print(f"{number:<8}{tally.compared[number]:>10,}{tally.times_broken(BY_NUMBER[number]):>8,}")
    print(f"\n{tally.steps:,} steps in {tally.games:,} games, and {tally.seconds:.0f} seconds of processor time.")


def main():
    asked, tally, printed = arguments(), Tally(), set()
    sys.stdout.reconfigure(line_buffering=True)
    started = last_line = time.monotonic()
    for tally in tallies_so_far(asked):
        for sort, fault in tally.faults.items():
            if sort not in printed:
                printed.add(sort)
                print(f"Promise {fault.promise}: {BY_NUMBER[fault.promise].__doc__}\n{fault.told(asked.last)}\n")
        if time.monotonic() - last_line >= SECONDS_BETWEEN_PROGRESS_LINES:
            last_line = time.monotonic()
            print_progress(tally, last_line - started)
    print_counts(tally, asked.promises)
    return 1 if tally.faults else 0


if __name__ == "__main__":
    sys.exit(main())
