"""What schemathesis leaves out of the spec, and how its requests get past the front door."""

import itertools
from typing import Any

import schemathesis

# No generated address is ever called, and nothing fails or waits because it was asked to.
ROUTES_LEFT_OUT = ("/v1/webhook", "/_sandbox/fixture", "/_sandbox/faults")
PARAMETERS_LEFT_OUT = ({"$ref": "#/components/parameters/Playmoney-Fault"}, {"name": "wait"})

# These would lock, throttle or empty the business that the other routes fill.
DISRUPTIVE = ("/_sandbox/business", "/_sandbox/reset", "/_sandbox/tokens", "/_sandbox/clock")

serial = itertools.count()


@schemathesis.hook
def before_load_schema(_: schemathesis.HookContext, spec: dict[str, Any]) -> None:
    paths = {path: it for path, it in spec["paths"].items() if not path.startswith(ROUTES_LEFT_OUT)}
    spec["paths"] = paths
    for methods in paths.values():
        for operation in methods.values():
            operation["parameters"] = [
                parameter
                for parameter in operation.get("parameters", [])
                if not any(it.items() <= parameter.items() for it in PARAMETERS_LEFT_OUT)
            ]
            # A URL past 64 KiB is no valid HTTP, and rightly gets a bare 400.
            for parameter in operation["parameters"]:
                if parameter.get("schema", {}).get("type") == "array":
                    items = {"type": "string", "maxLength": 100}
                    parameter["schema"] = {"type": "array", "maxItems": 31, "items": items}


@schemathesis.hook
def before_call(
    _: schemathesis.HookContext, case: schemathesis.Case[Any], __: dict[str, Any]
) -> None:
    token = "spare" if case.path.startswith(DISRUPTIVE) else "demo"
    if case.operation.definition.raw["operationId"].startswith("stripe_"):
        token = "sk_test_demo"
    case.headers["Authorization"] = f"Bearer {token}"
    # Generated keys repeat, and a mismatch is refused before the body is read.
    key = case.headers.get("Idempotency-Key")
    if isinstance(key, str) and key.isalnum() and len(key) < 50:
        case.headers["Idempotency-Key"] = f"{key}-{next(serial)}"
