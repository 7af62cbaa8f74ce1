"""The user's corrections to character decompositions, stored in `characters.json`."""

import json
import unicodedata
from dataclasses import asdict
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.hanzi.description import DescriptionError, read_description
from workbench.hanzi.table import CharacterTable, Correction
from workbench.locations import user_data
from workbench.treebank.atomic import write_atomically

FORMAT_VERSION = 1


def corrections_file() -> Path:
    return user_data() / "characters.json"


def users_table() -> CharacterTable:
    path = corrections_file()
    if not path.exists():
        return CharacterTable()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT_VERSION:
            raise WorkbenchError(f"{path} was written by a newer release. Update Parse Workbench.")
        corrections = {
            key: checked(key, Correction(**fields)) for key, fields in stored["characters"].items()
        }
    except (DescriptionError, ValueError, KeyError, TypeError, AttributeError) as error:
        cause = str(error).rstrip(".")
        raise WorkbenchError(f"{path} cannot be read: {cause}. Mend the file, or delete it.") from error
    return CharacterTable(corrections)


def correct(character: str, correction: Correction | None) -> CharacterTable:
    """Stores a correction, or with None withdraws it. Reading first keeps what another window stored."""
    table = users_table().with_correction(character, correction and checked(character, correction))
    stored = {
        "format": FORMAT_VERSION,
        "characters": {key: asdict(c) for key, c in table.corrections.items()},
    }
    corrections_file().parent.mkdir(parents=True, exist_ok=True)
    write_atomically(corrections_file(), json.dumps(stored, ensure_ascii=False, indent=1).encode())
    return table


def checked(character: str, correction: Correction) -> Correction:
    """Validate a correction, and return it in normal form."""
    arrangement = read_description(correction.description)
    parts = arrangement.characters if arrangement else ""
    if character in parts:
        raise DescriptionError(f"{character} cannot be a part of itself.")
    meaning, sound = (
        unicodedata.normalize("NFC", role.strip()) for role in (correction.meaning, correction.sound)
    )
    for role in (meaning, sound):
        if role and role not in set(parts):
            raise DescriptionError(f"{role} is not one of the parts of {character}.")
    return Correction(str(arrangement or ""), meaning, sound)
