"""What projects, notebooks and distributions declare of the versions that they need."""
