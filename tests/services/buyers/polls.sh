# Presses the order's button, and reloads its page until it is paid.
set -e
curl -fsS -X POST "$PLAYMONEY_SERVICE_URL/orders/7/pay"
for _ in $(seq 150); do
    page=$(curl -fsS "$PLAYMONEY_SERVICE_URL/orders/7")
    [ "$page" = paid ] && exit
    sleep 0.2
done
exit 1
