import pytest


@pytest.fixture(autouse=True)
def _no_frames_between_looks(monkeypatch):
    """No terminal is there to take them. The driver draws the whole screen after each run of keys."""
    monkeypatch.setattr("textual._compositor.Compositor.render_update", lambda *_, **__: None)
