import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from workbench.document.document import Document
from workbench.errors import WorkbenchError
from workbench.gui.editor.pane import EditorPane
from workbench.gui.figures.commands import FigureCommands
from workbench.gui.figures.formats import FORMATS
from workbench.gui.figures.render import pdf_of, png_of
from workbench.treebank.sentence import NodeId, Sentence, Word


@pytest.fixture
def commands(frame):
    pane = EditorPane(frame.workspace, frame.commands, frame)
    frame.setCentralWidget(pane)
    FigureCommands(frame.workspace, frame.commands, pane.figure_options, pane.selected_nodes, frame)
    return frame.commands


@pytest.fixture
def export(commands, monkeypatch):
    def export(path):
        monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 1)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(path)])
        commands.trigger("figure.export")
        dialog = QApplication.activeModalWidget()
        dialog.save_button.click()
        dialog.reject()

    return export


@pytest.fixture
def dialog_for(frame, commands):
    def open_dialog(sentence):
        frame.workspace.set_document(Document.untitled("test", [sentence]))
        commands.trigger("figure.export")
        return QApplication.activeModalWidget()

    yield open_dialog
    QApplication.clipboard().clear()


def chain(size):
    words = [Word(NodeId(n), f"word{n}", f"lemma{n}", head=n - 1, deprel="dep") for n in range(1, size + 1)]
    return Sentence(words, comments=["# text_en = A chain."])


def test_every_format_has_the_size_of_the_preview(dialog_for):
    dialog = dialog_for(chain(30))
    dialog.form.preset.setCurrentText("One column")
    figure = dialog.preview.sheet.figure
    inches = pytest.approx([side * figure.scale / 96 for side in (figure.width, figure.height)], abs=0.02)
    assert 2.5 < figure.width * figure.scale / 96 <= 7.7 / 2.54
    svg, pdf, png, latex = (
        FORMATS[kind].write(dialog.sentence, dialog.options) for kind in FORMATS if kind != "tikz"
    )
    assert [float(side) / 96 for side in re.search(rb'width="(.*?)" height="(.*?)"', svg).groups()] == inches
    assert [float(side) / 72 for side in re.search(rb"/MediaBox \[0 0 (.*?)\]", pdf)[1].split()] == inches
    image = QImage.fromData(png)
    assert [side / image.dotsPerMeterX() / 0.0254 for side in image.size().toTuple()] == inches
    unit, *sides = map(float, re.search(rb"(?s)x=(.*?)bp.*?rectangle \((.*?),(.*?)\)", latex).groups())
    assert [side * unit / 72 for side in sides] == inches
    dialog.reject()


def test_clicks_on_the_preview_highlight_and_fold_and_the_options_are_remembered(qtbot, dialog_for):
    dialog = dialog_for(chain(8))
    form, sheet = dialog.form, dialog.preview.sheet
    for key in (("arc", NodeId(3)), ("word", NodeId(6))):
        [centre] = [spot.box.centre for spot in sheet.figure.spots if spot.key == key]
        qtbot.mouseClick(sheet, Qt.MouseButton.LeftButton, pos=(QPointF(*centre) * sheet.zoom).toPoint())
    form.preset.setCurrentText("A slide")
    form.part.setCurrentText("The subtree of a word")
    form.first.setCurrentIndex(1)
    for box in (form.rows["lemma"], form.translation, form.black_and_white):
        box.click()
    dialog.copy_button.click()
    svg = QApplication.clipboard().text()
    assert all(
        text in svg for text in (">word2<", ">lemma2<", ">word6 word7", "A chain.", 'stroke-width="2"')
    )
    assert ">word1<" not in svg

    later = dialog_for(chain(5))
    assert later.options == replace(dialog.options, nodes=None, folded=frozenset(), highlighted=frozenset())
    assert later.form.preset.currentText() == "A slide"
    later.reject()


@pytest.mark.parametrize(
    ("name", "sign"), [("a.svg", b"<svg"), ("a.PDF", b"%PDF"), ("a.png", b"\x89PNG"), ("a.tex", b"% Needs")]
)
def test_export_writes_the_format_that_the_name_asks_for(export, tmp_path, name, sign):
    export(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(sign)


@pytest.mark.parametrize(("name", "cause"), [("a.doc", ".svg, .pdf"), ("pets.conllu/a.svg", "a.svg")])
def test_a_failed_export_says_why(export, tmp_path, boxes, name, cause):
    export(tmp_path / name)
    assert cause in boxes.shown[0]


def test_copies_show_what_the_diagram_shows(commands):
    clipboard = QApplication.clipboard()
    commands.trigger("view.lemma")
    commands.trigger("figure.copy_svg")
    assert b">chase<" in clipboard.mimeData().data("image/svg+xml").data()
    commands.trigger("figure.copy_tikz")
    assert "{3}{2}{nsubj}" in clipboard.text()
    commands.trigger("figure.copy_pdf")
    assert clipboard.mimeData().data("application/pdf").data().startswith(b"%PDF")
    commands.trigger("figure.copy_png")
    wide = clipboard.image()
    commands.trigger("view.tree")
    commands.trigger("figure.copy_png")
    assert clipboard.image().height() > wide.height()
    clipboard.clear()


def test_a_pdf_has_a_page_of_its_own_size_for_each_sentence(frame):
    pdf = pdf_of(*frame.workspace.document.sentences)
    assert len(set(re.findall(rb"/MediaBox \[(.*?)\]", pdf))) == 3


def test_a_sentence_too_long_for_a_picture_is_refused():
    words = [Word(NodeId(n), "word", head=n - 1, deprel="dep") for n in range(1, 2000)]
    with pytest.raises(WorkbenchError, match="Use SVG or PDF"):
        png_of(Sentence(words))


def test_a_picture_needs_no_display(treebank):
    script = (
        "import sys, pathlib; from workbench.gui.figures.render import png_of;"
        "from workbench.treebank.conllu import read_treebank;"
        "sys.stdout.buffer.write(png_of(read_treebank(pathlib.Path(sys.argv[1])).sentences[2]))"
    )
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    image = QImage.fromData(subprocess.check_output([sys.executable, "-c", script, treebank], env=bare))
    assert image.width() > image.height() > 300
    assert len({image.pixel(x, image.height() // 2) for x in range(image.width())}) > 1
