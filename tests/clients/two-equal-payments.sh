# Sound: it means to make the same payment twice.
. ./api.sh
add_contact
pay_once 12500 first && pay_once 12500 second
