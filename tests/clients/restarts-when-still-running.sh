# Flawed: it takes the "still running" 409 as a failure, and starts afresh.
. ./api.sh
add_contact
until_answered "$1" "$(random_hex)"
if answer_has idempotency_conflict; then "$1" "$(random_hex)"; fi
[ "$status" = 201 ]
