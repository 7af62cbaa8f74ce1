"""Where the product's own files and the user's private files live."""

import os
from pathlib import Path

import platformdirs

APPLICATION = "Parse Workbench"
APPLICATION_ID = "parse-workbench"

_PACKAGE = Path(__file__).parent
# A wheel holds these folders inside the package; a checkout holds them beside it.
_BUNDLE = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

IMPORT_ROOT = _PACKAGE.parent
"""The folder from which a child process imports this same copy of the package."""
BUNDLED_MODELS = _BUNDLE / "models"
RESOURCES = _BUNDLE / "resources"


def user_data() -> Path:
    """The folder for recovery journals, backups and the user's own models."""
    return Path(os.environ.get("WORKBENCH_HOME") or platformdirs.user_data_path(APPLICATION_ID, False))


def user_settings() -> Path:
    """The folder for preferences. On Windows they roam with the user, and models do not."""
    return Path(
        os.environ.get("WORKBENCH_HOME") or platformdirs.user_config_path(APPLICATION_ID, False, roaming=True)
    )
