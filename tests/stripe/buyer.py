"""A buyer with no browser."""

import http.client
from urllib.parse import urlencode, urlsplit


def submit(page: str, **fields: str) -> str:
    """Posts a page's form, and returns where the buyer is sent."""
    url = urlsplit(page)
    assert url.hostname == "127.0.0.1"
    connection = http.client.HTTPConnection(url.netloc, timeout=30)
    try:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", url.path, urlencode(fields), headers)
        response = connection.getresponse()
        assert response.status == 303, response.read()
        return response.headers["Location"]
    finally:
        connection.close()
