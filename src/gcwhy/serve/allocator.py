"""A zoom into a long log makes and frees hundreds of large arrays. By default glibc hands each back to the system, and
faulting the pages in again takes a third of the zoom's time."""

import ctypes
import platform

from gcwhy.units import M

# From malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def keep_freed_memory() -> None:
    """For the whole process, so call it before any thread starts."""
    if glibc := _glibc():
        glibc.mallopt(_M_TRIM_THRESHOLD, 512 * M)
        glibc.mallopt(_M_MMAP_THRESHOLD, 32 * M)
        glibc.mallopt(_M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)
