"""Who may read and write a file, carried over to the file that replaces it."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path


def copy_access(old: Path, new: Path) -> None:
    """Give ``new`` the owner, group, mode and access lists of ``old``, as far as this user may."""
    if sys.platform != "win32":
        status = old.stat()
        # Apart, since any member of the group may set it, while only root may give a file away.
        with suppress(OSError):
            os.chown(new, -1, status.st_gid)
        with suppress(OSError):
            os.chown(new, status.st_uid, -1)
    shutil.copystat(old, new)
    os.utime(new)
