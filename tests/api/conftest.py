import pytest

from cardhockey.previews import picture


@pytest.fixture
def drawn(monkeypatch):
    """The scenes that were drawn. Each picture is its scene's text, which is quicker."""
    scenes = []
    monkeypatch.setattr(picture, "png_of", lambda s: scenes.append(s) or repr(s).encode())
    return scenes
