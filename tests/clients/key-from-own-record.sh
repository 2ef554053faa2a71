# Sound: it gives up after one attempt, and has the same key when it is run again.
. ./api.sh
transfer sweep-17
[ "$status" = 201 ]
