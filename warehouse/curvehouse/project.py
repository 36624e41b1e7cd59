"""Where the dbt project is."""

from pathlib import Path


def project_folder() -> Path:
    """Inside the package when installed from a wheel, and otherwise the checkout."""
    package = Path(__file__).parent
    return package / "_dbt" if (package / "_dbt").is_dir() else package.parents[1]
