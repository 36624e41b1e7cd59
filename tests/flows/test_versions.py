"""A model whose numbers change must get a new version, or warehouses would mix its old and new results."""

import hashlib
import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from curvehouse_flows.engine.datasets import curves, fred_md
from worlds import IN_HINDSIGHT, STUDIES, in_the_same_world

RECORD = Path(__file__).with_name("model_numbers.json")
# Processors differ in the last bit, and searches, samplers and trees can magnify that.
TOLERANCE = defaultdict(lambda: 1e-6, {"swarms": 0.05, "bonds": 0.25, "daily": 0.05, "macro learners": 1e-3})


def summary(outputs):
    """The labels of a study's methods, and for each of its tables the mean size of the numbers."""
    numbers = defaultdict(list)
    for fit, output in outputs.items():
        for table, columns in output.items():
            arrays = (np.asarray(values) for values in columns.values())
            numbers[f"{fit.model} {table}"] += [
                array.ravel() for array in arrays if array.dtype.kind == "f" and array.size
            ]
    sizes = {name: np.nanmean(np.abs(np.concatenate(own))) for name, own in sorted(numbers.items()) if own}
    labels = sorted({f"{fit.step} {fit.model} {fit.model_version}" for fit in outputs})
    return {"labels": digest(labels), "sizes": {name: float(f"{size:.9g}") for name, size in sizes.items()}}


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def changed_in_silence(recorded, found):
    """The studies whose numbers differ although every version and setting is the same."""
    if recorded["inputs"] != found["inputs"]:
        return []
    return [
        name
        for name, now in found["studies"].items()
        if (was := recorded["studies"].get(name))
        and was["labels"] == now["labels"]
        and now["sizes"] != pytest.approx(was["sizes"], rel=TOLERANCE[name])
    ]


def labels(record):
    return record["inputs"], {name: study["labels"] for name, study in record["studies"].items()}


def test_numbers_change_only_with_a_version(shared, worlds, tmp_path):
    data = [path.read_text() for path in sorted((worlds / "data").glob("DGS*.csv"))]
    found = {
        "inputs": digest([data, curves.FEATURES_VERSION, fred_md.FEATURES_VERSION]),
        "studies": {name: summary(in_the_same_world(shared, worlds, name)) for name in STUDIES | IN_HINDSIGHT},
    }
    recorded = json.loads(RECORD.read_text())
    assert not changed_in_silence(recorded, found), "Raise the version of the model, or of the features, that changed."
    (new := tmp_path / RECORD.name).write_text(json.dumps(found, indent=1) + "\n")
    assert labels(recorded) == labels(found), f"Versions or settings have changed. To record them: cp {new} {RECORD}"


def test_a_silent_change_is_noticed_and_a_declared_one_is_not():
    def record(label, size):
        return {"inputs": "same", "studies": {"forward": {"labels": label, "sizes": {"forward forecasts": size}}}}

    assert changed_in_silence(record("a", 1.0), record("a", 1.0001)) == ["forward"]
    assert changed_in_silence(record("a", 1.0), record("b", 1.0001)) == []
