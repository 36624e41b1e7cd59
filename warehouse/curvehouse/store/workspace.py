"""Build beside the published file and swap, so that readers never see half a refresh and never block one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from curvehouse.errors import CurvehouseError
from curvehouse.store import format as file_format
from curvehouse.store.access import copy_access
from curvehouse.store.connections import reading, scalar, writing
from curvehouse.store.dbt import Builder
from curvehouse.store.upgrading import migrate

_SCHEMAS = ("ops", "raw", "staging", "features", "results", "marts")


def _wal(path: Path) -> Path:
    return path.with_name(path.name + ".wal")


class Workspace:
    """The published file, and the folder beside it that holds a refresh's unfinished work."""

    def __init__(self, published: Path) -> None:
        self.published = published.expanduser().resolve()
        self.folder = self.published.with_name(self.published.name + ".work")
        self.draft = self.folder / "draft.duckdb"
        self.checkpoints = self.folder / "checkpoints.sqlite"
        self.downloads = self.folder / "downloads"
        self.dbt = Builder(self.draft, self.folder / "dbt", self.reopen_draft)
        self._lock = FileLock(self.folder / "lock", timeout=0)
        self._copied: tuple[int, ...] | None = None
        self._open_draft = ExitStack()

    def _signature(self) -> tuple[int, ...] | None:
        if not self.published.exists():
            return None
        status = self.published.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, _wal(self.published).exists()

    def reopen_draft(self) -> None:
        """The draft stays open until it is published, so that each step finds it read and need not checkpoint it."""
        self._open_draft.close()
        connection = self._open_draft.enter_context(writing(self.draft))
        connection.execute("set global fsync_mode = 'none'")  # a crash discards the draft, and publishing syncs it

    def _discard_draft(self) -> None:
        self._open_draft.close()
        self.draft.unlink(missing_ok=True)
        _wal(self.draft).unlink(missing_ok=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One refresh at a time; may be nested. The operating system frees the lock if the process dies."""
        if self.published.name.split(".")[0].casefold() in _SCHEMAS:
            raise CurvehouseError(f"{self.published.name} is named like a schema, which breaks queries. Rename it.")
        self.folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            try:
                stack.enter_context(self._lock)
            except Timeout as error:
                raise CurvehouseError(f"Another refresh of {self.published} is running. Wait for it.") from error
            stack.callback(self._discard_draft)
            yield

    def _absorb_wal(self) -> None:
        """A writer that died left commits in a log beside the file, which a copy would lose."""
        try:
            with writing(self.published) as connection:
                connection.execute("checkpoint")
        except duckdb.Error as error:
            raise CurvehouseError(
                f"{self.published} has unsaved changes in its .wal file and is in use. "
                "Close the programs that have it open, and run again."
            ) from error

    def start_draft(self, *, is_simulated: bool | None) -> None:
        """Begin from the published file, whatever an earlier attempt left.

        ``is_simulated`` describes the data that is about to be loaded, and is None if there is none.
        """
        self._discard_draft()
        if not self.published.exists() and is_simulated is not None:
            _wal(self.published).unlink(missing_ok=True)
            file_format.create(self.draft, is_simulated=is_simulated)
            self._copied = None
            self.reopen_draft()
            return
        with reading(self.published) as connection:
            if is_simulated not in (None, scalar(connection, "select is_simulated from ops.warehouse")):
                holds = "real" if is_simulated else "simulated"
                raise CurvehouseError(f"{self.published} holds {holds} data. Choose another path with --db.")
        if _wal(self.published).exists():
            self._absorb_wal()
        self._copied = self._signature()
        self.draft.touch(0o600)  # private until it is published
        shutil.copyfile(self.published, self.draft)
        self.reopen_draft()
        migrate(self.draft, self.published)

    def publish(self) -> None:
        with writing(self.draft) as connection:
            connection.execute("checkpoint")
        self._open_draft.close()
        with self.draft.open("rb+") as draft:
            os.fsync(draft.fileno())
        with ExitStack() as stack:
            if self.published.exists():
                stack.enter_context(reading(self.published))
            if self._signature() != self._copied:
                raise CurvehouseError(
                    f"{self.published} was changed during the refresh, so nothing was published. "
                    "Run it again: finished fits are kept."
                )
            if self.published.exists():
                copy_access(self.published, self.draft)
            if os.name == "nt":  # Windows replaces no file that is open, even here
                stack.close()
            self.draft.replace(self.published)
        shutil.rmtree(self.downloads, ignore_errors=True)
