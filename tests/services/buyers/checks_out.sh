# Logs in, makes an order of its cart, follows the redirect to it, and pays.
set -e
jar=$(mktemp "$PLAYMONEY_STATE_DIR/cookies.XXXXXX")
browse() { curl -fsS --location --cookie "$jar" --cookie-jar "$jar" "$@"; }

browse -d user=ada "$PLAYMONEY_SERVICE_URL/login"
order=$(browse -d cart=31 -o /dev/null -w '%{url_effective}' "$PLAYMONEY_SERVICE_URL/orders")
page=$(browse -d '' "$order/pay")
[ "$page" = paid ]
