"""The curves of a training run. matplotlib draws them off the window's thread."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import NamedTuple

from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.gui.theme import Colors, theme
from workbench.gui.worker import Worker
from workbench.training.progress import Epoch, Step

_METRICS = ("LAS", "UAS", "UPOS")
_TASKS = {"parser": "trees", "splitter": "word boundaries", "tagger": "tags", "segmenter": "words"}
_DOTS_PER_INCH = 96


class Picture(NamedTuple):
    width: int
    height: int
    rgba: bytes


class Curves(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Training curves")
        self.setMinimumSize(480, 230)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.image = QImage()
        self._worker = Worker(self)
        self._run: tuple[Sequence[Step], Sequence[Epoch]] = ((), ())
        self._is_stale = False
        theme().changed.connect(self._redraw)

    def plot(self, steps: Sequence[Step], epochs: Sequence[Epoch]) -> None:
        self._run = tuple(steps), tuple(epochs)
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.rect(), self.image)

    def _redraw(self) -> None:
        self._is_stale = self._worker.busy
        if not self._is_stale:
            (steps, epochs), scale = self._run, self.devicePixelRatio()
            job = partial(draw_curves, steps, epochs, self.width(), self.height(), scale, theme().colors)
            self._worker.run(job, self._show)

    def _show(self, picture: Picture) -> None:
        self.image = QImage(picture.rgba, picture.width, picture.height, QImage.Format.Format_RGBA8888).copy()
        self.update()
        if self._is_stale:
            self._redraw()


def draw_curves(
    steps: Sequence[Step], epochs: Sequence[Epoch], width: int, height: int, scale: float, colors: Colors
) -> Picture:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    inches = width / _DOTS_PER_INCH, height / _DOTS_PER_INCH
    figure = Figure(inches, dpi=_DOTS_PER_INCH * scale, facecolor=colors.panel)
    figure.subplots_adjust(left=0.06, right=0.98, bottom=42 / height, top=1 - 26 / height, wspace=0.2)
    losses, scores = figure.subplots(1, 2)
    inks = (colors.accent, colors.tag, colors.crossing)
    for (task, name), ink in zip(_TASKS.items(), cycle(inks)):
        if points := [(100 * step.done, step.loss) for step in steps if step.task == task]:
            losses.plot(*zip(*points, strict=True), color=ink, linewidth=1.2, label=name)
    metrics = ["Words"] if any(epoch.task == "segmenter" for epoch in epochs) else _METRICS
    for metric, ink, marker in zip(metrics, inks, "os^", strict=False):
        if points := [
            (e.number, e.scores[metric]) for e in epochs if metric in e.scores and e.task != "tagger"
        ]:
            scores.plot(*zip(*points, strict=True), color=ink, marker=marker, markersize=3.5, label=metric)
    losses.set_xlim(0, 100)
    losses.set_ylim(bottom=0)
    scores.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    for axes, title, unit in (
        (losses, "Loss", "% of the run"),
        (scores, "Score on held-out sentences", "pass"),
    ):
        axes.set_title(title, color=colors.text, fontsize=9.5, loc="left")
        axes.set_xlabel(unit, color=colors.muted, fontsize=8.5)
        axes.set_facecolor(colors.canvas)
        axes.tick_params(colors=colors.muted, labelsize=8, length=0)
        axes.grid(color=colors.hover)
        axes.spines[:].set_color(colors.border)
        if axes.lines:
            axes.legend(frameon=False, fontsize=8, labelcolor=colors.text)
        else:
            axes.set(xticks=[], yticks=[], xlabel="")
            axes.text(
                0.5, 0.5, "none so far", color=colors.muted, fontsize=9, ha="center", transform=axes.transAxes
            )
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return Picture(*canvas.get_width_height(physical=True), bytes(canvas.buffer_rgba()))
