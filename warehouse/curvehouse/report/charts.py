"""A few kinds of chart, drawn by matplotlib in one style and returned as self-contained images."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure

BLUE, ORANGE, INK = "#1f5fa8", "#c8571b", "#222222"
_STYLE: Any = {
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "axes.prop_cycle": f"cycler(color={[BLUE, ORANGE, '#2e8b57', '#8e5bb5', '#b8960c', '#3aa6b9', '#888888']})",
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "curvehouse",
    "font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"],
    "text.parse_math": False,  # a name with dollar signs is text
}


@dataclass
class Chart:
    title: str
    note: str = ""
    image: str = ""
    """A data URI."""


@contextmanager
def drawing(chart: Chart, height: float = 3.1) -> Iterator[Axes]:
    """Small enough to stay legible on a phone, where charts stand one to a row."""
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(4.9, height), layout="constrained")
        axes = figure.subplots()
        yield axes
        if count := len(axes.get_legend_handles_labels()[1]):
            figure.legend(loc="outside lower center", ncols=3 if count != 4 else 2, columnspacing=1, handlelength=1.4)
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    chart.image = "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()


def date_axis(axes: Axes) -> None:
    locator: Any = AutoDateLocator(minticks=3, maxticks=7)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(ConciseDateFormatter(locator, show_offset=False))  # type: ignore[no-untyped-call]


def lines(title: str, rows: pd.DataFrame, unit: str, note: str = "", *, baseline: float | None = None) -> Chart | None:
    """``rows`` has three columns: a line's name, x and y. Two more are the ends of a band."""
    if rows.empty:
        return None
    with drawing(chart := Chart(title, note)) as axes:
        for name, own in rows.groupby(rows.columns[0], sort=False):
            x, y, *band = (own.iloc[:, i] for i in range(1, rows.shape[1]))
            [line] = axes.plot(
                x, y, label=str(name), linewidth=1.4, marker="o" if len(own) < 15 else None, markersize=4
            )
            if band:
                axes.fill_between(x, band[0], band[1], color=line.get_color(), alpha=0.15, linewidth=0)
        if baseline is not None:
            axes.axhline(baseline, color=INK, linewidth=0.8)
        if rows.dtypes.iloc[1].kind == "M":
            date_axis(axes)
        else:
            axes.set_xlabel(rows.columns[1])
        axes.set_ylabel(unit)
    return chart


def bars(title: str, rows: pd.DataFrame, unit: str, note: str = "") -> Chart | None:
    """``rows`` has two columns: a label and a value. Two more are the ends of an interval."""
    if rows.empty:
        return None
    with drawing(chart := Chart(title, note), 0.9 + 0.24 * len(rows)) as axes:
        labels, values, *ends = (rows.iloc[:, i].to_numpy() for i in range(rows.shape[1]))
        errors = np.abs(np.array(ends) - values) if ends else None
        axes.barh(labels, values, xerr=errors, color=np.where(values < 0, ORANGE, BLUE))
        axes.axvline(0, color=INK, linewidth=0.8)
        axes.invert_yaxis()
        axes.grid(axis="y", visible=False)
        axes.locator_params(axis="x", nbins=5)
        axes.set_xlabel(unit)
    return chart


def heat_map(title: str, rows: pd.DataFrame, note: str) -> Chart | None:
    """``rows`` has a row label, a horizon, a relative RMSE and a p-value. Blue is a win and red a loss."""
    rows = rows.set_axis(["label", "horizon", "ratio", "p"], axis=1).dropna(subset="ratio")
    if rows.empty:
        return None
    grid = rows.pivot(index="label", columns="horizon", values="ratio").reindex(rows["label"].unique())
    with drawing(chart := Chart(title, note), 0.8 + 0.25 * len(grid)) as axes:
        axes.pcolormesh(
            grid.to_numpy(dtype=float), cmap="RdBu_r", vmin=0.65, vmax=1.35, edgecolors="white", linewidth=1
        )
        for label, horizon, ratio, p in rows.itertuples(index=False):
            place = list(grid.columns).index(horizon) + 0.5, list(grid.index).index(label) + 0.5
            text, color = f"{ratio:.2f}{'*' * bool(p < 0.05)}", "white" if abs(ratio - 1) > 0.22 else INK
            axes.text(*place, text, ha="center", va="center", fontsize=9, color=color)
        axes.set_xticks(np.arange(grid.shape[1]) + 0.5, list(map(str, grid.columns)))
        axes.set_yticks(np.arange(len(grid)) + 0.5, list(grid.index))
        axes.set(xlabel="months ahead", frame_on=False)
        axes.invert_yaxis()
        axes.tick_params(length=0)
        axes.grid(visible=False)
    return chart
