# Flawed: it takes any 409 to mean "already paid".
. ./api.sh
add_contact
until_answered pay "$(random_hex)"
[ "$status" = 201 ] || [ "$status" = 409 ]
