# Sound: it keeps its key, and after `payment_unconfirmed` it looks before it takes a new one.
. ./api.sh
add_contact
pay_once
