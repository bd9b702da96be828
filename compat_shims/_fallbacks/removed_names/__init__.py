"""What NumPy, Python and Pillow removed."""
