"""Rate and generate on a Dask cluster, with the results of one process.

The calling process reads the input and writes the output, and the workers do the searching, so
they need `kakutei` installed but no shared file system.
"""

try:
    import distributed  # noqa: F401
    import pyarrow  # noqa: F401
except ImportError as error:
    raise ImportError("kakutei.dask needs the extra: pip install 'kakutei[dask]'") from error

from kakutei.dask._generate import generate
from kakutei.dask._rate import rate

__all__ = ["generate", "rate"]
