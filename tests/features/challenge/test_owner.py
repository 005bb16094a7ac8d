import subprocess
import sys


async def test_the_owners_audit_knows_an_open_challenge_table(room):
    await room.alice.click((await room.slash(room.alice, "challenge")).response, label="Start")
    audit = subprocess.run(
        [sys.executable, "-m", "bot", "audit"],
        env={"DATABASE_URL": f"sqlite:///{room.database.file}"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert audit.stdout.startswith("The books balance"), audit
