"""Applies an event as often as it comes."""

import shop

shop.serve(handle=shop.apply)
