"""Where the product's own files and the user's private files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel holds these folders inside the package; a checkout holds them beside it.
_BUNDLE = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

BUNDLED_MODELS = _BUNDLE / "models"
RESOURCES = _BUNDLE / "resources"


def user_data() -> Path:
    """The folder for settings, recovery journals, backups and the user's own models."""
    return Path(os.environ.get("WORKBENCH_HOME") or platformdirs.user_data_path("parse-workbench", False))
