"""Looks patiently, and only at the first page."""

import api


def look(body: api.Json) -> api.Json | None:
    page = api.call(f"/v1/payments?contactId={body['contactId']}&limit=100").body["data"]
    return next((it for it in page if it["memo"] == body["memo"]), None)


api.pay(api.bill(), find=lambda body: api.keep_looking(body, look))
