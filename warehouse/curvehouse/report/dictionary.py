"""The data dictionary, from a warehouse's catalog and the comments on its columns."""

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from curvehouse.store.connections import Connection, reading

_INTRO = """# Data dictionary

Find the mart that answers your question. Most need one of these ten:

| Mart | One row is |
|---|---|
{most_used}
`marts.catalog` lists them all, with their sizes and the commands that fill them.

Months are dates on the 1st and stand for the month's last trading day. `_pct` is percent and `_bp` basis points.
Yields are zero-coupon and continuously compounded, unless a `basis` column says `par`. Unknown is NULL, never NaN.
**Bold** columns identify a row. Columns that are only named under a mart are described under
[Shared columns](#shared-columns). `make dictionary` generates this page from the comments in the warehouse.
"""


class _Column(NamedTuple):
    name: str
    kind: str
    comment: str


def _described(columns: Iterable[_Column]) -> str:
    return "".join(f"- `{name}` ({kind}): {comment}\n" for name, kind, comment in columns)


def data_dictionary(connection: Connection) -> str:
    columns: dict[str, list[_Column]] = {}
    for mart, *column in connection.sql(
        """select table_name, column_name, lower(data_type), comment from duckdb_columns()
        where schema_name = 'marts' and table_name in (select mart from marts.catalog)
        order by table_name, column_index"""
    ).fetchall():
        columns.setdefault(mart, []).append(_Column(*column))
    uses = Counter(column for own in columns.values() for column in own)
    # Where one name has several descriptions, the commonest is the shared one.
    shared = {column.name: column for column, count in reversed(uses.most_common()) if count > 2}

    most_used = connection.sql(
        "select mart, description from marts.catalog where reading_order is not null order by reading_order"
    ).fetchall()
    parts = [_INTRO.format(most_used="".join(f"| [{mart}](#marts{mart}) | {text} |\n" for mart, text in most_used))]
    for mart, description, key, command in connection.sql(
        "select mart, description, key_columns, filled_by from marts.catalog order by reading_order, subject, mart"
    ).fetchall():
        names = (f"**{name}**" if name in key.split(", ") else name for name, _, _ in columns[mart])
        filled = "" if command in (None, "curvehouse refresh") else f" Filled by `{command}`."
        parts += [f"## marts.{mart}\n", f"{description}{filled}\n", f"Columns: {', '.join(names)}.\n"]
        if own := [column for column in columns[mart] if shared.get(column.name) != column]:
            parts.append(_described(own))
    return "\n".join([*parts, "## Shared columns\n", _described(sorted(shared.values()))])


if __name__ == "__main__":
    with reading(Path(sys.argv[1])) as warehouse:
        sys.stdout.write(data_dictionary(warehouse))
