# title: chex
# package: chex==0.1.5
# needs: toolz==0.12.0
# home needs: dm-tree==0.1.8
# home: hk10-jax03
# stack: today
# runs: Its own tests, but for those of variants, chexify and numerical gradients
# first try: Other numbers

from outcome import run_tests

FILES = "asserts asserts_internal dataclass dimensions fake restrict_backends".split()
run_tests("-k", "not NumericalGrads", "--pyargs", *["chex._src.{}_test".format(name) for name in FILES])
