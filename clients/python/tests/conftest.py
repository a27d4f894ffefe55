from pathlib import Path

import pytest

import typewell

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def repository():
    return ROOT


@pytest.fixture(scope="session")
def shop(private_cache):
    with typewell.open_project(ROOT / "examples/shop") as project:
        yield project


@pytest.fixture(scope="session")
def scratch(private_cache):
    """Gives a project in which `a.py` has the text."""
    with typewell.open_project(files={}) as project:

        def holding(text):
            project.set_overlay("a.py", text)
            return project

        yield holding
