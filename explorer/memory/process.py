"""What the process holds, as Linux counts it. On other systems it seems to hold nothing."""

import ctypes
import mmap
import sys
from pathlib import Path

_STATUS = Path("/proc/self/statm")
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_ARENA_MAX = -8


def resident() -> int:
    """In bytes."""
    return int(_STATUS.read_bytes().split()[1]) * mmap.PAGESIZE if _LIBC else 0


def trim() -> None:
    """Returns freed memory to the system. glibc would keep it for later."""
    if _LIBC and hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)


def share_one_heap() -> None:
    """Each run of the page has a new thread. glibc gives threads heaps of their own, and each keeps its own peak."""
    if _LIBC and hasattr(_LIBC, "mallopt"):
        _LIBC.mallopt(_M_ARENA_MAX, 1)
