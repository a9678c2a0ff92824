"""A real PgBouncer in transaction mode, in front of the test server."""

import asyncio
import os
import shutil
import socket
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import pytest

PROGRAM = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
SETTINGS = """
[databases]
* = host={server.hostname} port={server.port} user={server.username} {login}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = {auth}
auth_file = {folder}/users
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
server_tls_sslmode = prefer
log_connections = 0
log_disconnections = 0
"""


@asynccontextmanager
async def pgbouncer(url, password=None):
    """Its address, without the password."""
    if PROGRAM is None:
        pytest.skip("no PgBouncer on the PATH")
    server = urlsplit(url)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "users").write_text(f'"{server.username}" "{password or ""}"\n')
        login = f"password={server.password}" if server.password else ""
        auth = "md5" if password else "trust"
        settings = SETTINGS.format(server=server, port=port, folder=folder, login=login, auth=auth)
        Path(folder, "ini").write_text(settings)
        user = ["--user", "nobody"] if os.geteuid() == 0 else []  # It refuses to run as root.
        process = await asyncio.create_subprocess_exec(
            PROGRAM, *user, f"{folder}/ini", stderr=asyncio.subprocess.PIPE
        )
        try:
            await asyncio.wait_for(process.stderr.readuntil(b"process up"), 20)
            yield f"postgresql://{server.username}@127.0.0.1:{port}{server.path}"
        finally:
            process.kill()
            await process.communicate()
