"""What a refresh says while it runs. It goes to the terminal, and to a logger that Prefect listens to."""

import logging
import sys

LOGGER = logging.getLogger("curvehouse")
LOGGER.setLevel(logging.INFO)
LOGGER.propagate = False


def note(text: str) -> None:
    print(f"  {text}", file=sys.stderr)
    LOGGER.info(text)
