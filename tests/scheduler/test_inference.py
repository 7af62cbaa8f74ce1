import threading

from workbench.scheduler.inference import Inference


def test_urgent_jobs_go_ahead_of_waiting_bulk_and_cancelled_ones_never_run():
    inference, gate, started, order = Inference(), threading.Event(), threading.Event(), []
    inference.bulk.submit(lambda: (started.set(), gate.wait()))
    started.wait()
    inference.bulk.submit(order.append, "bulk 1")
    last = inference.bulk.submit(order.append, "bulk 2")
    inference.urgent.submit(order.append, "cancelled").cancel()
    failing = inference.urgent.submit(int, "not a number")
    inference.urgent.submit(order.append, "urgent")
    gate.set()
    last.result(timeout=10)
    inference.stop()
    assert order == ["urgent", "bulk 1", "bulk 2"]
    assert isinstance(failing.exception(), ValueError)
