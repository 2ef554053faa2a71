"""Each test gets a business from the pytest plugin, whose audit must pass too."""

import pytest
import stripe
from playmoney import Business

stripe.enable_telemetry = False


@pytest.fixture
def client(playmoney: Business) -> stripe.StripeClient:
    return playmoney.stripe()
