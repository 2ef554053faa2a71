# Sound: it tries two identical transfers in turn, and then retries each under its own key.
. ./api.sh
transfer first
transfer second
until_final transfer first
until_final transfer second
