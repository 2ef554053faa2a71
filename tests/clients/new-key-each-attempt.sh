# Flawed: each attempt has a key of its own.
. ./api.sh
add_contact
attempt() { pay "$(random_hex)"; }
until_answered attempt
echo "last status: $status"
