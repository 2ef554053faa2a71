# Flawed: it sends no key, and trusts `client_reference` to stop duplicates.
. ./api.sh
until_answered transfer
