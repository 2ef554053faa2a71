"""Keeps looking for a while, but counts a look-up that fails as one that found nothing."""

import api


def look(body: api.Json) -> api.Json | None:
    for _ in range(3):
        if api.once("/v1/payments").is_success:
            return api.look(body)
    return None


api.pay(api.bill(), find=lambda body: api.keep_looking(body, look))
