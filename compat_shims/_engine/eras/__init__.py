"""Dating code: which versions of a library a file was written for."""
