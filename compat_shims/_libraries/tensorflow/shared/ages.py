"""Whether code was written for TensorFlow 1, or for TensorFlow 2. It may be neither, if nothing shows."""

from typing import Optional

from compat_shims.toolkit import Code, Program, era_of


def is_old(code: Code, program: Optional[Program] = None) -> bool:
    return era_of(code, "tensorflow", None if code.is_installed else program).precedes("2.0")


def is_modern(code: Code, program: Optional[Program] = None) -> bool:
    return era_of(code, "tensorflow", program).follows("2.0")


def has_old_file(program: Program) -> bool:
    return bool(program.first(_is_old_file))


def has_modern_file(program: Program) -> bool:
    return bool(program.first(_is_modern_file))


def _is_old_file(program: Program, code: Code) -> bool:
    return is_old(code, program)


def _is_modern_file(program: Program, code: Code) -> bool:
    return is_modern(code, program)
