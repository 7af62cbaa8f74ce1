"""Cancel kills the downloading process, so the window has to remove what it leaves."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from workbench.gui.parsing.download import DownloadDialog
from workbench.store.catalog import installed_models


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty Hugging Face cache, for a local hub that stalls after the first kilobyte."""
    finished = Event()

    class StallingHub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            for name, value in {"Content-Length": "9000", "ETag": '"abc"', "X-Repo-Commit": "1" * 40}.items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(bytes(1000))
            finished.wait()

    with ThreadingHTTPServer(("127.0.0.1", 0), StallingHub) as hub:
        Thread(target=hub.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HUB_OFFLINE", "0")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
        yield tmp_path / "hub"
        finished.set()
        hub.shutdown()


def test_a_cancelled_download_leaves_no_partial_file(window, qtbot, cache):
    dialog = DownloadDialog(next(model for model in installed_models() if model.base), window)
    dialog.start.click()
    qtbot.waitUntil(lambda: any(cache.rglob("*.incomplete")), timeout=30_000)
    dialog.reject()
    assert list(cache.rglob("*.incomplete")) == []
