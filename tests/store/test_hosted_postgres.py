"""PostgreSQL as hosts hand it out: behind PgBouncer, and with all sorts in its address."""

import asyncio
import os

import pytest

from bot.errors import SetupError
from bot.store import postgres_url as urls
from bot.store.postgres import open_postgres
from tests.support.pgbouncer import pgbouncer

PREPARED = "SELECT COUNT(*) FROM pg_prepared_statements"


@pytest.fixture
def bare_url(postgres_url, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    return postgres_url.partition("?")[0]


@pytest.mark.parametrize(
    "options",
    [
        "schema=public",
        "supa=base-pooler.x",
        "pgbouncer=true&connection_limit=1&pool_timeout=0&",
        "keepalives=1&application_name=my%20bot&sslmode=prefer",
    ],
)
async def test_options_meant_for_other_clients(bare_url, options):
    async with open_postgres(f"{bare_url}?{options}") as db:
        assert await db.read("SELECT COUNT(*) FROM public.games") == [(0,)]


async def test_a_connection_limit_and_a_schema_are_honoured(bare_url):
    async with open_postgres(f"{bare_url}?connection_limit=1") as db:
        await db.write([("CREATE SCHEMA party", ())])
        sessions = await asyncio.gather(*(db.read("SELECT pg_backend_pid()") for _ in range(9)))
        assert len({pid for [(pid,)] in sessions}) == 1
    async with open_postgres(f"{bare_url}?schema=party") as db:
        assert await db.read("SELECT COUNT(*) FROM party.games") == [(0,)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("colour=blue", '"colour". Take that option out'),
        ("connection_limit=0", "connection_limit"),
        ("sslmode=verify-full&sslrootcert=missing.crt", "certificate files"),
    ],
)
async def test_a_bad_option_is_named(bare_url, options, words):
    with pytest.raises(SetupError, match=words):
        await open_postgres(f"{bare_url}?{options}").__aenter__()


@pytest.mark.parametrize(
    "options", ["sslmode=verify-full", "sslrootcert=system", "sslmode=require&sslrootcert=system"]
)
async def test_a_server_is_verified_against_the_systems_roots(bare_url, options, monkeypatch):
    if not (certificate := os.environ.get("TEST_DATABASE_CERTIFICATE")):
        pytest.skip("no TLS: .ci/run starts a server with it and sets TEST_DATABASE_CERTIFICATE")
    with pytest.raises(SetupError, match=r"cannot be verified .* add sslrootcert=FILE"):
        await open_postgres(f"{bare_url}?{options}").__aenter__()
    async with open_postgres(f"{bare_url}?sslmode=verify-full&sslrootcert={certificate}"):
        monkeypatch.setenv("SSL_CERT_FILE", certificate)
    async with open_postgres(f"{bare_url}?{options}") as db:
        assert await db.read("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()") == [
            (True,)
        ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((same, same) for same in ("pine@cone", "p@s/w?r#d", "12#[a]:b", "100%", "a/b")),
        ("pine%40cone", "pine@cone"),
    ],
)
async def test_a_password_with_punctuation_logs_in(postgres_url, written, meant):
    async with pgbouncer(postgres_url, password=meant) as url:
        url = url.replace("@", f":{written}@", 1)
        async with open_postgres(url) as db:
            assert await db.read("SELECT 1") == [(1,)]


@pytest.mark.parametrize(
    "address",
    ["u:p@a:1,[::1]:2/db", "u:p@host/my@db", "host:5432/db?user=me%40x", "/db?host=%2Frun%2Fpg"],
)
def test_a_well_formed_address_is_left_as_it_is(address):
    assert urls.parse(f"postgres://{address}").url.rstrip("?") == f"postgres://{address}"


async def test_it_works_behind_a_pooler(postgres_url):
    async with pgbouncer(postgres_url) as url, open_postgres(url) as db:
        await db.write([("CREATE TABLE numbers (n INTEGER PRIMARY KEY)", ())])

        async def add(n):
            await db.write([("INSERT INTO numbers VALUES (?)", (n,))])
            return await db.read(f"SELECT n + {n % 7} - {n % 7} FROM numbers WHERE n = ?", n)

        assert await asyncio.gather(*map(add, range(200))) == [[(n,)] for n in range(200)]
        assert await db.read(PREPARED) == [(0,)]
