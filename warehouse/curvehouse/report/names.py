"""Plain names for what the marts know by code."""

import re
import tomllib
from importlib.resources import files

_NAMES: dict[str, dict[str, str]] = tomllib.loads(files(__package__).joinpath("names.toml").read_text(encoding="utf-8"))


def model_name(code: str) -> str:
    """For a forecaster, a fitted curve or a trading strategy."""
    learner, _, features = code.partition("_on_")
    if features and learner in _NAMES["models"]:
        return f"{model_name(learner)} on {features.upper().replace('_', '-')}"
    return _NAMES["models"].get(code, code)


def driver_name(code: str) -> str:
    """In a study that names the members of its combination, the drivers are models."""
    return _NAMES["drivers"].get(code, model_name(code))


def series_name(code: str) -> str:
    return _NAMES["series"].get(code, code)


def is_yield(target: str) -> bool:
    return re.fullmatch(r"\d+[my]", target) is not None


def target_name(code: str) -> str:
    if is_yield(code):
        return f"{code[:-1]}-{'month' if code.endswith('m') else 'year'}"
    if slope := re.fullmatch(r"(\d+)s(\d+)s", code):
        return f"{slope[2]}-year less {slope[1]}"
    return code
