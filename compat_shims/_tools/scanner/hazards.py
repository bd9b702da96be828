from typing import Iterator


def find(subject):
    return ()
