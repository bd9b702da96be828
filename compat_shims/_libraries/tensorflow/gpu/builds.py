"""The CUDA and cuDNN that each TensorFlow was built for, and the files that it loads from them."""

from typing import Any, List, NamedTuple, Optional

from compat_shims.toolkit import release, satisfies

# The first TensorFlow of each pair. Releases before 2.3 do not tell their own.
_PUBLISHED = [
    ("1.5", "9.0", "7"),
    ("1.13", "10.0", "7"),
    ("2.1", "10.1", "7"),
    ("2.4", "11.0", "8"),
    ("2.5", "11.2", "8"),
    ("2.12", "11.8", "8"),
    ("2.15", "12.2", "8"),
    ("2.16", "12.3", "8"),
    ("2.18", "12.5", "9"),
]
_PARTS = ("cudart", "cublas", "cublasLt", "cufft", "curand", "cusolver", "cusparse")
# The number in each part's file name, from a CUDA on. With "-", the part is missing or TensorFlow can do without it.
_NUMBERS = [
    ("9.0", "9.0 9.0 - 9.0 9.0 9.0 -"),
    ("10.0", "10.0 10.0 - 10.0 10.0 10.0 10.0"),
    ("10.1", "10.1 10 - 10 10 10 10"),
    ("10.2", "10.2 10 - 10 10 10 10"),
    ("11.0", "11.0 11 11 10 10 10 11"),
    ("11.1", "11.0 11 11 10 10 11 11"),
    ("12.0", "12 12 12 11 - 11 12"),
    ("13.0", "13 13 13 12 - 12 12"),
]


class Build(NamedTuple):
    cuda: str
    cudnn: str

    def files(self, is_windows: bool) -> List[str]:
        numbers = next((each for since, each in reversed(_NUMBERS) if satisfies(self.cuda, ">=" + since)), "")
        parts = [*zip(_PARTS, numbers.split()), ("cudnn", self.cudnn)]
        return [
            f"{part}64_{number.replace('.', '')}.dll" if is_windows else f"lib{part}.so.{number}"
            for part, number in parts
            if number != "-"
        ]


def published_build(version: str) -> Optional[Build]:
    return next((Build(*pair) for since, *pair in reversed(_PUBLISHED) if satisfies(version, ">=" + since)), None)


def build_of(version: str, cuda: Any, cudnn: Any) -> Optional[Build]:
    """What the build says of itself, since conda's differ from pip's. Windows's say `64_112` and `64_8`."""
    if not cuda or not cudnn:
        return published_build(version)
    cuda, cudnn = str(cuda), str(cudnn).replace("64_", "")
    parts = (cuda[3:-1], cuda[-1]) if cuda.startswith("64_") else (*release(cuda).release, 0)
    return Build("{}.{}".format(*parts), cudnn.partition(".")[0])
