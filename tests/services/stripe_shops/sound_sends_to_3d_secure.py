"""Its card needs the buyer, who is sent to the bank's page. The webhook records the payment."""

import till
from web import Reply, Request


def pay(request: Request) -> Reply:
    intent = till.charge(request.order, f"order-{request.order}", "pm_card_threeDSecure2Required")
    page = intent.next_action and intent.next_action.redirect_to_url
    return till.send_to(page.url if page else None)


till.serve(pay)
