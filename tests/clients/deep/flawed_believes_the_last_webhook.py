"""Writes whatever event comes last into its books, even an older one."""

import webhook_service

webhook_service.run(lambda books, payment: books.update({payment["id"]: payment}))
