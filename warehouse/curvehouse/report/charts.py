"""A few kinds of chart, each a Vega-Lite specification with its data as a table.

The browser draws them (page.js). Every mark carries the number of its row in the table, which is what a hover or a
tap shows. Names travel only as data values, never as fields or expressions, so that they stay text.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import pandas as pd

from curvehouse.report.names import model_name
from curvehouse.report.sections import Table, formatted

Spec = dict[str, Any]

_FIXED_COLOURS = {
    model_name("combined"): "blue",
    model_name("forward"): "orange",
    model_name("random_walk"): "grey",
    "Actual": "ink",
}
_OTHER_COLOURS = ("green", "purple", "gold", "teal", "pink", "brown", "olive", "red")
_MOST_POINTS_MARKED = 14
_ROW_HEIGHT = 19
_SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    spec: Spec
    table: Table
    series: list[str] = field(default_factory=list)
    """The names of its lines, which the page colours."""


def colours(charts: Sequence[Chart]) -> dict[str, str]:
    """One colour of page.css for each name, the same in every chart, and unlike its neighbours' while colours last."""
    chosen = dict(_FIXED_COLOURS)
    for name in chain.from_iterable(chart.series for chart in charts):
        if name not in chosen:
            beside = [chosen.get(other) for chart in charts if name in chart.series for other in chart.series]
            taken = list(chosen.values())
            chosen[name] = min(_OTHER_COLOURS, key=lambda colour: (beside.count(colour), taken.count(colour)))
    return chosen


def _values(column: "pd.Series[Any]") -> list[Any]:
    if column.dtype.kind == "M":
        column = column.dt.as_unit("ms").astype("int64")
    elif column.dtype.kind == "f":
        column = column.round(3)
    return [None if pd.isna(value) else value for value in column.tolist()]


def _data(*frames: pd.DataFrame) -> Spec:
    """By column, which is a third of the size of records."""
    return {
        "data": {"values": [{name: _values(frame[name]) for name in frame.columns} for frame in frames]},
        "transform": [{"flatten": list(frames[0].columns)}],
    }


def _number(name: str, **more: Any) -> Spec:
    return {"field": name, "type": "quantitative", **more}


def _category(name: str, **more: Any) -> Spec:
    return {"field": name, "type": "ordinal", "sort": None, "title": None, **more}


def _rule(channel: str, value: float) -> Spec:
    mark = {"type": "rule", "color": "var(--ink)"}
    return {"data": {"values": [{"value": value}]}, "mark": mark, "encoding": {channel: _number("value")}}


def _by_sign(name: str, threshold: float, below: str, above: str) -> Spec:
    return {"condition": {"test": {"field": name, "lt": threshold}, "value": below}, "value": above}


def _x_axis(column: "pd.Series[Any]") -> Spec:
    if column.dtype.kind == "M":
        is_short = column.max() - column.min() < pd.Timedelta(days=4 * 365)
        axis = {"tickCount": 5, "grid": False, "format": "%b %Y" if is_short else "%Y"}
        return {"field": "x", "type": "temporal", "scale": {"type": "utc"}, "title": None, "axis": axis}
    if column.dtype.kind in "iuf":
        axis = {"format": "d", "tickMinStep": 1, "tickCount": 6, "grid": False}
        return _number("x", title=column.name, scale={"zero": False, "nice": False}, axis=axis)
    return _category("x", scale={"type": "point", "domain": list(column.unique())}, axis={"labelAngle": 0})


def _line_table(title: str, rows: pd.DataFrame, spec: str, dates: str) -> tuple[Table, "pd.Index[Any]"]:
    """A row for each x, and those x in order."""
    name, x, y, *ends = rows.columns
    places = pd.Index(rows[x].unique())
    if places.dtype.kind in "Miuf":
        places = places.sort_values()
    columns = [pd.Series(places.strftime(dates) if isinstance(places, pd.DatetimeIndex) else places, name=x)]
    for series, own in rows.groupby(name, sort=False):
        for column, label in {y: str(series), **{end: f"{series}, {end}" for end in ends}}.items():
            if own[column].notna().any():
                columns.append(pd.Series(own.set_index(x)[column].reindex(places).to_numpy(dtype=float), name=label))
    return Table(title, pd.concat(columns, axis=1), spec), places


def lines(
    title: str,
    rows: pd.DataFrame,
    unit: str,
    note: str = "",
    *,
    baseline: float | None = None,
    spec: str = "z.2f",
    dates: str = "%b %Y",
    height: int = 210,
) -> Chart | None:
    """``rows`` has three columns: a line's name, x and y. Each further pair is the ends of a band."""
    name, x, y, *ends = rows.columns
    if rows[y].isna().all():
        return None
    table, places = _line_table(f"{title}, {unit}", rows, spec, dates)
    names = rows[name].unique().tolist()
    points = rows.drop(columns=name).set_axis(["x", "y", *(f"end{i}" for i in range(len(ends)))], axis=1)
    each_line = [points[rows[name] == series].assign(series=i) for i, series in enumerate(names)]
    along = _x_axis(rows[x])
    shared = {
        "x": along,
        "color": {"field": "series", "type": "nominal", "legend": None, "scale": {"domain": list(range(len(names)))}},
    }
    up = {"title": unit, "scale": {"zero": False}, "axis": {"tickCount": 5}}
    layers: list[Spec] = [
        {
            "mark": {"type": "area", "opacity": 0.16},
            "encoding": shared | {"y": _number(f"end{i}", **up), "y2": {"field": f"end{i + 1}"}},
        }
        for i in range(0, len(ends), 2)
    ]
    if baseline is not None:
        layers.append(_rule("y", baseline))
    dashed = [i for i, series in enumerate(names) if series == model_name("forward")]
    dash = {"condition": {"test": {"field": "series", "oneOf": dashed}, "value": [5, 3]}, "value": [1, 0]}
    encoding = shared | {"y": _number("y", **up)}
    layers.append({"mark": {"type": "line", "strokeWidth": 1.8}, "encoding": encoding | {"strokeDash": dash}})
    if len(places) <= _MOST_POINTS_MARKED:
        layers.append({"mark": {"type": "circle", "opacity": 1}, "encoding": encoding})
    hover = {"type": "point", "nearest": True, "on": "pointerover", "clear": "pointerout", "fields": ["row"]}
    shown = {"condition": {"param": "hover", "empty": False, "value": 0.6}, "value": 0}
    pointer = _data(pd.DataFrame({"x": places, "row": range(len(places))})) | {
        "params": [{"name": "hover", "select": hover}],
        "mark": {"type": "rule", "color": "var(--ink)"},
        "encoding": {"x": along, "opacity": shown},
    }
    drawn = _data(*each_line) | {"layer": layers}
    return Chart(title, note, {"height": height, "layer": [drawn, pointer]}, table, names)


def bars(
    title: str, rows: pd.DataFrame, unit: str, note: str = "", *, target: float = 0, spec: str = "z.1f"
) -> Chart | None:
    """``rows`` has two columns: a label and a value. Two more are the ends of an interval. A line marks ``target``."""
    if rows.empty:
        return None
    data = rows.set_axis(["label", "value", "low", "high"][: rows.shape[1]], axis=1).assign(row=range(len(rows)))
    label, value = _category("label"), _number("value", title=unit, axis={"tickCount": 5})
    colour = _by_sign("value", 0, "var(--minus)", "var(--plus)")
    layers = [{"mark": "bar", "encoding": {"y": label, "x": value, "color": colour}}, _rule("x", target)]
    if "low" in data:
        interval = {"y": label, "x": _number("low"), "x2": {"field": "high"}}
        layers.append({"mark": {"type": "rule", "color": "var(--ink)"}, "encoding": interval})
    layers.append({"mark": {"type": "rect", "opacity": 0}, "encoding": {"y": label}})  # a whole row answers a tap
    table = Table(title, rows.rename(columns={rows.columns[1]: unit}), spec)
    return Chart(title, note, _data(data) | {"height": _ROW_HEIGHT * len(rows), "layer": layers}, table)


def heat_map(title: str, rows: pd.DataFrame, note: str) -> Chart | None:
    """``rows`` has a row label, a horizon, an error ratio and a p-value. A ratio above 1 is coloured as a loss."""
    label = rows.columns[0]
    cells = rows.set_axis(["label", "horizon", "ratio", "p"], axis=1).dropna(subset="ratio")
    if cells.empty:
        return None
    labels = cells["label"].unique().tolist()
    stars = (cells["p"] < _SIGNIFICANCE).map({True: "*", False: ""})
    cells = cells.drop(columns="p").assign(
        text=[formatted(ratio, ".2f") for ratio in cells["ratio"]] + stars,
        shade=(2.5 * (cells["ratio"] - 1).abs()).clip(upper=0.6),
        row=cells["label"].map(labels.index),
    )
    grid = cells.pivot(index="label", columns="horizon", values="text").reindex(labels).add_suffix(" mo")
    across = _category("horizon", sort="ascending", title="months ahead", axis={"labelAngle": 0})
    shading = {
        "color": _by_sign("ratio", 1, "var(--plus)", "var(--minus)"),
        "opacity": _number("shade", scale=None),
    }
    spec = {
        "height": _ROW_HEIGHT * len(labels),
        "encoding": {"x": across, "y": _category("label")},
        "layer": [
            {"mark": {"type": "rect", "stroke": "var(--paper)"}, "encoding": shading},
            {"mark": {"type": "text", "color": "var(--ink)"}, "encoding": {"text": {"field": "text"}}},
        ],
    }
    return Chart(title, note, _data(cells) | spec, Table(title, grid.rename_axis(label).reset_index()))
