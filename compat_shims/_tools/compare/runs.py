"""Running a program with the probes in it, out of reach of the user's files, and collecting what they wrote."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from base64 import b64decode
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Callable, Dict, Iterator, List, NamedTuple, Optional

from compat_shims._tools.compare import first_lines, guidance, protection, recordings, stored_form
from compat_shims._tools.compare.recordings import Recording, Trouble

_PACKAGE = Path(__file__).resolve().parents[2]
_ENTRY = "compat_shims._entry.recorded_run"
# A program that only predicts has to stop too.
_CALLS_PER_STEP = 10
_LAST_LINES, _LAST_BYTES, _MOST_OUTPUT = 30, 6000, 50_000_000


class Job(NamedTuple):
    """`patience` is how many seconds may pass with nothing recorded. `progress` is told of a run and its steps."""

    program: List[str]
    is_module: bool
    steps: int
    patience: float
    unguarded: bool
    progress: Callable[[str, int], None]


def record(job: Job, python: str, title: str, reference: Optional[Recording] = None, shaken_for: int = 0) -> Recording:
    """A run without a `reference` is one, and has no shims. `shaken_for` asks for so many steps with shaken weights."""
    script = Path(job.program[0])
    digest = hashlib.sha256(script.read_bytes() if script.is_file() else os.fsencode(job.program[0])).hexdigest()
    recording = Recording(job.steps, job.program, digest)
    with _scratch() as scratch:
        shared = scratch / "shared"
        shared.mkdir()
        tape, plan, output = shared / "tape", shared / "plan", shared / "output"
        tape.touch()
        limits = {"steps": min(shaken_for or job.steps, job.steps), "calls": _CALLS_PER_STEP * job.steps}
        given = {"tape": str(tape), "is_module": job.is_module, "is_shaken": bool(shaken_for)}
        plan.write_text(json.dumps({**given, **limits, **guidance.for_probes(reference, digest)}))

        def launch(
            program: List[str], folder: str, variables: Dict[str, str], prepare: Any
        ) -> "subprocess.Popen[bytes]":
            with output.open("ab") as log:
                return subprocess.Popen(
                    [python, first_lines.__file__, str(_PACKAGE), _ENTRY, str(plan), *program],
                    cwd=folder,
                    env={**_environment(has_shims=reference is not None), **variables},
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=subprocess.STDOUT,
                    preexec_fn=prepare,
                    start_new_session=True,
                )

        try:
            process, remark = protection.start(launch, job.program, str(scratch), str(shared), job.unguarded)
        except OSError as error:
            raise Trouble(f"cannot start {title}: {error}") from None
        try:
            with tape.open("rb") as lines:
                cause = _follow(process, lines, output, recording, job, title)
        finally:
            _end(process)
        if cause:
            recording.ending = recordings.FAILED
            recording.failure = " ".join(filter(None, [f"{title} {cause}.", remark])) + _last_words(output)
        elif recording.ending == recordings.FAILED:
            recording.ending = recordings.FINISHED
        _name_files_from(os.getcwd(), str(scratch / "copy"), recording)
    return recording


@contextmanager
def _scratch() -> Iterator[Path]:
    folder = os.path.realpath(tempfile.mkdtemp(prefix="compat-shims-"))
    try:
        yield Path(folder)
    finally:
        # An overlay leaves folders that even their owner may not open.
        for parent, names, _ in os.walk(folder):
            for path in (Path(parent, name) for name in names):
                if not path.is_symlink():
                    with suppress(OSError):
                        path.chmod(0o700)
        shutil.rmtree(folder, ignore_errors=True)


def _environment(has_shims: bool) -> Dict[str, str]:
    environment = {"PYTHONHASHSEED": "0", "MPLBACKEND": "Agg", **os.environ}
    if has_shims:
        return environment
    return {**{key: value for key, value in environment.items() if "COMPAT_SHIMS" not in key}, "COMPAT_SHIMS": "off"}


def _follow(
    process: "subprocess.Popen[bytes]", tape: IO[bytes], output: Path, recording: Recording, job: Job, title: str
) -> str:
    """Read the tape until the run ends, and say why if it has failed."""
    unread, deadline = b"", time.monotonic() + job.patience
    while True:
        job.progress(title, recording.steps_taken())
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.2)
        status = process.returncode
        *lines, unread = (unread + tape.read()).split(b"\n")
        for line in lines:
            deadline = time.monotonic() + job.patience
            fault = _take_in(json.loads(line.decode()), recording)
            if fault:
                return f"could not be recorded, by a fault of compat_shims ({fault})"
        if status is not None:
            return _cause(status)
        if output.stat().st_size > _MOST_OUTPUT:
            output.write_bytes(_tail(output))
        if time.monotonic() > deadline:
            return f"was ended after {job.patience:g} seconds in which nothing was recorded (see --timeout)"


def _cause(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status}"
    return f"failed with exit status {status}" if status else ""


def _take_in(line: Dict[str, Any], recording: Recording) -> Optional[str]:
    """Gives the fault, if that is what the line tells of."""

    def values(text: str) -> Any:
        return stored_form.from_bytes(b64decode(text))

    if "event" in line:
        recording.events.append(recordings.event_from(line["event"], values))
    if "draw" in line:
        recording.draws.append(recordings.draw_from(line["draw"], values))
    if "note" in line:
        recording.notes.append(line["note"])
    recording.settings.update(line.get("settings", {}))
    recording.versions.update(line.get("versions", {}))
    recording.log = line.get("log", recording.log)
    recording.ending = line.get("ending", recording.ending)
    return line.get("error")


def _end(process: "subprocess.Popen[bytes]") -> None:
    """With the workers that it has started."""
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _tail(output: Path) -> bytes:
    with output.open("rb") as file:
        file.seek(max(output.stat().st_size - _LAST_BYTES, 0))
        return file.read(_LAST_BYTES)


def _last_words(output: Path) -> str:
    lines = _tail(output).decode("utf-8", "replace").strip().splitlines()[-_LAST_LINES:]
    return " Its output ended with:\n  " + "\n  ".join(lines) if lines else ""


def _name_files_from(folder: str, copy: str, recording: Recording) -> None:
    """Relative names mean the same on another machine."""

    def shortened(file: str) -> str:
        file = file[len(copy) :] if file.startswith(copy) else file
        return os.path.relpath(file, folder) if file.startswith(os.path.join(folder, "")) else file

    recording.events = [each._replace(file=shortened(each.file)) for each in recording.events]
    recording.draws = [each._replace(file=shortened(each.file)) for each in recording.draws]
    recording.log = [{**each, "file": shortened(each["file"] or "")} for each in recording.log]
