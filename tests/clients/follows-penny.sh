# Sound: it keeps its key until it has a final answer.
. ./api.sh
until_final transfer "$(random_hex)"
[ "$status" = 201 ]
