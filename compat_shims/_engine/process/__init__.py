"""What the whole process shares, and ways to look at it: modules, names, versions and the stack."""
