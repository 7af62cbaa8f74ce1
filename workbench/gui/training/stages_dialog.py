"""Asks which model is to do each stage."""

from collections.abc import Collection

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QVBoxLayout, QWidget

from workbench.gui.messages import dialog_buttons, plain_label
from workbench.pipeline.spec import PipelineSpec
from workbench.store.catalog import Kind, ModelInfo, installed_models
from workbench.store.standards import WordStandard

_EXPLANATION = "The document's drafts are parsed again around their pins. One undo step brings them back."
_SAME = "The same model"


class StagesDialog(QDialog):
    def __init__(self, mix: PipelineSpec, words: WordStandard | None, parent: QWidget) -> None:
        super().__init__(parent)
        self._models = [model for model in installed_models() if not model.problem]
        self.setWindowTitle("Combine stages")
        self.setMinimumWidth(500)
        self.trees, self.tags, self.words = QComboBox(), QComboBox(), QComboBox()
        self.trees.addItems([model.name for model in self._of((Kind.PARSER, Kind.TRANSITIONS))])
        self.trees.setCurrentText(mix.trees)
        self._offer_partners()
        self.tags.setCurrentIndex(max(self.tags.findData(mix.tags), 0))
        self.words.setCurrentIndex(max(self.words.findData(str(words or mix.words)), 0))
        self.trees.currentIndexChanged.connect(self._offer_partners)
        form = QFormLayout()
        form.setVerticalSpacing(8)
        for label, choice in (
            ("&Trees", self.trees),
            ("Ta&gs and lemmas", self.tags),
            ("&Words", self.words),
        ):
            form.addRow(label, choice)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setSpacing(12)
        layout.addWidget(plain_label("Take each stage from a model of your choice", role="heading"))
        layout.addWidget(plain_label(_EXPLANATION, role="muted", wrap=True))
        layout.addLayout(form)
        layout.addWidget(dialog_buttons(self, "Switch and re-parse the drafts"))

    @property
    def word_standard(self) -> WordStandard | None:
        """A segmenter, where the words do not come from a model that has every stage."""
        chosen = self.words.currentData()
        return None if any(model.name == chosen for model in self._models) else WordStandard.read(chosen)

    @property
    def mix(self) -> PipelineSpec:
        words = "" if self.word_standard else self.words.currentData()
        return PipelineSpec(self.trees.currentText(), self.tags.currentData(), words)

    def _of(self, kinds: Collection[Kind]) -> list[ModelInfo]:
        return [model for model in self._models if model.kind in kinds]

    def _offer_partners(self) -> None:
        """Those of the same language, or of none that is stated."""
        trees = next(model for model in self._models if model.name == self.trees.currentText())
        for choice, kind in ((self.tags, Kind.TAGGER), (self.words, Kind.SEGMENTER)):
            choice.clear()
            choice.addItem(f"{trees.tagger}, as usual" if trees.tagger else _SAME, "")
            for model in self._of((Kind.PARSER, kind)):
                if model.language in (trees.language, "und") and model.name not in (trees.name, trees.tagger):
                    sources = [WordStandard(model.name, criterion) for criterion in model.criteria]
                    for text, value in [(s.title, str(s)) for s in sources] or [(model.name, model.name)]:
                        choice.addItem(text, value)
