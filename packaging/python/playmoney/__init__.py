"""A playmoney server and its businesses, for tests. pytest users need only the fixtures."""

from .business import Business
from .server import PlaymoneyError, Server

__all__ = ["Business", "PlaymoneyError", "Server"]
