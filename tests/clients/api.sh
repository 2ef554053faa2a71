# What the clients in this folder share. Each of them sources it.
# shellcheck shell=sh

# call PATH [BODY [KEY]] sets $status, which is 000 without a whole answer, and $answer.
call() {
    answer=$(curl --silent --noproxy '*' --write-out '\n%{http_code}' "$PLAYMONEY_URL$1" \
        --header "Authorization: Bearer $PLAYMONEY_TOKEN" --header 'Content-Type: application/json' \
        ${2:+--data "$2"} ${3:+--header "Idempotency-Key: $3"}) || answer=000
    status=$(echo "$answer" | tail -n 1)
}

answer_has() {
    case $answer in *"$1"*) true ;; *) false ;; esac
}

is_unanswered() {
    [ "$status" = 000 ] || [ "$status" -ge 500 ]
}

random_hex() {
    od -An -N8 -tx8 /dev/urandom | tr -d ' '
}

add_contact() {
    call /v1/contacts \
        '{"name": "Acme", "bankAccount": {"routingNumber": "110000000", "accountNumber": "123456789"}}'
    contact=$(echo "$answer" | sed -n 's/^{"id":"\([^"]*\)".*/\1/p')
}

# pay KEY [CENTS [MEMO]]
pay() {
    call /v1/payments "{\"contactId\": \"$contact\", \"amount\": ${2:-12500}, \"memo\": \"${3:-rent}\"}" "$1"
}

# transfer [KEY [DOLLARS]]
transfer() {
    call /accounts/capital/transfer '{
        "from_account_id": "account_019379d9-a170-796b-867a-a17096b67a21",
        "to_account_id": "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20",
        "amount": "'"${2:-100}"'.00", "currency": "USD", "client_reference": "sweep-17"}' "${1:-}"
}

# Repeats a call, unchanged, until it has any answer.
until_answered() {
    for _ in 1 2 3; do
        "$@"
        is_unanswered || return 0
    done
}

# Repeats a call, unchanged, until it has an answer other than "still running".
until_final() {
    for _ in $(seq 300); do
        until_answered "$@"
        answer_has idempotency_conflict || return 0
        sleep 0.1
    done
}

# pay_once [CENTS [MEMO]] does all that Cleo's page asks.
pay_once() {
    until_final pay "$(random_hex)" "$@"
    if answer_has payment_unconfirmed; then
        call "/v1/payments?contactId=$contact"
        answer_has "\"memo\":\"${2:-rent}\"" && return
        until_final pay "$(random_hex)" "$@"
    fi
    [ "$status" = 201 ]
}
