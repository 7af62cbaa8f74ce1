"""Making worksheets, and marking a folder of answers."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QHBoxLayout, QPushButton

from workbench.drawing.figure import Figure, column
from workbench.drawing.kit import Kit
from workbench.errors import WorkbenchError
from workbench.gui.file_dialogs import (
    TREEBANKS,
    cause_of,
    choose_file,
    choose_folder,
    choose_new_file,
    last_folder,
    reporting,
)
from workbench.gui.lessons.page import Page
from workbench.gui.messages import ask, counted, shortened
from workbench.gui.worker import Worker
from workbench.lessons.exercises import worksheet
from workbench.lessons.marking import Script
from workbench.lessons.reports import MARKS, mark_class
from workbench.treebank.atomic import write_atomically
from workbench.treebank.sentence import Sentence

Sources = dict[str, Callable[[], Sequence[Sentence]]]

_INTRODUCTION = (
    "A worksheet is a treebank with its trees removed, "
    "which students open and annotate in this editor. If the "
    "same words come twice with different trees, either tree is right.",
    "A practice sheet carries its key, so F9 gives feedback and a score. "
    "A graded sheet carries none, and turns "
    "the parser's help off. Its key is saved beside it, for you to keep.",
    "To mark a class, put the students' files in one folder. You get a spreadsheet, "
    "and a page of differences "
    "for each student.",
)


class ExercisePage(Page):
    def __init__(self, sources: Sources) -> None:
        super().__init__("Exercises")
        self._sources, self._worker = sources, Worker(self)
        self.report = ""
        self.scripts: Sequence[Script] = ()
        self._results: Path | None = None
        self.source = self.add_choice("Sentences", [(name, name) for name in sources])
        self.practice, self.graded = (
            QPushButton("Save a practice sheet…"),
            QPushButton("Save a graded sheet…"),
        )
        self.mark, self.reveal = (
            QPushButton("Mark a folder of answers…"),
            QPushButton("Show the results' folder"),
        )
        second = QHBoxLayout()
        second.setContentsMargins(12, 0, 12, 8)
        for line, buttons in (
            (self.controls, (self.practice, self.graded)),
            (second, (self.mark, self.reveal)),
        ):
            for button in buttons:
                line.addWidget(button)
                line.addSpacing(8)
            line.addStretch()
        self.rows.insertLayout(1, second)
        self.reveal.hide()
        self.practice.clicked.connect(lambda: self._save_sheet(graded=False))
        self.graded.clicked.connect(lambda: self._save_sheet(graded=True))
        self.mark.clicked.connect(self._mark)
        self.reveal.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(self._results or "")))

    def figure(self, kit: Kit) -> Figure:
        width = min(kit.width, 820)
        if not self.scripts:
            texts = [kit.paragraph(text, width, ink="muted") for text in _INTRODUCTION]
            return column([kit.paragraph(self.report, width), *texts], 12)
        rows = [
            (
                script.name,
                *(
                    f"{right} of {script.words}" if script.answers else ""
                    for right in (script.heads, script.arcs)
                ),
                kit.bar(script.arcs / script.words, 120) if script.answers else "not marked",
                shortened("; ".join(script.remarks), 110),
            )
            for script in self.scripts
        ]
        table = kit.table(["File", "Right heads", "Right arcs", "", "Remarks"], rows, (0, 1, 1))
        return column([kit.paragraph(self.report), table], 12)

    def _save_sheet(self, *, graded: bool) -> None:
        path = choose_new_file(self, "Save the worksheet", last_folder() / "worksheet.conllu")
        if path is None:
            return
        key = path.with_stem(f"{path.stem}-key")
        if (
            graded
            and key.exists()
            and not ask(self, "Save the worksheet", f"{key.name} exists already.", ["Replace it"])
        ):
            return
        with reporting(self, "The worksheet was not saved"):
            sheet = worksheet(self._sources[self.source.currentData()](), path.stem, graded=graded)
            files = [(key, sheet.key), (path, sheet.questions)] if graded else [(path, sheet.questions)]
            for target, sentences in files:
                write_atomically(target, "".join(sentence.source for sentence in sentences).encode())
            notes = {
                f"Saved {counted(len(sheet.questions), 'sentence')} as {path.name}.": True,
                f"Keep {key.name} to yourself.": graded,
                f"Left out, for lack of a tree: {sheet.left_out:,}.": sheet.left_out,
                (
                    f"The key holds {counted(sheet.unchecked, 'draft')} of the parser's, so check it."
                ): sheet.unchecked,
            }
            self._show(" ".join(note for note, applies in notes.items() if applies))

    def _mark(self) -> None:
        key = choose_file(self, "The key, or the practice sheet", TREEBANKS)
        if key and (answers := choose_folder(self, "The folder of the students' answers")):
            self._show("Marking…")
            self._worker.run(partial(mark_class, key, answers), self._show_marks, self._show_problem)

    def _show_marks(self, result: tuple[Path, list[Script]]) -> None:
        self._results, scripts = result
        marked = sum(bool(script.answers) for script in scripts)
        self._show(
            f"Marked {marked} of {counted(len(scripts), 'file')}. "
            f"{MARKS} and the pages are in {self._results}.",
            scripts,
        )

    def _show_problem(self, error: Exception) -> None:
        if not isinstance(error, WorkbenchError | OSError):
            raise error
        self._show(f"Nothing was marked. {cause_of(error)}")

    def _show(self, report: str, scripts: Sequence[Script] = ()) -> None:
        self.report, self.scripts = report, scripts
        self.reveal.setVisible(bool(scripts))
        self.refresh()
