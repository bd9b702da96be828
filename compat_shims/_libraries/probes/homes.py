"""Sets of releases that still install and work together, for users who have no old environment."""

from typing import NamedTuple, Tuple


class Home(NamedTuple):
    """It is for code whose era in `library` allows `version`. The newest that does is taken."""

    library: str
    version: str
    python: str
    packages: Tuple[str, ...]


_TENSORFLOW_1 = ("tensorflow==1.15.5", "protobuf<3.20", "h5py<3")
_TENSORFLOW_2_2 = ("tensorflow==2.2.0", "protobuf<3.20")
_TENSORFLOW_2_10 = ("tensorflow==2.10.1", "numpy<2")
_TENSORFLOW_2_15 = ("tensorflow==2.15.1",)
_JAX_0_4 = ("jax==0.4.13", "jaxlib==0.4.13", "dm-haiku==0.0.10", "numpy<1.25", "scipy<1.12", "ml-dtypes<0.3")

# Each library's oldest comes first, and the library that says most about the others.
HOMES = (
    Home("keras", "2.2.4", "3.7", (*_TENSORFLOW_1, "keras==2.2.4")),
    Home("keras", "2.3.1", "3.7", (*_TENSORFLOW_1, "keras==2.3.1")),
    Home("keras", "2.4.3", "3.7", (*_TENSORFLOW_2_2, "keras==2.4.3")),
    Home("keras", "2.10.0", "3.10", _TENSORFLOW_2_10),
    Home("keras", "2.15.0", "3.10", _TENSORFLOW_2_15),
    Home("tensorflow", "1.15.5", "3.7", _TENSORFLOW_1),
    Home("tensorflow", "2.2.0", "3.7", _TENSORFLOW_2_2),
    Home("tensorflow", "2.10.1", "3.10", _TENSORFLOW_2_10),
    Home("tensorflow", "2.15.1", "3.10", _TENSORFLOW_2_15),
    Home("jax", "0.4.13", "3.10", _JAX_0_4),
)
