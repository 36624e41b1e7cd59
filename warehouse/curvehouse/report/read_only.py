"""Refuse a query that would write.

The warehouse is attached read-only, which protects its tables but no other file. DuckDB has no setting that lets a
query read a CSV and not write one, and it types `explain analyze copy ...` and `with a as (copy ...) select ...`
as reads.
"""

from contextlib import suppress
from itertools import pairwise

import duckdb

from curvehouse.errors import CurvehouseError
from curvehouse.store.connections import Connection

# A PIVOT that finds its own columns has the type MULTI, and so has a COPY of one. Their first words differ.
_QUERY_STARTS = {"select", "from", "with", "pivot", "pivot_wider", "unpivot", "describe", "summarize", "("}


def _words(query: str) -> list[tuple[int, str]]:
    """Each token's offset in bytes and its text in lower case, without comments."""
    text, tokens = query.encode(), duckdb.tokenize(query)
    spans = pairwise([*(start for start, _ in tokens), len(text)])
    return [
        (start, text[start:end].decode().strip().lower())
        for (start, end), (_, kind) in zip(spans, tokens, strict=True)
        if kind.name != "comment"
    ]


def _explains_a_query(connection: Connection, query: str) -> bool:
    """What is explained is the longest tail, past EXPLAIN's options, that is a statement."""
    for start, word in _words(query):
        if word not in ("explain", "analyze", "analyse"):
            with suppress(duckdb.ParserException):
                return _is_query(connection, query.encode()[start:].decode())
    return False


def _is_query(connection: Connection, query: str) -> bool:
    statements = connection.extract_statements(query)
    if len(statements) != 1:
        return False
    _, first_word = _words(query)[0]
    kind = statements[0].type.name
    if first_word == "explain":
        return _explains_a_query(connection, query)
    return kind == "SELECT" or (kind == "MULTI" and first_word in _QUERY_STARTS)


def _holds_a_copy(query: str) -> bool:
    words = [word.strip('"') for _, word in _words(query)]
    triples = set(zip(words, words[1:], words[2:], strict=False))
    in_a_with_clause = triples & {("as", "(", "copy"), ("materialized", "(", "copy")}
    return bool(in_a_with_clause) or "json_execute_serialized_sql" in words


def check_read_only(connection: Connection, query: str) -> None:
    """Also locks the connection's settings, through which a query could send a log or a profile to a file."""
    if not _is_query(connection, query) or _holds_a_copy(query):
        raise CurvehouseError("`sql` runs one read-only query. To write, open the file in DuckDB itself.")
    connection.execute("set lock_configuration = true")
