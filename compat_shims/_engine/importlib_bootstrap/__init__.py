"""Only this folder's name matters: the engine and the catalog are loaded by a path that passes through it.

`warnings` looks through frames from a file with both "importlib" and "_bootstrap" in its path, so a library's warnings
keep the file, line and module that they have without us.
"""
