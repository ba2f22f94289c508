import pytest


@pytest.fixture(autouse=True)
def _no_frames_between_looks(monkeypatch):
    """No terminal is there to take them. The driver draws each new screen, and any that a test looks at."""
    monkeypatch.setattr("textual._compositor.Compositor.render_update", lambda *_, **__: None)
