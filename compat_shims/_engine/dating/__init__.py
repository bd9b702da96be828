"""Source and project files in, verdicts out. It patches nothing."""
