"""The way out: doctor, check, fix, explain and list."""
