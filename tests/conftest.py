import gc
import logging
import os
import re
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

import cogs
from bot.ops.config import Config
from tests.support.party import open_party
from tests.support.postgres import scratch_database
from tests.support.stage import Stage
from tests.support.standin.server import Discord

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests marked long")
    parser.addoption(
        "--kill-rounds", type=int, default=3, help="kills in the kill-and-restart test"
    )
    parser.addoption("--chaos-seeds", type=int, default=1, help="runs of the chaos test")


def pytest_report_header(config):
    return None if config.getoption("long") else "The long tests are left out. --long adds them."


def pytest_collection_modifyitems(config, items):
    """Whatever needs PostgreSQL is long too."""
    if not config.getoption("long"):
        long = {
            i for i in items if i.get_closest_marker("long") or "postgres_url" in i.fixturenames
        }
        config.hook.pytest_deselected(items=list(long))
        items[:] = [item for item in items if item not in long]


def pytest_collection_finish():
    """Or a tenth of the time goes to looking for garbage among the tests themselves."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def logged_errors():
    """An error in the log fails the test, unless the test takes it out of this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, "\n".join(map(logging.Formatter().format, records))


@pytest.fixture
async def party(tmp_path):
    async with open_party(Config(database_path=tmp_path / "bridge.db")) as opened:
        yield opened


@pytest.fixture
def install_cog(tmp_path, monkeypatch):
    """Saves one file among the cogs, for bots and commands that start afterwards."""
    folder, replaced = tmp_path / "cogs", {}
    folder.mkdir()
    monkeypatch.setattr(cogs, "__path__", [str(folder), *cogs.__path__])

    def install(name, source):
        (folder / f"{name}.py").write_text(source, "utf-8")
        module = f"cogs.{name}"
        replaced.setdefault(module, sys.modules.pop(module, None))  # It may be one of ours.

    yield install
    for module in replaced:
        sys.modules.pop(module, None)
    sys.modules.update({module: ours for module, ours in replaced.items() if ours})


@pytest.fixture
async def postgres_url():
    """An empty database of this test's own."""
    if not os.environ.get("TEST_DATABASE_URL"):
        pytest.skip("no PostgreSQL server: set TEST_DATABASE_URL to one on this machine")
    async with scratch_database() as url:
        yield url


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.long)])
def config(request, tmp_path):
    """Runs a test once on each kind of database."""
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else None
    return Config(database_path=tmp_path / "bridge.db", database_url=url)


@pytest.fixture
def database_first(request):
    """So that it is dropped only after the processes that use it have been stopped."""
    for name in {"config", "postgres_url"} & set(request.fixturenames):
        request.getfixturevalue(name)


@pytest.fixture
async def stage(tmp_path, database_first):
    async with Discord() as discord:
        stage = Stage(discord, tmp_path)
        yield stage
        for process in stage.processes:
            await process.stop(signal.SIGKILL)
    for process in stage.processes:
        # The only tracebacks allowed are those logged with an apology, and no token ever is.
        assert process.log.count("ERROR") == getattr(process, "expected_errors", 0), process.log
        assert "ERROR" in process.log or "Traceback" not in process.log, process.log
        assert "stand.in.token" not in process.log and not re.search(r"secret\d", process.log)
