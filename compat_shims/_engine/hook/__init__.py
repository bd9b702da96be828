"""The finder, and switching it on and off, here and in other processes."""
