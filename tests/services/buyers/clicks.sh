# Presses the order's button.
exec curl -fsS -X POST "$PLAYMONEY_SERVICE_URL/orders/7/pay"
