"""Keep one copy of a history that is loaded again with more days at its end, as a publisher's file is each morning.

When a new file has exactly an earlier one's rows up to that one's last date, the earlier rows are dropped from raw,
and ``ops.files.held_by_file_id`` says where they are. The new file outranks the earlier one, so no result changes.
Withdrawing it gives the rows back.
"""

from curvehouse.sources.releases import Indicators
from curvehouse.store.connections import Connection, scalar
from curvehouse.store.histories import HISTORIES, History


def _rows_up_to(history: History, holder: int, file_id: int) -> str:
    """A query for the rows of ``holder`` as far as another file's last date, under that file's id."""
    return f"""select * replace ({file_id} as file_id) from {history.table} where file_id = {holder}
        and {history.date_column} <= (select last_date from ops.files where file_id = {file_id})"""


def _continues(connection: Connection, history: History, later: int, earlier: int) -> bool:
    own, held = f"from {history.table} where file_id = {earlier}", _rows_up_to(history, later, earlier)
    n_own, n_held = (scalar(connection, f"select count(*) from ({rows})") for rows in (own, held))
    return bool(0 < n_own == n_held and scalar(connection, f"select not exists (({own}) except all ({held}))"))


def _earlier_files(connection: Connection, history: History, file_id: int) -> list[tuple[int, bool]]:
    """Those of its source that are in use and have rows, newest first, each with whether it may be continued."""
    query = f"""select earlier.file_id, earlier.first_date = new.first_date and earlier.last_date <= new.last_date
            and earlier.overrules_to_date is null
            and one_part in (select {history.part_column} from {history.table} where file_id = $1)
        from ops.files earlier join ops.files new using (source)
        join (select file_id, any_value({history.part_column}) as one_part from {history.table} group by all) parts
            on parts.file_id = earlier.file_id
        where new.file_id = $1 and earlier.file_id < new.file_id and earlier.withdrawn_run_id is null
        order by earlier.file_id desc"""
    return connection.execute(query, [file_id]).fetchall()


def _candidates(connection: Connection, history: History, file_id: int) -> list[int]:
    earlier = _earlier_files(connection, history, file_id)
    if history == HISTORIES[Indicators]:
        # Their revisions are dated by the order of arrival. So only the last file can go, if it revised nothing.
        has_revised = len(earlier) > 1 and not _continues(connection, history, earlier[0][0], earlier[1][0])
        earlier = [] if has_revised else earlier[:1]
    return [earlier_id for earlier_id, may_be_continued in earlier if may_be_continued]


def absorb_earlier_files(connection: Connection, history: History, file_id: int) -> None:
    """Call once the file's rows are in its table."""
    for earlier in _candidates(connection, history, file_id):
        if _continues(connection, history, file_id, earlier):
            connection.execute(f"delete from {history.table} where file_id = ?", [earlier])
            connection.execute(
                "update ops.files set held_by_file_id = $1 where $2 in (file_id, held_by_file_id)", [file_id, earlier]
            )


def give_rows_back(connection: Connection) -> None:
    """After a withdrawal: the longest file in use whose rows a withdrawn one holds takes its place."""
    heirs = connection.sql(
        """select held_by_file_id, arg_max(file_id, (last_date, file_id)) from ops.files where withdrawn_run_id is null
        and held_by_file_id in (select file_id from ops.files where withdrawn_run_id is not null) group by all"""
    ).fetchall()
    for withdrawn, heir in heirs:
        for history in HISTORIES.values():
            connection.execute(f"insert into {history.table} {_rows_up_to(history, withdrawn, heir)}")
        connection.execute(
            """update ops.files set held_by_file_id = nullif($1, file_id)
            where held_by_file_id = $2 and last_date <= (select last_date from ops.files where file_id = $1)""",
            [heir, withdrawn],
        )
