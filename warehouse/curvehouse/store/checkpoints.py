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
            "create table if not exists outputs (fingerprint integer primary key, output blob not null)"
        )

    def close(self) -> None:
        self._connection.close()

    def fingerprints(self) -> set[int]:
        return {fingerprint for (fingerprint,) in self._connection.execute("select fingerprint from outputs")}

    def save(self, outputs: Iterable[tuple[int, Output]]) -> None:
        with self._connection:
            rows = [(fingerprint, pickle.dumps(output)) for fingerprint, output in outputs]
            self._connection.executemany("insert or replace into outputs values (?, ?)", rows)

    def load(self, fingerprint: int) -> Output:
        [(stored,)] = self._connection.execute("select output from outputs where fingerprint = ?", [fingerprint])
        output: Output = pickle.loads(stored)
        return output

    def forget(self, fingerprints: set[int]) -> None:
        with self._connection:
            rows = [(fingerprint,) for fingerprint in fingerprints & self.fingerprints()]
            self._connection.executemany("delete from outputs where fingerprint = ?", rows)
