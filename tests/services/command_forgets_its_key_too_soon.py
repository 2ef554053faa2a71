"""Stores its key until the payment is answered, but marks the bill paid only one call later."""

import uuid

import api

KEY, PAID = api.STATE / "key", api.STATE / "paid"

if not PAID.exists():
    if not KEY.is_symlink():
        KEY.symlink_to(str(uuid.uuid4()))  # One step, so that no crash leaves half a key
    key = KEY.readlink()
    payment = api.pay(api.bill(), lambda body, suffix: api.send(body, f"{key}-{suffix}"))
    KEY.unlink()
    receipt = api.call(f"/v1/payments/{payment['id']}").body
    PAID.write_text(receipt["status"])
