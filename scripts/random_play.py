"""Plays at random for as long as asked, and tells which promises were broken. See docs/random-play.md."""

import argparse
import gc
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.random_play.promises import PROMISES
from tests.random_play.run import Run


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--steps", type=int, default=2000, help="how many steps to take (default: 2000)")
    length.add_argument("--minutes", type=float, help="how long to play")
    parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games (default: 0)")
    numbers = [each.number for each in PROMISES]
    parser.add_argument(
        "--promises", type=int, nargs="+", choices=numbers, default=numbers, help="those to check (default: all)"
    )
    parser.add_argument("--every-fault", action="store_true", help="also list each fault, with its last step")
    return parser.parse_args()


def print_faults(run, promise, every_fault):
    shortest = run.shortest_fault(promise)
    print(f"Promise {promise.number}: {promise.__doc__}\nThe shortest game that broke it:\n{shortest}\n")
    for fault in run.faults[promise] if every_fault else ():
        print(f"At step {fault.found_after:,}: {fault.steps[-1]}\n  {fault.message}\n")


def print_counts(run, promises):
    print(f"{'Activity':<20}{'Done':>8}{'Refused':>9}")
    for activity in sorted(run.done | run.refused):
        print(f"{activity:<20}{run.done[activity]:>8,}{run.refused[activity]:>9,}")
    print("\nSteps by kind:", ", ".join(f"{kind} {count:,}" for kind, count in run.steps_by_kind.most_common()))
    print(f"\n{'Promise':<8}{'Compared':>10}{'Broken':>8}{'First at step':>15}")
    for promise in promises:
        faults = run.faults[promise]
        first = f"{faults[0].found_after:,}" if faults else ""
        print(f"{promise.number:<8}{run.cases_checked[promise]:>10,}{len(faults):>8,}{first:>15}")
    print(f"\n{run.steps:,} steps in {run.games:,} games, and {run.seconds:.0f} seconds of processor time.")


def main():
    asked, started = arguments(), time.monotonic()
    gc.set_threshold(50_000, 2, 100)  # As the program does, which makes it quicker.
    promises = [each for each in PROMISES if each.number in asked.promises]

    def is_over(run):
        return run.steps >= asked.steps if asked.minutes is None else time.monotonic() - started >= 60 * asked.minutes

    with tempfile.TemporaryDirectory() as folder:
        run = Run(Path(folder), asked.seed, promises)
        try:
            run.play(until=is_over)
        except KeyboardInterrupt:
            print("Stopped early.\n")
    broken = [each for each in promises if run.faults[each]]
    for promise in broken:
        print_faults(run, promise, asked.every_fault)
    print_counts(run, promises)
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
