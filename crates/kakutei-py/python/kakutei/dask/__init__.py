"""Rate, dedupe and generate on a Dask cluster, with the results of one process.

The workers read the input and write the output, and the calling process only hands out ranges of
rows. Where they share no file system with it, the rows pass through it instead.
"""

try:
    import distributed  # noqa: F401
    import pyarrow  # noqa: F401
except ImportError as error:
    raise ImportError("kakutei.dask needs the extra: pip install 'kakutei[dask]'") from error

from kakutei.dask._dedupe import dedupe
from kakutei.dask._generate import generate
from kakutei.dask._rate import rate

__all__ = ["dedupe", "generate", "rate"]
