"""Runs a queue of the scheduler for the window."""

from concurrent.futures import Executor
from typing import Any, TypeVar

from PySide6.QtCore import QObject

from workbench.gui.worker import Worker
from workbench.gui.workspace import Workspace
from workbench.scheduler.inference import BULK_THREADS, Inference
from workbench.scheduler.queue import JobQueue

Queue = TypeVar("Queue", bound=JobQueue[Any])


def start_queue(
    kind: type[Queue], workspace: Workspace, inference: Inference, threads: Executor, parent: QObject
) -> Queue:
    count = BULK_THREADS if threads is inference.bulk else 1
    queue = kind(workspace, inference, [Worker(parent, threads) for _ in range(count)])
    workspace.document_replaced.connect(queue.reset)
    workspace.sentences_changed.connect(queue.follow)
    return queue
