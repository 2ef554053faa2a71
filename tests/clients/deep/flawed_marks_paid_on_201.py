"""Never reads a webhook, so its books still say paid when the payment has failed."""

import webhook_service

webhook_service.run(lambda _books, _payment: None)
