import pytest

from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.url import parse_url


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ("pgbouncer=true&connection_limit=1", {}),
        ("schema=public&pool_timeout=9&connect_timeout=15", {"connect_timeout": "15"}),
        ("sslmode=require&supa=base-pooler.x&uselibpqcompat=true", {"sslmode": "require"}),
        ("user=me@home&channelBinding=require", {"user": "me@home", "channel_binding": "require"}),
        ("ssl=true", {"sslmode": "require"}),
        ("sslmode=no-verify", {"sslmode": "require"}),
        ("sslMode=VERIFY-CA", {"sslmode": "verify-ca"}),
        ("sslaccept=strict", {"sslmode": "verify-full", "sslrootcert": "system"}),
        ("sslmode=disable", {"sslmode": "disable"}),
        ("sslmode=require&ssl=false", {"sslmode": "require"}),
        ("sslmode=verify-full&ssl=true", {"sslmode": "verify-full"}),
        ("sslmode=verify-full&sslaccept=accept_invalid_certs", {"sslmode": "verify-full"}),
        ("sslmode=require&sslmode=disable", {"sslmode": "require"}),
    ],
)
def test_options_for_other_drivers_are_dropped_or_translated_and_never_weaken_tls(options, kept):
    assert parse_url(f"postgres://u:p@127.0.0.1/x?{options}").query == kept


def test_another_drivers_option_does_not_weaken_libpqs_variable(monkeypatch):
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    assert parse_url("postgres://u:p@127.0.0.1/x?ssl=true").query == {"sslmode": "verify-full"}


@pytest.mark.parametrize(
    ("user", "password"), [("u", "a/b"), ("u", "a?b=c"), ("u", "a#b:c"), ("me@server", "p")]
)
def test_a_raw_password_with_no_at_sign_is_read(user, password):
    url = parse_url(f"postgres://{user}:{password}@127.0.0.1:5/x")
    assert (url.username, url.password, url.host, url.port) == (user, password, "127.0.0.1", 5)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgres://u:Xy@k9/Qz7@127.0.0.1/x", "%40"),
        ("postgres://u:Xy@k9:Qz7@127.0.0.1/x", "%40"),
        ("postgres://u:Xy@k9?a=Qz7@127.0.0.1/x", "%40"),
        ("postgres://u:[YOUR-PASSWORD]@127.0.0.1/x", "in place of"),
        ("postgres://u:Qz7@127.0.0.1/x?port=abc", "port must be"),
        ("postgres://u:Qz7@127.0.0.1:99999/x", "port must be"),
        ("postgres://u:Qz7/x", "port is not a number"),
        ("postgres://u:Qz7@/x?host=127.0.0.1,127.0.0.1&port=1,2,3", "pair up"),
        ("postgres://u:Qz7@127.0.0.1/x?sslmod=require", "no option sslmod"),
        ("postgres://u:Qz7@127.0.0.1/x?sslmode=required", "sslmode must be one of"),
        ("postgres://u:Qz7@127.0.0.1/x?connect_timeout=soon", "connect_timeout must"),
        ("postgres://u:Qz7@127.0.0.1/x?schema=games", "search_path"),
        ("psql 'postgres://u:Qz7@127.0.0.1/x'", "not a database URL"),
        ("${{Postgres.DATABASE_URL}}", "not a database URL"),
        ("sqlite:///~nobody9/x", "no such home folder"),
        ("sqlite://blackjack.db", "three slashes"),
        ("sqlite:///a%00b", "character"),
    ],
)
def test_a_bad_url_is_refused_with_its_cause_and_no_part_of_its_password(url, cause):
    with pytest.raises(StoreError, match=cause) as refused:
        Database(url)
    assert not any(part in str(refused.value) for part in ("Xy", "k9", "Qz7"))
