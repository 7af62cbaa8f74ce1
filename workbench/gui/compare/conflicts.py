"""Settling the sentences that two sides have changed, by default this window and the disk."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from workbench.gui.compare.dialog import ComparisonDialog
from workbench.treebank.comparison.choice import Choice, Side
from workbench.treebank.comparison.merge import Conflict, Resolutions

SUMMARY = (
    "These sentences were changed both here and on disk. Choose what to keep of each. "
    "All other changes of both sides are kept."
)


def ask_about_conflicts(
    parent: QWidget,
    conflicts: Sequence[Conflict],
    title: str = "Changed on disk",
    summary: str = SUMMARY,
    sides: tuple[str, str] = ("this window", "on disk"),
) -> Resolutions | None:
    """None if the user cancels. Nothing changes until every conflict has its choice."""
    choices = [Choice(*conflict) for conflict in conflicts]
    dialog = ComparisonDialog(parent, title, summary, sides, choices)
    dialog.add_button_for_the_rest("Mine for the rest", Side.MINE, range(len(choices)))
    dialog.add_button_for_the_rest("Theirs for the rest", Side.THEIRS, range(len(choices)))
    dialog.add_button("Cancel").clicked.connect(dialog.reject)
    merge = dialog.add_button("Merge")
    merge.setDefault(True)
    merge.setEnabled(False)
    merge.clicked.connect(dialog.accept)
    if dialog.page:
        dialog.page.chosen.connect(lambda _: merge.setEnabled(all(choice.is_made for choice in choices)))
    accepted = dialog.exec()
    dialog.deleteLater()
    return {Conflict(choice.mine, choice.theirs): choice.result for choice in choices} if accepted else None
