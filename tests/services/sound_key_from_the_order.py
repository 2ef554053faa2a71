"""Has no lock and stores no key. Every request for an order sends the same one."""

import shop

shop.serve()
