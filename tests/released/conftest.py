from tests.process.conftest import stage  # noqa: F401
