# Presses the order's button, and opens a page that loads only once the payment has ended.
set -e
curl -fsS -X POST "$PLAYMONEY_SERVICE_URL/orders/7/pay"
exec curl -fsS "$PLAYMONEY_SERVICE_URL/orders/7/receipt"
