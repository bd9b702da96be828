"""Train a small model with each Haiku release on each of several JAX releases, with and without the shims.

    python -m scripts.haiku_table [HAIKU_VERSION...]

Run it from the project's root. It builds the stacks that it lacks, and prints the table for docs/jax.md.
Why a cell fails with the shims goes to standard error.
"""

import subprocess
import sys
import tempfile

from tests.support import programs, stacks

HAIKU = [f"0.0.{patch}" for patch in range(5, 18)]
STACKS = {
    "0.2.25": "hk6-jax02",
    "0.3.20": "hk10-jax03",
    "0.4.23": "hk7-jax04",
    "0.6.2": "jax06",
    "0.12.1": "hk10-today",
}
# Two releases import Flax whether it is used or not.
FLAX = ["flax==0.7.4", "msgpack==1.0.8", "rich==13.7.1", "Pygments==2.18.0", "PyYAML==6.0.2"]
MODEL = programs.LIBRARIES / "haiku" / "programs" / "jax_releases" / "any_haiku_trains.py"


def trains(haiku: str, stack: str, shimmed: bool) -> bool:
    # Haiku is pure Python, so one copy serves every stack, even where pip would refuse it for the Python's age.
    needs = ["dm-haiku==" + haiku, *(FLAX if haiku in ("0.0.11", "0.0.12") else ())]
    folders = [stacks.library_folder(need, "hk10-today") for need in needs]
    with tempfile.TemporaryDirectory() as scratch:
        command = [stacks.interpreter(stack), *(["-m", "compat_shims", "run"] if shimmed else []), MODEL]
        done = subprocess.run(command, env=programs.environment(scratch, *folders), capture_output=True, text=True)
    if done.returncode and shimmed:
        print(f"Haiku {haiku} on {stack}:", *done.stderr.splitlines()[-6:], sep="\n  ", file=sys.stderr)
    return done.returncode == 0 and f"Haiku {haiku} trained" in done.stdout


def main() -> None:
    print("| Haiku | " + " | ".join("JAX " + jax for jax in STACKS) + " |")
    print("|---" * (len(STACKS) + 1) + "|")
    totals = {False: 0, True: 0}
    releases = sys.argv[1:] or HAIKU
    for haiku in releases:
        cells = []
        for stack in STACKS.values():
            results = {shimmed: trains(haiku, stack, shimmed) for shimmed in totals}
            totals = {shimmed: totals[shimmed] + results[shimmed] for shimmed in totals}
            cells.append(" / ".join("yes" if result else "no" for result in results.values()))
        print(f"| {haiku} | " + " | ".join(cells) + " |", flush=True)
    print(f"\nOf {len(releases) * len(STACKS)} pairs, {totals[False]} train without the shims and {totals[True]} with.")


if __name__ == "__main__":
    main()
