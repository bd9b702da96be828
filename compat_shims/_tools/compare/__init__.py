"""`compare`: two runs of a program are recorded by the probes in `_libraries/probes`, and then judged.

Start at `comparison`, which takes the other modules in turn.
"""
