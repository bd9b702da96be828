# title: JMP
# package: jmp==0.0.2
# home: hk6-jax02
# stack: today
# runs: Its own tests
# first try: Stopped

from outcome import run_tests

run_tests("--pyargs", "jmp")
