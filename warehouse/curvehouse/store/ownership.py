"""Which tables and views in a warehouse are dbt's, and how a user's own are kept out of its way."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import duckdb

from curvehouse.errors import CurvehouseError
from curvehouse.project import project_folder
from curvehouse.store.connections import Connection, identifier, scalar
from curvehouse.store.format import current_version, relations_of


def model_relations() -> set[str]:
    """The tables and views that this release's dbt project builds, as schema.name."""
    return {
        f"{'staging' if path.parent.name in ('steps', 'seeds') else folder}.{path.stem}"
        for folder in ("seeds", "staging", "features", "marts")
        for path in (project_folder() / "models_sql" / folder).rglob("*")
        if path.suffix in (".sql", ".py", ".csv")
    }


def relations(connection: Connection) -> dict[str, str]:
    """Whether each schema.name in the file is a table or a view. DuckDB's names ignore case, so these are lower."""
    rows = connection.sql(
        """select lower(table_schema || '.' || table_name), if(table_type = 'VIEW', 'view', 'table')
        from information_schema.tables where table_catalog = current_database()"""
    )
    return dict(rows.fetchall())


def built_marts(connection: Connection) -> list[str]:
    """The names of the marts in a file of any format, without what users keep beside them."""
    version = scalar(connection, "select format_version from ops.warehouse")
    ours = model_relations() if version == current_version() else relations_of(version)
    return sorted(
        name.removeprefix("marts.") for name in ours & set(relations(connection)) if name.startswith("marts.")
    )


def check_names_are_free(connection: Connection, needed: Collection[str]) -> None:
    if taken := sorted(name for name in relations(connection) if name in needed):
        raise CurvehouseError(
            f"curvehouse needs the name of your own {', '.join(taken)}, so nothing was changed. "
            "Rename yours in DuckDB, and run again."
        )


def check_functions_are_not_hidden(connection: Connection) -> None:
    """A user's macro that is named like one of DuckDB's functions would stand in for it in our SQL."""
    hidden = connection.sql(
        """with functions as materialized (
            select internal, schema_name, lower(function_name) as name from duckdb_functions())
        select schema_name, name from functions
        where not internal and name in (select name from functions where internal)
        and schema_name in ('main', 'staging', 'features', 'marts') order by all"""
    ).fetchall()
    for schema, name in hidden:
        files = (project_folder() / "models_sql").rglob("*.sql")
        if any(re.search(rf"\b{re.escape(name)}\(", file.read_text(encoding="utf-8")) for file in files):
            raise CurvehouseError(
                f"Your macro {schema}.{name} hides DuckDB's function of that name, which curvehouse uses, "
                "so nothing was changed. Rename it, or move it to a schema of your own, and run again."
            )


@contextmanager
def indexes_set_aside(connection: Connection, tables: Collection[str]) -> Iterator[None]:
    """Drop users' indexes on these tables, and make them again afterwards.

    DuckDB alters no table that has an index, and dbt drops the indexes of a table that it rebuilds.
    """
    indexes = connection.execute(
        """select schema_name, index_name, sql from duckdb_indexes()
        where list_contains(?, lower(schema_name || '.' || table_name))""",
        [sorted(tables)],
    ).fetchall()
    for schema, name, _ in indexes:
        connection.execute(f"drop index {identifier(schema)}.{identifier(name)}")
    yield
    for schema, name, definition in indexes:
        try:
            connection.execute(definition)
        except (duckdb.ProgrammingError, duckdb.IntegrityError) as error:
            raise CurvehouseError(
                f"Your index {schema}.{name} no longer fits its table ({str(error).splitlines()[0]}), "
                "so nothing was changed. Drop it in DuckDB, and run again."
            ) from error
