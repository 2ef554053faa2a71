"""Its buyer logs in, makes an order of a cart and pays, with a cookie and redirects."""

import shop
from web import Reply, Request, Route

SESSION = "session=ada"


def redirect(request: Request, path: str) -> Reply:
    return Reply(303, headers={"Location": f"http://{request.headers['Host']}{path}"})


def logged_in(route: Route) -> Route:
    return lambda request: route(request) if request.headers["Cookie"] == SESSION else Reply(403)


def create_order(request: Request) -> Reply:
    """A cart becomes one order, however often the buyer checks out."""
    cart = [request.body.decode()]
    request.db.execute("INSERT OR IGNORE INTO orders (cart) VALUES (?)", cart)
    [(order,)] = request.db.execute("SELECT id FROM orders WHERE cart = ?", cart)
    return redirect(request, f"/orders/{order}")


def pay(request: Request) -> Reply:
    shop.pay(request)
    return redirect(request, f"/orders/{request.order}")


routes: dict[str, Route] = {
    "POST /login": lambda _: Reply(headers={"Set-Cookie": f"{SESSION}; Path=/; HttpOnly"}),
    "POST /orders": logged_in(create_order),
    "GET /orders/N": logged_in(shop.show),
}
shop.serve(logged_in(pay), more=routes, has_order=False)
