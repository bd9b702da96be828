"""The engine, which names no library. Each layer imports only those before it in this list:

model, process, reporting, catalog, syntax, dating, patching, hook, review.
"""

import os

__path__ = [os.path.join(__path__[0], "importlib_bootstrap", os.pardir)]
