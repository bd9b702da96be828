"""What one file's source says, read without regard to the catalog."""
