# Sound: it pays another amount in each run.
. ./api.sh
add_contact
pay_once $(($(od -An -N2 -tu2 /dev/urandom) + 1))
