import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.errors import SetupError
from bot.ops.config import Config, Proxy, load_config
from bot.ops.envfile import save_token
from tests.support.terminal import BOT

SAMPLE = "# Café\nDISCORD_TOKEN=abc.DEF-1_2\nDEV_GUILD_ID=42\n"
EXPECTED = Config(token="abc.DEF-1_2", dev_guild_id=42)


@pytest.fixture
def read(tmp_path):
    def read(content, **environ):
        (tmp_path / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_config(environ, tmp_path / ".env")

    return read


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_any_encoding_and_line_ending(read, encoding, newline):
    assert read(SAMPLE.replace("\n", newline).encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="abc.DEF-1_2"',
        "  DISCORD_TOKEN = 'abc.DEF-1_2'  ",
        "export DISCORD_TOKEN=abc.DEF-1_2 # mine",
        "DISCORD_TOKEN=Bot abc.DEF-1_2",
        'DISCORD_TOKEN="Bot abc.DEF-1_2"',
        "discord_token=“abc.DEF-1_2”\u00a0",
        *(
            f"DISCORD_TOKEN=abc.DEF-1_2\nDISCORD_TOKEN={nothing}"
            for nothing in ("", " #paste here", "# here", "#\there", '"" #none', "''#x", "\u00a0")
        ),
    ],
)
def test_any_way_of_writing_the_token(read, line):
    assert (
        read(f"{line}\nDEV_GUILD_ID=42\nLOG_LEVEL=\nSHARD_IDS= # none\nDATABASE_URL=''") == EXPECTED
    )


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Иван", "utf-8"), ("日本語", "utf-16"), ("Müller", "cp1252")],
)
def test_a_short_file_keeps_the_letters_of_its_path(read, name, encoding):
    config = read(f"# {name}\nDATABASE_PATH={name}/b.db".encode(encoding))
    assert config.database_path == Path(name, "b.db")


def test_a_comment_in_an_unknown_encoding_and_another_programs_key_do_no_harm(read):
    key = b'KEY="-----BEGIN\n\nYWJj=\n-----END"\n'
    assert read("# 設定、トークン\n".encode("cp932") + key + SAMPLE.encode()) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_no_trouble(read, encoding, caplog):
    assert read("".encode(encoding)) == Config() and not caplog.text


def test_a_line_appended_by_powershell(read):
    assert (
        read(b"DEV_GUILD_ID=42\n" + "DISCORD_TOKEN=abc.DEF-1_2\r\n".encode("utf-16-le")) == EXPECTED
    )


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Иван", "日本語", "本"])
def test_unmarked_utf_16_that_would_give_another_path_is_refused(read, name, encoding):
    with pytest.raises(SetupError, match="Save it as UTF-8"):
        read(b"DEV_GUILD_ID=42\n" + f"DATABASE_PATH={name}/b.db\r\n".encode(encoding))


def test_a_quoted_value_may_look_like_a_comment(read):
    assert read('DATABASE_PATH="# a/b.db"').database_path == Path("# a/b.db")


def test_a_windows_path_keeps_its_backslashes(read):
    assert read(r'DATABASE_PATH="C:\bots\new.db"').database_path == Path(r"C:\bots\new.db")


def test_the_environment_wins_unless_it_is_empty(read):
    assert read(SAMPLE, DEV_GUILD_ID="7", DISCORD_TOKEN="") == Config("abc.DEF-1_2", dev_guild_id=7)


def test_the_example_file_gives_the_defaults():
    assert load_config({}, Path(__file__).parents[2] / ".env.example") == Config()


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (
            "DEV_GUILD_ID=my server",
            "DEV_GUILD_ID must be a server's id, digits only, not 'my server'",
        ),
        ("AGE_RESTRICTED=maybe", "AGE_RESTRICTED"),
        ("LOG_LEVEL=loud", "LOG_LEVEL"),
        ("DATABASE_PATH=~nosuchuser/b.db", "~nosuchuser, but there is no such home folder"),
        ("BACKUP_DIR=${NOWHERE}/backups", "BACKUP_DIR uses .{NOWHERE}, which is not set"),
        ("DATABASE_PATH=${STATE:-data}/b.db", "DATABASE_PATH uses .{STATE:-data}, which is not"),
        ("BACKUP_KEEP=-1", "BACKUP_KEEP must be a whole number"),
        ("HEARTBEAT_URL=monitor.invalid/secret", "HEARTBEAT_URL must begin"),
        ("SHARD_COUNT=0", "SHARD_COUNT"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=0,2", "from 0 to 1"),
        ("SHARD_COUNT=2\nSHARD_IDS=0", "needs PostgreSQL"),
        ("DATABASE_URL=mysql://me:secret@host/db", "DATABASE_URL"),
        ("DISCORD_TOKEN=two secret words", "DISCORD_TOKEN"),
        (f"DEV_GUILD_ID={'secret' * 9}", "DEV_GUILD_ID"),
        pytest.param("secret " * 3_000_000, "is over 32 kB", id="20 MB"),
        ("LOG_LEVEL=INFO\n\nsecret.token.alone", "Line 3"),
        ('DISCORD_TOKEN="secret', "Line 1"),
        ('\n\nDISCORD_TOKEN="secret', "Line 3"),
    ],
)
def test_a_bad_value_is_named_and_a_secret_is_not_repeated(read, content, named):
    with pytest.raises(SetupError, match=named) as refusal:
        read(content)
    assert "secret" not in str(refusal.value)


def test_saving_a_token_keeps_the_rest(tmp_path):
    (tmp_path / ".env").write_text("# Mine\nDISCORD_TOKEN=\nDEV_GUILD_ID=42", encoding="utf-16")
    save_token("abc.DEF-1_2", tmp_path / ".env")
    assert (
        load_config({}, tmp_path / ".env") == EXPECTED
        and "# Mine" in (tmp_path / ".env").read_text()
    )


@pytest.mark.parametrize(
    ("raw", "meant"),
    [
        ("data/bridge.db # saved games, e.g. mine", "data/bridge.db"),
        ('"data/my bridge.db"\t#saved games', "data/my bridge.db"),
        (" # the default", "bridge.db"),
        ("Bot #2/bridge#1.db", "Bot #2/bridge#1.db"),
        ("$HOME/bridge.db", "/home/ana/bridge.db"),
        (r"\\nas\c$\ana's\new.db", r"\\nas\c$\ana's\new.db"),
        ("data/$1.db", "data/$1.db"),
    ],
)
def test_a_path_passed_raw_as_docker_and_systemd_do(read, raw, meant):
    assert read("", DATABASE_PATH=raw, HOME="/home/ana") == Config(database_path=Path(meant))


def test_other_values_passed_raw(read):
    url = "postgres://me:a # b@host/db"
    config = read("", BACKUP_KEEP="0 # none", DATABASE_URL=f"{url} # mine")
    assert config == Config(backup_keep=0, database_url=url)


def test_variables_in_a_path(read):
    config = read("KEPT=/mnt\nDATABASE_PATH=${HOME}/b.db\nBACKUP_DIR=${KEPT}/b", HOME="/home/ana")
    assert (config.database_path, config.backup_folder) == (Path("/home/ana/b.db"), Path("/mnt/b"))


@pytest.mark.parametrize("name", ["${HOME}", "${NOWHERE}"])
def test_a_database_with_a_variable_in_its_name_stays_in_use(read, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path(name).mkdir()
    Path(name, "b.db").touch()
    config = read(f"DATABASE_PATH={name}/b.db", HOME="/home/ana")
    assert config == Config(database_path=Path(name, "b.db"), path_taken_literally=True)


def test_a_folder_named_env_is_passed_over(tmp_path):
    assert load_config({"DISCORD_TOKEN": "abc"}, tmp_path) == Config("abc")
    with pytest.raises(SetupError, match="it is a folder"):
        save_token("abc", tmp_path)


def test_a_proxy_in_the_file_and_no_secret_in_the_settings_repr(read):
    config = read(
        "HTTPS_PROXY=http://me:secret@proxy\nHEARTBEAT_URL=https://a/secret", no_proxy="a"
    )
    assert config.proxy == Proxy("http://me:secret@proxy", "a") and "secret" not in repr(config)


def test_a_seed_typed_in_another_encoding(capsys):
    assert main(["simulate", "--games", "3", "--json", "--seed", "caf\udce9"]) == 0
    assert '"games": 3' in capsys.readouterr().out


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere, file names are always Unicode.")
def test_a_path_that_the_locale_cannot_spell_is_named(tmp_path):
    (tmp_path / ".env").write_text("DATABASE_PATH=für/b.db", encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONPATH": str(Path(__file__).parents[2])}
    command = *BOT, "status"
    ran = subprocess.run(command, cwd=tmp_path, env=ascii_only, capture_output=True, check=False)
    assert b"DATABASE_PATH has a character" in ran.stderr and b"Traceback" not in ran.stderr
