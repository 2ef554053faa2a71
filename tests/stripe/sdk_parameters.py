"""Each parameter that the Python SDK's types give a route, with a value of its type."""

import sys
from collections.abc import Iterator, Mapping
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import stripe
from typing_extensions import NotRequired, get_type_hints, is_typeddict

Form = dict[str, str]

# The types have them beside the parameters, and the SDK does not send them in the form.
REQUEST_OPTIONS = stripe.RequestOptions.__annotations__
IMPORTED_ONLY_FOR_CHECKERS = {"StripeContext": stripe.StripeContext, "Mapping": Mapping}
# Texts that are checked, by how their names end.
TEXTS = {
    "country": "US",
    "currency": "usd",
    "email": "ada@example.com",
    "url": "http://127.0.0.1/shop",
    "_decimal": "100",
}


def forms_of(params: type) -> Iterator[tuple[str, Form]]:
    """Each innermost parameter, in a form with whatever the hashes around it require."""
    for name, hint in _members(params).items():
        if name not in REQUEST_OPTIONS:
            yield from _forms(name, hint)


@cache
def _members(params: type) -> dict[str, Any]:
    names = IMPORTED_ONLY_FOR_CHECKERS | vars(sys.modules[params.__module__])
    return get_type_hints(params, names, names, include_extras=True)


def _forms(name: str, hint: object) -> Iterator[tuple[str, Form]]:
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (NotRequired, Union, UnionType):
        # An empty text only unsets, and a hash has more to try than a number beside it.
        choices = [it for it in inner if it != Literal[""]]
        yield from _forms(name, max(choices, key=is_typeddict))
    elif origin is list:
        yield from _forms(f"{name}[0]", inner[0])
    elif origin is dict:
        yield from _forms(f"{name}[eur]", inner[1])
    elif isinstance(hint, type) and is_typeddict(hint):
        members = {f"{name}[{member}]": it for member, it in _members(hint).items()}
        required: Form = {}
        for member, it in members.items():
            if get_origin(it) is not NotRequired:
                required |= next(_forms(member, it))[1]
        if not members:
            yield name, {name: ""}
        for member, it in members.items():
            yield from ((innermost, required | form) for innermost, form in _forms(member, it))
    else:
        yield name, {name: _value(name, hint)}


def _value(name: str, hint: object) -> str:
    if get_origin(hint) is Literal:
        return str(next(it for it in get_args(hint) if it != ""))
    if hint is bool:
        return "true"
    if hint in (int, float):
        return "100"
    return next((it for end, it in TEXTS.items() if name.rstrip("]").endswith(end)), "text")
