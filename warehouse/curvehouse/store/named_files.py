"""Files that a user keeps in the warehouse under a name, such as a scenario.

They are listed in ops.files like any other, so they can be withdrawn. A name stands for its newest file in use.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from curvehouse.errors import CurvehouseError
from curvehouse.store.connections import Connection, scalar

_MAX_NAME_LENGTH = 80


@dataclass(frozen=True)
class NamedFile:
    kind: str
    """As in the option that gives the name."""
    name: str
    path: Path
    options: tuple[object, ...]
    """The same bytes under other options are another file."""
    store: Callable[[Connection, int], None]
    """Writes what was read from the file to the raw schema, under the file_id that it is given."""

    def __post_init__(self) -> None:
        if not self.name.strip() or not self.name.isprintable() or len(self.name) > _MAX_NAME_LENGTH:
            raise CurvehouseError(f"--{self.kind} needs a printable name of 1 to {_MAX_NAME_LENGTH} characters.")


def land(connection: Connection, file: NamedFile, run_id: int) -> int:
    """Returns the number of files loaded, which is 0 if the name already stands for this one."""
    source = f"{file.kind}: {file.name}"
    sha256 = hashlib.sha256(file.path.read_bytes() + repr((source, file.options)).encode()).hexdigest()
    in_use = "select arg_max(sha256, file_id) from ops.files where source = ? and withdrawn_run_id is null"
    if scalar(connection, in_use, source) == sha256:
        return 0
    file_id = scalar(connection, "select coalesce(max(file_id), 0) + 1 from ops.files")
    file.store(connection, file_id)
    connection.execute(
        """insert into ops.files (file_id, file_name, sha256, source, first_date, last_date, run_id)
        values (?, ?, ?, ?, current_date, current_date, ?)""",
        [file_id, file.path.name, sha256, source, run_id],
    )
    return 1
