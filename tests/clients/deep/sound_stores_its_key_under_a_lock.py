"""Keeps a random Penny key in a file. It looks first, in case Penny has forgotten that key."""

import fcntl
import uuid

import api

with (api.STATE / "key").open("a+") as file:
    fcntl.flock(file, fcntl.LOCK_EX)
    file.seek(0)
    if not (key := file.read()):
        file.write(key := str(uuid.uuid4()))
        file.flush()
    made = api.call("/transactions/by-client-reference?client_reference=sweep-17").body["data"]
    if not made and not api.call("/accounts/capital/transfer", api.TRANSFER, key).is_success:
        raise SystemExit("cannot transfer")
