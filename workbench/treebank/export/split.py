"""A seeded division into training, development and test sentences."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import accumulate

from workbench.errors import WorkbenchError
from workbench.treebank.markers import starts_document
from workbench.treebank.sentence import Sentence


def split_indexes(
    sentences: Sequence[Sentence],
    indexes: Iterable[int],
    *,
    seed: int,
    dev: float = 0.1,
    test: float = 0.1,
    whole_documents: bool = False,
) -> dict[str, list[int]]:
    """The indexes of "train", "dev" and "test", each in file order. A part with no share is left out.

    Sentences with the same text, or else those of one document, stay together, so that no model is
    tested on what it was trained on.
    """
    if min(dev, test) < 0 or dev + test >= 1:
        raise WorkbenchError("The dev and test shares must leave something to train on.")
    documents = list(accumulate(map(starts_document, sentences))) if whole_documents else []
    groups: dict[str, list[int]] = {}
    for index in indexes:
        groups.setdefault(str(documents[index]) if whole_documents else sentences[index].text, []).append(
            index
        )
    shares = {name: share for name, share in (("dev", dev), ("test", test)) if share}
    if len(groups) <= len(shares):
        unit = "documents" if whole_documents else "different sentences"
        raise WorkbenchError(
            f"This split needs at least {len(shares) + 1} {unit}, and there are {len(groups)}."
        )
    # A hash gives the same order on every platform and version of Python, which a shuffle does not promise.
    keys = sorted(groups, key=lambda key: hashlib.sha256(f"{seed} {key}".encode()).digest())
    total = sum(map(len, groups.values()))
    parts: dict[str, list[int]] = {"train": groups[keys.pop()]} | {
        name: groups[keys.pop()] for name in shares
    }
    for name, share in shares.items():
        while keys and len(parts[name]) + len(groups[keys[-1]]) / 2 < share * total:
            parts[name] += groups[keys.pop()]
    parts["train"] += (index for key in keys for index in groups[key])
    return {name: sorted(part) for name, part in parts.items()}
