# Opens the payment form, and sends it back with its token.
set -e
token=$(curl -fsS "$PLAYMONEY_SERVICE_URL/orders/7/form")
curl -fsS -d "token=$token" "$PLAYMONEY_SERVICE_URL/orders/7/pay"
