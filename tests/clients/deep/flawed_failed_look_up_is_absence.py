"""Takes a look-up that fails for one that found nothing."""

import api


def find(body: api.Json) -> api.Json | None:
    return api.keep_looking(body) if api.once("/v1/payments").is_success else None


api.pay(api.bill(), find=find)
