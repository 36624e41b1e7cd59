"""Finished fits, kept outside the warehouse by fingerprint until a refresh publishes them."""

import pickle
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from curvehouse.store.results import Output


class Checkpoints:
    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path)
        self._connection.executescript(
            "pragma auto_vacuum = full; pragma journal_mode = wal; pragma synchronous = normal;"
            "create table if not exists outputs (fingerprint integer not null, output blob not null)"
        )
        # Rows are only appended. An index in the file would cost every commit a page for each row.
        self._rowids: dict[int, int | None] = dict(self._connection.execute("select fingerprint, rowid from outputs"))

    def close(self) -> None:
        self._connection.close()

    def fingerprints(self) -> set[int]:
        return set(self._rowids)

    def save(self, outputs: Iterable[tuple[int, Output]]) -> None:
        with self._connection:
            for fingerprint, output in outputs:
                if fingerprint not in self._rowids:
                    row = fingerprint, pickle.dumps(output)
                    added = self._connection.execute("insert into outputs values (?, ?)", row)
                    self._rowids[fingerprint] = added.lastrowid

    def load(self, fingerprint: int) -> Output:
        query = "select output from outputs where rowid = ?"
        [(stored,)] = self._connection.execute(query, [self._rowids[fingerprint]])
        output: Output = pickle.loads(stored)
        return output

    def forget(self, fingerprints: set[int]) -> None:
        rows = [(self._rowids.pop(fingerprint),) for fingerprint in list(self._rowids) if fingerprint in fingerprints]
        with self._connection:
            self._connection.executemany("delete from outputs where rowid = ?", rows)
