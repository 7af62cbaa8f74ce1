import threading
from itertools import count

import pytest

from workbench.gui.worker import Worker


def test_the_job_runs_elsewhere_and_the_answer_arrives_here(qtbot, frame):
    threads = []
    Worker(frame).run(
        threading.current_thread, lambda there: threads.extend([there, threading.current_thread()])
    )
    qtbot.waitUntil(lambda: bool(threads))
    assert [thread is threading.main_thread() for thread in threads] == [False, True]


def test_a_superseded_answer_is_dropped(qtbot, frame):
    worker, gate, answers = Worker(frame), threading.Event(), []
    worker.run(gate.wait, answers.append)
    worker.run(lambda: "second", answers.append)
    gate.set()
    qtbot.waitUntil(lambda: not worker.busy)
    assert answers == ["second"]


def test_a_stream_arrives_whole_and_in_order_before_its_end(qtbot, frame):
    worker, items = Worker(frame), []
    worker.stream(lambda: range(5000), items.extend, lambda: items.append("end"))
    qtbot.waitUntil(lambda: not worker.busy)
    assert items == [*range(5000), "end"]


def test_stop_ends_an_endless_stream(qtbot, frame):
    worker, items = Worker(frame), []
    worker.stream(count, items.extend)
    qtbot.waitUntil(lambda: bool(items))
    worker.stop()
    worker.run(list, items.append)
    assert not worker.busy


@pytest.mark.parametrize("handled", [True, False])
def test_an_error_is_never_swallowed(qtbot, frame, handled):
    worker, errors = Worker(frame), []
    with qtbot.captureExceptions() as raised:
        worker.run(lambda: 1 / 0, print, errors.append if handled else None)
        qtbot.waitUntil(lambda: not worker.busy)
    assert (len(errors), len(raised)) == ((1, 0) if handled else (0, 1))
