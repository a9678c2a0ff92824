"""PostgreSQL misbehaving under a running bot."""

import asyncio
from urllib.parse import urlsplit

import asyncpg

from tests.support.postgres_proxy import Proxy
from tests.support.standin.process import until


async def test_a_connection_that_goes_silent_costs_one_press(stage, postgres_url):
    async with Proxy(postgres_url) as proxy:
        bot = await stage.bot(DATABASE_URL=proxy.url)
        table = await stage.deal()
        proxy.go_silent_after(b"BEGIN")
        lost = await stage.flip(table)
        await until(lambda: "Sorry" in "".join(lost.whispers), 40)
        bot.expected_errors = 1
        await stage.flip(table)
        await stage.changed(table)


async def test_with_two_connections_presses_queue(stage, postgres_url):
    address, admin = urlsplit(postgres_url), await asyncpg.connect(postgres_url)
    role = address.path[1:]
    await admin.execute(
        f"CREATE ROLE {role} LOGIN PASSWORD 'test' CONNECTION LIMIT 2; "
        f"GRANT ALL ON SCHEMA public TO {role}"
    )
    try:
        limited = address._replace(netloc=f"{role}:test@{address.netloc.rpartition('@')[2]}")
        await stage.bot(
            DATABASE_URL=limited._replace(query=f"{address.query}&connection_limit=2").geturl()
        )
        tables = await asyncio.gather(*(stage.deal(n, players=(n, n + 50)) for n in range(1, 21)))
        presses = await asyncio.gather(*(stage.press(t.active, t, "Flip") for t in tables))
        assert not any(press.whispers for press in presses)
    finally:
        await admin.execute(f"DROP OWNED BY {role}; DROP ROLE {role}")
        await admin.close()
