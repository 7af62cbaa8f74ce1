"""Where the user was in each document, for the next time that it is opened."""

import json

from workbench.document.document import Document
from workbench.gui.settings import settings
from workbench.treebank.sentence import NodeId

REMEMBERED_DOCUMENTS = 200

_Position = tuple[int, str | None, list[int] | None]


def remember_position(document: Document, index: int, node: NodeId | None) -> None:
    if document.path is None or not len(document):
        return
    key = str(document.path.resolve())
    others = [item for item in _stored().items() if item[0] != key]
    latest = (key, (index, document[index].sent_id, node))
    settings().setValue("positions", json.dumps(dict([latest, *others][:REMEMBERED_DOCUMENTS])))


def last_position(document: Document) -> tuple[int, NodeId | None]:
    """The sentence is found by its ID, because the file may have changed since."""
    position = _stored().get(str(document.path.resolve())) if document.path else None
    if position is None:
        return 0, None
    index, sent_id, node = position
    if sent_id and (index >= len(document) or document[index].sent_id != sent_id):
        index = next((i for i, sentence in enumerate(document) if sentence.sent_id == sent_id), index)
    return index, NodeId(*node) if node else None


def _stored() -> dict[str, _Position]:
    try:
        return dict(json.loads(str(settings().value("positions", "{}"))))
    except ValueError:
        return {}
