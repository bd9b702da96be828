"""Running cells in a real IPython kernel."""

import os
from contextlib import contextmanager


@contextmanager
def kernel(sandbox):
    """Yields a function that runs a cell and returns what it printed, errors included."""
    from jupyter_client import KernelManager
    from jupyter_client.kernelspec import KernelSpec

    manager = KernelManager(transport="ipc", ip=str(sandbox.folder / "k"))
    manager._kernel_spec = KernelSpec(argv=[str(sandbox.python), "-m", "ipykernel_launcher", "-f", "{connection_file}"])
    manager.start_kernel(cwd=str(sandbox.folder), env={**sandbox.env, "IPYTHONDIR": os.fspath(sandbox.folder)})
    client = manager.client()

    def run(cell):
        messages = []
        client.execute_interactive(cell, timeout=600, output_hook=messages.append, stop_on_error=False)
        contents = [message["content"] for message in messages]
        return "".join(each.get("text", "") + each.get("evalue", "") for each in contents)

    try:
        client.start_channels()
        client.wait_for_ready(timeout=300)
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
