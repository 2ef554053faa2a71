# Flawed: it answers `payment_unconfirmed` with a new key, without looking.
. ./api.sh
add_contact
until_final pay "$(random_hex)"
if answer_has payment_unconfirmed; then pay "$(random_hex)"; fi
[ "$status" = 201 ]
