"""Throw-away databases on the PostgreSQL server in `TEST_DATABASE_URL`."""

import os
import secrets
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import asyncpg


@asynccontextmanager
async def scratch_database():
    server = urlsplit(os.environ["TEST_DATABASE_URL"])
    assert server.hostname in ("127.0.0.1", "localhost", "::1")
    name = f"bridge_test_{secrets.token_hex(6)}"
    admin = await asyncpg.connect(server.geturl())
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield server._replace(path=f"/{name}").geturl()
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()
