"""One export, from the choices in the dialog to the files on disk. It holds values only, for a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.treebank.atomic import write_atomically
from workbench.treebank.export import Exporter, Format, Split, Validate, validator_remarks
from workbench.treebank.sentence import Sentence


class Outcome(NamedTuple):
    sentence_counts: dict[Path, int]
    report: tuple[str, ...]


@dataclass(frozen=True)
class ExportJob:
    sentences: Sequence[Sentence]
    indexes: Sequence[int]
    exporter: Exporter
    split: Split | None = None
    validate: Validate | None = None

    def targets(self, path: Path) -> list[Path]:
        """`path`, or for a split `name-train.conllu` and its like."""
        return [path.with_stem(f"{path.stem}-{part}") for part in self.split.parts] if self.split else [path]

    def run(self, path: Path) -> Outcome:
        exporter = self.exporter
        # Selection comes first, so that what is left out does not count toward a split's shares.
        kept = exporter.select(self.sentences, self.indexes)
        if not kept:
            raise WorkbenchError(" ".join(["There is nothing to export.", *exporter.report.lines()]))
        parts = self.split.divide(self.sentences, kept) if self.split else [kept]
        files = dict(zip(self.targets(path), parts, strict=True))
        texts = {target: exporter.write(self.sentences, part, target.stem) for target, part in files.items()}
        for target, text in texts.items():
            write_atomically(target, text.encode())
        report = exporter.report.lines()
        if self.validate and exporter.to is Format.CONLLU:
            report += validator_remarks("".join(texts.values()), self.validate)
        return Outcome({target: len(part) for target, part in files.items()}, report)
