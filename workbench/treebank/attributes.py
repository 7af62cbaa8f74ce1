"""The `Key=Value|Key=Value` lists in FEATS and MISC. Items that a change does not name stay as typed."""

from collections.abc import Iterable


def split_items(column: str) -> list[str]:
    return [] if column in ("_", "") else column.split("|")


def join_items(items: Iterable[str]) -> str:
    return "|".join(items) or "_"


def attribute(column: str, key: str) -> str | None:
    for item in column.split("|"):
        name, equals, value = item.partition("=")
        if equals and name == key:
            return value
    return None


def with_attribute(column: str, key: str, value: str | None) -> str:
    """Set an attribute, or remove it with None. A new one goes to its alphabetical place."""
    items = split_items(column)
    keys = [item.partition("=")[0] for item in items]
    kept = [item for item, name in zip(items, keys, strict=True) if name != key]
    if value is not None:
        later = (position for position, name in enumerate(keys) if name.lower() > key.lower())
        kept.insert(keys.index(key) if key in keys else next(later, len(kept)), f"{key}={value}")
    return join_items(kept)
