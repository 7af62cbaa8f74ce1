"""From the Export dialog to the report of what was written."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from workbench.document.saving import refuse_to_replace_text
from workbench.errors import WorkbenchError
from workbench.gui.actions import Actions
from workbench.gui.export.dialog import ExportDialog
from workbench.gui.export.job import ExportJob, Outcome
from workbench.gui.export.scopes import Scope, portions
from workbench.gui.file_dialogs import cause_of, choose_new_file, last_folder, reporting
from workbench.gui.messages import ask, counted, show_error, show_information
from workbench.gui.worker import Worker
from workbench.gui.workspace import Workspace
from workbench.treebank.atomic import SaveError
from workbench.treebank.export import Format, Validate

_SCOPES = {
    "export.dialog": Scope.ALL,
    "export.selection": Scope.SELECTION,
    "export.matches": Scope.MATCHES,
    "export.subtree": Scope.SUBTREE,
}
_FAILURE = "Not exported"
_SLOW_FROM_SENTENCES = 2_000


class ExportCommands(QObject):
    """`matches` gives the indexes of the search results, and `checker` the validator if it is on."""

    def __init__(
        self,
        workspace: Workspace,
        actions: Actions,
        parent: QWidget,
        matches: Callable[[], Sequence[int]],
        checker: Callable[[], Validate | None] = lambda: None,
    ) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._actions = actions
        self._window = parent
        self._matches = matches
        self._checker = checker
        self._worker = Worker(self)
        for action_id, scope in _SCOPES.items():
            actions.bind(action_id, partial(self._open, scope), lambda: not self._worker.busy)

    def _open(self, scope: Scope) -> None:
        dialog = ExportDialog(portions(self._workspace, self._matches()), scope, self._window)
        dialog.confirmed.connect(partial(self._start, dialog))
        dialog.open()

    def _start(self, dialog: ExportDialog) -> None:
        job, document = dialog.job(self._checker()), self._workspace.document
        name = f"{Path(document.name).stem}-{dialog.portion.file_suffix}"
        folder = document.path.parent if document.path else last_folder()
        path = choose_new_file(dialog, "Export", folder / (name + job.exporter.to.suffix))
        with reporting(dialog, _FAILURE):
            if path and self._may_write(job, path, dialog):
                dialog.accept()
                self._worker.run(partial(job.run, path), self._report, self._report_failure)
                self._actions.refresh()
                if len(job.indexes) > _SLOW_FROM_SENTENCES:
                    self._workspace.notify("Exporting in the background. You can go on working.")

    def _may_write(self, job: ExportJob, path: Path, dialog: QWidget) -> bool:
        existing = [target for target in job.targets(path) if target.exists()]
        own = [file.path for file in self._workspace.document.files if file.path and file.path.exists()]
        for target in existing:
            if any(map(target.samefile, own)):
                raise SaveError(
                    f"{target.name} is open here, and an export would replace it. Choose another name."
                )
            if job.exporter.to is not Format.TEXT:
                refuse_to_replace_text(target)
        if not (job.split and existing):  # The file dialog has asked about a single file.
            return True
        names = ", ".join(target.name for target in existing)
        return ask(dialog, "Export", f"These files exist already: {names}.", ["Replace them"]) is not None

    def _report(self, outcome: Outcome) -> None:
        self._actions.refresh()
        written = (
            f"{counted(count, 'sentence')} to {path.name}" for path, count in outcome.sentence_counts.items()
        )
        summary = f"Exported {', '.join(written)}."
        if outcome.report:
            show_information(self._window, "Exported", "\n\n".join([summary, *outcome.report]))
        else:
            self._workspace.notify(summary)

    def _report_failure(self, error: Exception) -> None:
        self._actions.refresh()
        if not isinstance(error, WorkbenchError | OSError):
            raise error
        show_error(self._window, _FAILURE, cause_of(error))
