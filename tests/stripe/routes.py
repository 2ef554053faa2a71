"""The routes that we have, each with the SDK's type for its parameters and a call that succeeds."""

import http.client
import json
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from playmoney import Business

Json = dict[str, Any]

PAYMENT = "amount=2000&currency=usd"
CONFIRMED = f"{PAYMENT}&confirm=true&payment_method=pm_card"
CARD = "card[number]=4242424242424242&card[exp_month]=1&card[exp_year]=60&card[cvc]=123"
PRICE = "currency=usd&unit_amount=100&product={product}"
SESSION = "mode=payment&line_items[0][price]={price}&line_items[0][quantity]=1"
ENDPOINT = "url=inbox:shop&enabled_events[0]=payout.paid"

# How to make what a path or a form names in braces.
OBJECTS = {
    "customer": ("/v1/customers", ""),
    "card": ("/v1/payment_methods", f"type=card&{CARD}"),
    "saved_card": ("/v1/payment_methods/{card}/attach", "customer={customer}"),
    "token": ("/v1/tokens", CARD),
    "source": ("/v1/customers/{customer}/sources", "source=tok_visa"),
    "intent": ("/v1/payment_intents", f"{PAYMENT}&payment_method=pm_card_visa"),
    "hold": ("/v1/payment_intents", f"{CONFIRMED}_visa&capture_method=manual"),
    "setup": ("/v1/setup_intents", "payment_method=pm_card_visa"),
    "charge": ("/v1/charges", f"{PAYMENT}&source=tok_bypassPending"),
    "held_charge": ("/v1/charges", f"{PAYMENT}&source=tok_visa&capture=false"),
    "disputed": ("/v1/payment_intents", f"{CONFIRMED}_createDispute"),
    "dispute": ("/v1/disputes?payment_intent={disputed}", None),
    "refund": ("/v1/refunds", "charge={charge}"),
    "transaction": ("/v1/balance_transactions?source={charge}", None),
    "payout": ("/v1/payouts", "amount=100&currency=usd&description={charge}"),
    "product": ("/v1/products", "name=Mug"),
    "price": ("/v1/prices", PRICE),
    "session": ("/v1/checkout/sessions", SESSION),
    "endpoint": ("/v1/webhook_endpoints", ENDPOINT),
    "event": ("/v1/events?limit=1", None),
}

# The name of the type in `stripe.params`, less `Params`; the method; the path; and the least form.
TABLE = f"""
BalanceRetrieve GET /v1/balance
BalanceTransactionList GET /v1/balance_transactions
BalanceTransactionRetrieve GET /v1/balance_transactions/{{transaction}}
ChargeCapture POST /v1/charges/{{held_charge}}/capture
ChargeCreate POST /v1/charges {PAYMENT}&source=tok_visa
ChargeList GET /v1/charges
ChargeRetrieve GET /v1/charges/{{charge}}
ChargeSearch GET /v1/charges/search query=amount>1
ChargeUpdate POST /v1/charges/{{charge}}
checkout.SessionCreate POST /v1/checkout/sessions {SESSION}
checkout.SessionExpire POST /v1/checkout/sessions/{{session}}/expire
checkout.SessionLineItemList GET /v1/checkout/sessions/{{session}}/line_items
checkout.SessionList GET /v1/checkout/sessions
checkout.SessionRetrieve GET /v1/checkout/sessions/{{session}}
checkout.SessionUpdate POST /v1/checkout/sessions/{{session}}
CustomerCreate POST /v1/customers
CustomerDelete DELETE /v1/customers/{{customer}}
CustomerList GET /v1/customers
CustomerPaymentMethodList GET /v1/customers/{{customer}}/payment_methods
CustomerPaymentMethodRetrieve GET /v1/customers/{{customer}}/payment_methods/{{saved_card}}
CustomerPaymentSourceCreate POST /v1/customers/{{customer}}/sources source=tok_visa
CustomerPaymentSourceDelete DELETE /v1/customers/{{customer}}/sources/{{source}}
CustomerPaymentSourceList GET /v1/customers/{{customer}}/sources
CustomerPaymentSourceRetrieve GET /v1/customers/{{customer}}/sources/{{source}}
CustomerPaymentSourceUpdate POST /v1/customers/{{customer}}/sources/{{source}}
CustomerRetrieve GET /v1/customers/{{customer}}
CustomerSearch GET /v1/customers/search query=created>1
CustomerUpdate POST /v1/customers/{{customer}}
DisputeClose POST /v1/disputes/{{dispute}}/close
DisputeList GET /v1/disputes
DisputeRetrieve GET /v1/disputes/{{dispute}}
DisputeUpdate POST /v1/disputes/{{dispute}}
EventList GET /v1/events
EventRetrieve GET /v1/events/{{event}}
PaymentIntentCancel POST /v1/payment_intents/{{hold}}/cancel
PaymentIntentCapture POST /v1/payment_intents/{{hold}}/capture
PaymentIntentConfirm POST /v1/payment_intents/{{intent}}/confirm
PaymentIntentCreate POST /v1/payment_intents {CONFIRMED}_visa
PaymentIntentList GET /v1/payment_intents
PaymentIntentRetrieve GET /v1/payment_intents/{{intent}}
PaymentIntentSearch GET /v1/payment_intents/search query=amount>1
PaymentIntentUpdate POST /v1/payment_intents/{{intent}}
PaymentMethodAttach POST /v1/payment_methods/{{card}}/attach customer={{customer}}
PaymentMethodCreate POST /v1/payment_methods type=card&{CARD}
PaymentMethodDetach POST /v1/payment_methods/{{saved_card}}/detach
PaymentMethodList GET /v1/payment_methods
PaymentMethodRetrieve GET /v1/payment_methods/{{card}}
PaymentMethodUpdate POST /v1/payment_methods/{{saved_card}}
PayoutCancel POST /v1/payouts/{{payout}}/cancel
PayoutCreate POST /v1/payouts amount=100&currency=usd&description={{charge}}
PayoutList GET /v1/payouts
PayoutRetrieve GET /v1/payouts/{{payout}}
PayoutUpdate POST /v1/payouts/{{payout}}
PriceCreate POST /v1/prices {PRICE}
PriceList GET /v1/prices
PriceRetrieve GET /v1/prices/{{price}}
PriceSearch GET /v1/prices/search query=currency:'usd'
PriceUpdate POST /v1/prices/{{price}}
ProductCreate POST /v1/products name=Mug
ProductDelete DELETE /v1/products/{{product}}
ProductList GET /v1/products
ProductRetrieve GET /v1/products/{{product}}
ProductSearch GET /v1/products/search query=name:'Mug'
ProductUpdate POST /v1/products/{{product}}
RefundCreate POST /v1/refunds charge={{charge}}
RefundList GET /v1/refunds
RefundRetrieve GET /v1/refunds/{{refund}}
RefundUpdate POST /v1/refunds/{{refund}}
SetupIntentCancel POST /v1/setup_intents/{{setup}}/cancel
SetupIntentConfirm POST /v1/setup_intents/{{setup}}/confirm
SetupIntentCreate POST /v1/setup_intents confirm=true&payment_method=pm_card_visa
SetupIntentList GET /v1/setup_intents
SetupIntentRetrieve GET /v1/setup_intents/{{setup}}
SetupIntentUpdate POST /v1/setup_intents/{{setup}}
TokenCreate POST /v1/tokens {CARD}
TokenRetrieve GET /v1/tokens/{{token}}
WebhookEndpointCreate POST /v1/webhook_endpoints {ENDPOINT}
WebhookEndpointDelete DELETE /v1/webhook_endpoints/{{endpoint}}
WebhookEndpointList GET /v1/webhook_endpoints
WebhookEndpointRetrieve GET /v1/webhook_endpoints/{{endpoint}}
WebhookEndpointUpdate POST /v1/webhook_endpoints/{{endpoint}}
"""


@dataclass(frozen=True)
class Route:
    name: str
    method: str
    path: str
    least_form: str = ""


ROUTES = [Route(*line.split()) for line in TABLE.strip().splitlines()]


class Caller:
    """Makes plain HTTP calls, since an SDK would convert the answers."""

    def __init__(self, business: Business) -> None:
        self._connection = http.client.HTTPConnection(urlsplit(business.url).netloc, timeout=60)
        self._headers = {
            "Authorization": f"Bearer {business.stripe_key()}",
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def close(self) -> None:
        self._connection.close()

    def send(self, method: str, path: str, form: str = "") -> Json:
        in_query = method != "POST" and form
        target, body = (f"{path}?{form}", None) if in_query else (path, form.encode() or None)
        self._connection.request(method, target, body, self._headers)
        return dict(json.load(self._connection.getresponse()))

    def call(self, route: Route, more: dict[str, str]) -> Json:
        """Calls a route on objects that are made for this call alone."""
        ids: dict[str, str] = {}
        form = dict(parse_qsl(self._fill(route.least_form, ids))) | more
        return self.send(route.method, self._fill(route.path, ids), urlencode(form))

    def _fill(self, text: str, ids: dict[str, str]) -> str:
        def id_of(found: re.Match[str]) -> str:
            if found[1] not in ids:
                path, form = OBJECTS[found[1]]
                if form is None:
                    ids[found[1]] = self.send("GET", self._fill(path, ids))["data"][0]["id"]
                else:
                    made = self.send("POST", self._fill(path, ids), self._fill(form, ids))
                    assert "error" not in made, made
                    ids[found[1]] = made["id"]
            return ids[found[1]]

        return re.sub(r"\{(\w+)\}", id_of, text)
