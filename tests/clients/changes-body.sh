# Flawed: it keeps its key, but each attempt has another memo.
. ./api.sh
add_contact
key=$(random_hex)
attempt() { pay "$key" 12500 "sent at $(random_hex)"; }
until_answered attempt
[ "$status" = 201 ]
