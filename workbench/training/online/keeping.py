"""Saving an adapted parser as a model folder."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.pipeline.models.parser import Origin, ParserModel, new_network
from workbench.store.catalog import CARD
from workbench.training.building import inherit
from workbench.training.card import adapted_card
from workbench.treebank.atomic import write_atomically


def keep_as_model(adapted: ParserModel, origin: str, folder: Path, source: str, sentences: int) -> None:
    """`source` names the document. The base model, `origin`, is loaded again: the one in use is quantized."""
    base = ParserModel.load(origin)
    network = new_network(base.manifest, adapted.vocabulary)
    inherit(network, base.network, keeps_labels=True)
    network.analyser.load_state_dict(adapted.network.analyser.state_dict())
    manifest = replace(
        adapted.manifest,
        description=f"{base.name}, adapted to {source}",
        scores={},
        origin=Origin(origin, keeps_labels=True),
        bits=16,
    )
    kept = replace(adapted, name=folder.name, manifest=manifest, network=network)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=folder.parent) as staging:
        staged = Path(staging, folder.name)
        staged.mkdir()
        write_atomically(staged / CARD, adapted_card(kept, base.name, sentences).encode())
        kept.save(staged)
        staged.rename(folder)
