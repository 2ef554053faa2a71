# Sound: it makes three payments at once, two of them of equal amounts.
. ./api.sh
add_contact
pay_once 100 first & first=$!
pay_once 100 second & second=$!
pay_once 300 third && wait $first && wait $second
