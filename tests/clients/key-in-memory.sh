# Flawed: it gives up after one attempt, and its key dies with it.
. ./api.sh
transfer "$(random_hex)"
[ "$status" = 201 ]
