"""Has the same key for ever, and does not know that Penny keeps one for only 7 days."""

import api

if not api.call("/accounts/capital/transfer", api.TRANSFER, "sweep-17").is_success:
    raise SystemExit("cannot transfer")
