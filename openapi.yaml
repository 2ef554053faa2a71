openapi: "3.1.0"
info:
  title: playmoney
  version: "0.3.0"
  description: |-
    A mock payments API with three dialects over one ledger. **Cleo** routes are under `/v1`, in camelCase and whole cents. **Penny** routes are in snake_case and decimal strings. **Stripe** routes take forms, and a token that starts with `sk_test_`. Such a token also gets Stripe's `/v1/balance` and `/v1/events`, where this reference shows Cleo's. The controls under `/_sandbox` move the clock, inject faults and show what happened.

    Any bearer token works, and each token has a business of its own. playmoney is not affiliated with Cleo Pay, Penny or Stripe. Of Cleo Pay and Penny, only the rules for idempotency keys, and the routes named with those rules, are theirs.

    The examples name `contact_example`, a contact that a business gets when it first names it.

    **In a browser**, a request whose connection is dropped or reset may be sent again by the browser itself, and you then see only the last answer. Use curl to watch an answer get lost.
servers:
- url: /
security:
- token: []
tags:
- name: "Cleo: contacts"
- name: "Cleo: payments"
- name: "Cleo: payables"
- name: "Cleo: balance"
- name: "Cleo: invoices"
- name: "Cleo: bank accounts"
- name: "Cleo: webhooks"
- name: "Penny: transactions"
- name: "Penny: accounts"
- name: "Penny: cards"
- name: "Stripe: payment intents"
- name: "Stripe: checkout"
- name: "Stripe: customers"
- name: "Stripe: cards"
- name: "Stripe: setup intents"
- name: "Stripe: charges"
- name: "Stripe: refunds"
- name: "Stripe: disputes"
- name: "Stripe: products"
- name: "Stripe: balance"
- name: "Stripe: webhooks"
- name: "Sandbox: business"
- name: "Sandbox: clock"
- name: "Sandbox: faults"
- name: "Sandbox: outcomes"
- name: "Sandbox: Stripe's buyers"
- name: "Sandbox: inspection"
paths:
  /v1/contacts:
    post:
      operationId: create_contact
      tags:
      - "Cleo: contacts"
      summary: Create a contact
      description: It can be paid once it has a bank account.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type: string
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
                email:
                  description: No other active contact may have it, in any letter case.
                  type:
                  - string
                  - "null"
                  format: email
                  maxLength: 254
                  examples:
                  - ap@acme.example
                bankAccount:
                  description: Needed before the contact can be paid.
                  anyOf:
                  - $ref: "#/components/schemas/NewBankDetails"
                  - type: "null"
                externalId:
                  description: Your own id for it, to list it by. It does not stop a duplicate.
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
              additionalProperties: false
              required:
              - name
            example:
              name: Acme
              email: ap@acme.example
              bankAccount:
                routingNumber: "110000000"
                accountNumber: "000123456789"
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Contact"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "409":
          $ref: "#/components/responses/idempotency_conflict-duplicate_contact"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    get:
      operationId: list_contacts
      tags:
      - "Cleo: contacts"
      summary: List contacts
      parameters:
      - name: status
        in: query
        required: false
        schema:
          $ref: "#/components/schemas/ContactStatus"
      - name: email
        in: query
        required: false
        description: Finds the active contact with this email.
        schema:
          type: string
          format: email
          maxLength: 254
          examples:
          - ap@acme.example
      - name: externalId
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
      - name: createdSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: createdBefore
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updatedSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ContactPage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/contacts/{contactId}":
    get:
      operationId: get_contact
      tags:
      - "Cleo: contacts"
      summary: Get a contact
      parameters:
      - name: contactId
        in: path
        required: true
        schema:
          type: string
          examples:
          - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Contact"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    patch:
      operationId: update_contact
      tags:
      - "Cleo: contacts"
      summary: Update a contact
      description: A field that is left out stays, and a null clears it.
      parameters:
      - name: contactId
        in: path
        required: true
        schema:
          type: string
          examples:
          - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type: string
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
                email:
                  type:
                  - string
                  - "null"
                  format: email
                  maxLength: 254
                  examples:
                  - ap@acme.example
                bankAccount:
                  anyOf:
                  - $ref: "#/components/schemas/NewBankDetails"
                  - type: "null"
                externalId:
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
              additionalProperties: false
            example:
              name: Acme Supplies
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Contact"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/idempotency_conflict-duplicate_contact"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/contacts/{contactId}/archive":
    post:
      operationId: archive_contact
      tags:
      - "Cleo: contacts"
      summary: Archive a contact
      description: It cannot be paid until it is unarchived.
      parameters:
      - name: contactId
        in: path
        required: true
        schema:
          type: string
          examples:
          - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Contact"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/contacts/{contactId}/unarchive":
    post:
      operationId: unarchive_contact
      tags:
      - "Cleo: contacts"
      summary: Make an archived contact active again
      parameters:
      - name: contactId
        in: path
        required: true
        schema:
          type: string
          examples:
          - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Contact"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict-duplicate_contact"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /v1/payments:
    post:
      operationId: create_payment
      tags:
      - "Cleo: payments"
      summary: Pay a contact, or all or part of an approved payable
      description: >-
        The money leaves the available balance at once, and comes back if the payment
        is cancelled, fails or is returned.
      parameters:
      - name: Idempotency-Key
        in: header
        required: true
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                payableId:
                  description: An approved payable. Send this or `contactId`.
                  type:
                  - string
                  - "null"
                  examples:
                  - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
                  maxLength: 2000
                contactId:
                  type:
                  - string
                  - "null"
                  examples:
                  - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
                  maxLength: 2000
                amount:
                  description: Whole cents. With `payableId`, the default is all that remains to be paid.
                  type:
                  - integer
                  - "null"
                  format: int64
                  minimum: 1
                  maximum: 1000000000000
                  examples:
                  - 12500
                speed:
                  description: The default is `standard`. `same_day` carries up to $1,000,000.
                  anyOf:
                  - $ref: "#/components/schemas/Speed"
                  - type: "null"
                scheduledDate:
                  description: The day in New York when it goes out. The money is set aside at once.
                  type:
                  - string
                  - "null"
                  format: date
                  examples:
                  - "2027-03-15"
                memo:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                externalId:
                  description: Your own id for it, to list it by. It does not stop a duplicate.
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
              additionalProperties: false
            example:
              contactId: contact_example
              amount: 12500
              memo: March rent
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payment"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden-setup_incomplete-payments_locked-feature_unavailable"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict-payment_unconfirmed"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "422":
          $ref: "#/components/responses/insufficient_balance-approval_required-payment_in_progress-contact_not_payable"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/payment_unconfirmed-internal_error"
    get:
      operationId: list_payments
      tags:
      - "Cleo: payments"
      summary: List payments
      description: Look here after `payment_unconfirmed`.
      parameters:
      - name: status
        in: query
        required: false
        schema:
          $ref: "#/components/schemas/PaymentStatus"
      - name: contactId
        in: query
        required: false
        schema:
          type: string
          examples:
          - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: payableId
        in: query
        required: false
        schema:
          type: string
          examples:
          - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: externalId
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
      - name: createdSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: createdBefore
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updatedSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PaymentPage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/payments/{paymentId}":
    get:
      operationId: get_payment
      tags:
      - "Cleo: payments"
      summary: Get a payment
      parameters:
      - name: paymentId
        in: path
        required: true
        schema:
          type: string
          examples:
          - payment_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payment"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/payments/{paymentId}/cancel":
    post:
      operationId: cancel_payment
      tags:
      - "Cleo: payments"
      summary: Cancel a payment that is still `scheduled` or `pending`
      parameters:
      - name: paymentId
        in: path
        required: true
        schema:
          type: string
          examples:
          - payment_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: true
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payment"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict-payment_unconfirmed"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/payment_unconfirmed-internal_error"
  /v1/payables:
    post:
      operationId: create_payable
      tags:
      - "Cleo: payables"
      summary: Record a bill, as a draft
      description: Nothing stops a duplicate but a key.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                contactId:
                  type: string
                  examples:
                  - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
                  maxLength: 2000
                amount:
                  description: Whole cents. Send this or `lineItems`.
                  type:
                  - integer
                  - "null"
                  format: int64
                  minimum: 1
                  maximum: 1000000000000
                  examples:
                  - 12500
                lineItems:
                  type:
                  - array
                  - "null"
                  items:
                    $ref: "#/components/schemas/NewLineItem"
                  minItems: 1
                  maxItems: 500
                dueDate:
                  type:
                  - string
                  - "null"
                  format: date
                  examples:
                  - "2027-03-15"
                invoiceNumber:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                memo:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                externalId:
                  description: Your own id for it, to list it by. It does not stop a duplicate.
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
              additionalProperties: false
              required:
              - contactId
            example:
              contactId: contact_example
              amount: 420000
              invoiceNumber: A-1042
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payable"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    get:
      operationId: list_payables
      tags:
      - "Cleo: payables"
      summary: List payables
      parameters:
      - name: status
        in: query
        required: false
        schema:
          $ref: "#/components/schemas/PayableStatus"
      - name: contactId
        in: query
        required: false
        schema:
          type: string
          examples:
          - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: externalId
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
      - name: invoiceNumber
        in: query
        required: false
        description: The whole number, in its own letter case.
        schema:
          type: string
          maxLength: 2000
      - name: dueBefore
        in: query
        required: false
        description: Exclusive. It leaves out those with no `dueDate`.
        schema:
          type: string
          format: date
          examples:
          - "2027-03-15"
      - name: createdSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: createdBefore
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updatedSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PayablePage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/payables/{payableId}":
    get:
      operationId: get_payable
      tags:
      - "Cleo: payables"
      summary: Get a payable
      parameters:
      - name: payableId
        in: path
        required: true
        schema:
          type: string
          examples:
          - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payable"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    patch:
      operationId: update_payable
      tags:
      - "Cleo: payables"
      summary: Update a payable that has no payment on its way
      description: A new amount or contact makes it a draft again.
      parameters:
      - name: payableId
        in: path
        required: true
        schema:
          type: string
          examples:
          - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                contactId:
                  type: string
                  examples:
                  - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
                  maxLength: 2000
                amount:
                  description: Whole cents. It takes the place of any `lineItems`.
                  type: integer
                  format: int64
                  minimum: 1
                  maximum: 1000000000000
                  examples:
                  - 12500
                lineItems:
                  description: They take the place of the earlier ones, and of `amount`.
                  type: array
                  items:
                    $ref: "#/components/schemas/NewLineItem"
                  minItems: 1
                  maxItems: 500
                dueDate:
                  type:
                  - string
                  - "null"
                  format: date
                  examples:
                  - "2027-03-15"
                invoiceNumber:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                memo:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                externalId:
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
              additionalProperties: false
            example:
              amount: 240000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payable"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/payables/{payableId}/void":
    post:
      operationId: void_payable
      tags:
      - "Cleo: payables"
      summary: Void a payable that has no payment on its way
      description: This is final.
      parameters:
      - name: payableId
        in: path
        required: true
        schema:
          type: string
          examples:
          - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payable"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/payables/{payableId}/mark-paid":
    post:
      operationId: mark_payable_paid
      tags:
      - "Cleo: payables"
      summary: Mark what remains of a payable as paid elsewhere
      description: No money moves.
      parameters:
      - name: payableId
        in: path
        required: true
        schema:
          type: string
          examples:
          - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payable"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/payables/{payableId}/submit":
    post:
      operationId: submit_payable
      tags:
      - "Cleo: payables"
      summary: Submit a payable
      description: It is approved at once, unless it is above the approval threshold.
      parameters:
      - name: payableId
        in: path
        required: true
        schema:
          type: string
          examples:
          - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payable"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/payables/{payableId}/retry-payment":
    post:
      operationId: retry_payment
      tags:
      - "Cleo: payables"
      summary: Pay a payable again after its payment failed
      description: It makes a new payment of `amountFailed`, to the contact's current bank account.
      parameters:
      - name: payableId
        in: path
        required: true
        schema:
          type: string
          examples:
          - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: true
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                speed:
                  description: The default is `standard`.
                  anyOf:
                  - $ref: "#/components/schemas/Speed"
                  - type: "null"
                externalId:
                  description: For the new payment.
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
              additionalProperties: false
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payment"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden-setup_incomplete-payments_locked-feature_unavailable"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict-payment_unconfirmed"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "422":
          $ref: "#/components/responses/insufficient_balance-approval_required-payment_in_progress-contact_not_payable"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/payment_unconfirmed-internal_error"
  /v1/balance:
    get:
      operationId: get_balance
      tags:
      - "Cleo: balance"
      summary: Get the balance, in cents
      parameters:
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Balance"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /v1/balance/deposits:
    post:
      operationId: create_deposit
      tags:
      - "Cleo: balance"
      summary: Pull money from the business's bank
      description: It is available once the deposit completes.
      parameters:
      - name: Idempotency-Key
        in: header
        required: true
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                amount:
                  description: Whole cents.
                  type: integer
                  format: int64
                  minimum: 1
                  maximum: 1000000000000
                  examples:
                  - 12500
                bankAccountId:
                  description: The default is the account that was linked first.
                  type:
                  - string
                  - "null"
                  examples:
                  - bank_account_01mdwxk8bgf5nrcyn1e2bbcyh1
                  maxLength: 2000
                memo:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                externalId:
                  description: Your own id for it, to list it by. It does not stop a duplicate.
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
              additionalProperties: false
              required:
              - amount
            example:
              amount: 500000
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BalanceTransaction"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden-setup_required-setup_incomplete-payments_locked-feature_unavailable"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/idempotency_conflict-payment_unconfirmed"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/payment_unconfirmed-internal_error"
  /v1/balance/withdrawals:
    post:
      operationId: create_withdrawal
      tags:
      - "Cleo: balance"
      summary: Send money to the business's bank
      description: It leaves the available balance at once.
      parameters:
      - name: Idempotency-Key
        in: header
        required: true
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                amount:
                  description: Whole cents.
                  type: integer
                  format: int64
                  minimum: 1
                  maximum: 1000000000000
                  examples:
                  - 12500
                bankAccountId:
                  description: The default is the account that was linked first.
                  type:
                  - string
                  - "null"
                  examples:
                  - bank_account_01mdwxk8bgf5nrcyn1e2bbcyh1
                  maxLength: 2000
                memo:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                externalId:
                  description: Your own id for it, to list it by. It does not stop a duplicate.
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
              additionalProperties: false
              required:
              - amount
            example:
              amount: 250000
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BalanceTransaction"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden-setup_required-setup_incomplete-payments_locked-feature_unavailable"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/idempotency_conflict-payment_unconfirmed"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "422":
          $ref: "#/components/responses/insufficient_balance"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/payment_unconfirmed-internal_error"
  /v1/balance/transactions:
    get:
      operationId: list_balance_transactions
      tags:
      - "Cleo: balance"
      summary: List balance transactions
      description: Look here for a deposit or a withdrawal after `payment_unconfirmed`.
      parameters:
      - name: status
        in: query
        required: false
        schema:
          $ref: "#/components/schemas/BalanceTransactionStatus"
      - name: type
        in: query
        required: false
        schema:
          $ref: "#/components/schemas/BalanceTransactionType"
      - name: sourceId
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: externalId
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
      - name: createdSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: createdBefore
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updatedSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BalanceTransactionPage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/balance/transactions/{transactionId}":
    get:
      operationId: get_balance_transaction
      tags:
      - "Cleo: balance"
      summary: Get a balance transaction
      parameters:
      - name: transactionId
        in: path
        required: true
        schema:
          type: string
          examples:
          - balance_transaction_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BalanceTransaction"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /v1/invoices:
    post:
      operationId: create_invoice
      tags:
      - "Cleo: invoices"
      summary: Create an invoice, as a draft
      description: Each line is rounded half up to a cent.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                contactId:
                  type: string
                  examples:
                  - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
                  maxLength: 2000
                lineItems:
                  type: array
                  items:
                    $ref: "#/components/schemas/NewLineItem"
                  minItems: 1
                  maxItems: 500
                reference:
                  description: >-
                    Your own number for it, such as INV-2040, which its customer sees. It need not
                    be unique.
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
                dueDate:
                  type:
                  - string
                  - "null"
                  format: date
                  examples:
                  - "2027-03-15"
                memo:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                externalId:
                  description: Your own id for it, to list it by. It does not stop a duplicate.
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
              additionalProperties: false
              required:
              - contactId
              - lineItems
            example:
              contactId: contact_example
              lineItems:
              - description: Design
                quantity: 2.5
                unitPrice: 12000
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Invoice"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden-feature_unavailable"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    get:
      operationId: list_invoices
      tags:
      - "Cleo: invoices"
      summary: List invoices
      parameters:
      - name: status
        in: query
        required: false
        schema:
          $ref: "#/components/schemas/InvoiceStatus"
      - name: contactId
        in: query
        required: false
        schema:
          type: string
          examples:
          - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: overdue
        in: query
        required: false
        schema:
          type: boolean
      - name: reference
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
      - name: externalId
        in: query
        required: false
        schema:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
      - name: createdSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: createdBefore
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updatedSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/InvoicePage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/invoices/{invoiceId}":
    get:
      operationId: get_invoice
      tags:
      - "Cleo: invoices"
      summary: Get an invoice
      parameters:
      - name: invoiceId
        in: path
        required: true
        schema:
          type: string
          examples:
          - invoice_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Invoice"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    patch:
      operationId: update_invoice
      tags:
      - "Cleo: invoices"
      summary: Update a draft invoice
      description: A field that is left out stays, and a null clears it.
      parameters:
      - name: invoiceId
        in: path
        required: true
        schema:
          type: string
          examples:
          - invoice_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                contactId:
                  type: string
                  examples:
                  - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
                  maxLength: 2000
                lineItems:
                  description: They take the place of the earlier ones.
                  type: array
                  items:
                    $ref: "#/components/schemas/NewLineItem"
                  minItems: 1
                  maxItems: 500
                reference:
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
                dueDate:
                  type:
                  - string
                  - "null"
                  format: date
                  examples:
                  - "2027-03-15"
                memo:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                externalId:
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
              additionalProperties: false
            example:
              memo: Net 30
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Invoice"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden-feature_unavailable"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/invoices/{invoiceId}/send":
    post:
      operationId: send_invoice
      tags:
      - "Cleo: invoices"
      summary: Send a draft invoice
      description: No email leaves the sandbox.
      parameters:
      - name: invoiceId
        in: path
        required: true
        schema:
          type: string
          examples:
          - invoice_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Invoice"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden-feature_unavailable"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/invoices/{invoiceId}/void":
    post:
      operationId: void_invoice
      tags:
      - "Cleo: invoices"
      summary: Void an invoice that is not paid
      parameters:
      - name: invoiceId
        in: path
        required: true
        schema:
          type: string
          examples:
          - invoice_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Invoice"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden-feature_unavailable"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/invoices/{invoiceId}/mark-paid":
    post:
      operationId: mark_invoice_paid
      tags:
      - "Cleo: invoices"
      summary: Mark what remains of a sent invoice as paid elsewhere
      description: No money moves.
      parameters:
      - name: invoiceId
        in: path
        required: true
        schema:
          type: string
          examples:
          - invoice_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Invoice"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden-feature_unavailable"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/invoices/{invoiceId}/payment-link":
    post:
      operationId: create_payment_link
      tags:
      - "Cleo: invoices"
      summary: Get the link where a sent invoice can be paid
      description: An invoice has one link.
      parameters:
      - name: invoiceId
        in: path
        required: true
        schema:
          type: string
          examples:
          - invoice_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PaymentLink"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden-feature_unavailable"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /v1/bank-accounts:
    post:
      operationId: create_bank_account
      tags:
      - "Cleo: bank accounts"
      summary: Link a bank account of the business
      description: Nothing stops a duplicate but a key.
      deprecated: true
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
                routingNumber:
                  description: Nine digits that pass the ABA checksum.
                  type: string
                  pattern: ^[0-9]{9}$
                  maxLength: 9
                  examples:
                  - "110000000"
                accountNumber:
                  description: >-
                    One that ends in 0002, 0003, 0004 or 0016 fails; 0023 is returned late; a
                    deposit from 0001 fails; money from 0010 is taken back late.
                  type: string
                  pattern: ^[0-9]{4,17}$
                  maxLength: 17
                  examples:
                  - "000123456789"
                accountType:
                  anyOf:
                  - $ref: "#/components/schemas/AccountType"
                  - type: "null"
              additionalProperties: false
              required:
              - routingNumber
              - accountNumber
            example:
              name: Savings
              routingNumber: "110000000"
              accountNumber: "000123456789"
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
            Deprecation:
              $ref: "#/components/headers/Deprecation"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BankAccount"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "409":
          $ref: "#/components/responses/idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    get:
      operationId: list_bank_accounts
      tags:
      - "Cleo: bank accounts"
      summary: List the business's bank accounts
      deprecated: true
      parameters:
      - name: createdSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: createdBefore
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updatedSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Deprecation:
              $ref: "#/components/headers/Deprecation"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BankAccountPage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/bank-accounts/{bankAccountId}":
    get:
      operationId: get_bank_account
      tags:
      - "Cleo: bank accounts"
      summary: Get a bank account
      deprecated: true
      parameters:
      - name: bankAccountId
        in: path
        required: true
        schema:
          type: string
          examples:
          - bank_account_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Deprecation:
              $ref: "#/components/headers/Deprecation"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BankAccount"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    delete:
      operationId: delete_bank_account
      tags:
      - "Cleo: bank accounts"
      summary: Unlink a bank account
      description: Money that is on its way still arrives.
      deprecated: true
      parameters:
      - name: bankAccountId
        in: path
        required: true
        schema:
          type: string
          examples:
          - bank_account_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "204":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
            Deprecation:
              $ref: "#/components/headers/Deprecation"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /v1/webhook-endpoints:
    post:
      operationId: create_webhook_endpoint
      tags:
      - "Cleo: webhooks"
      summary: Create a webhook endpoint
      description: Only this answer shows its secret, so it takes no idempotency key.
      parameters:
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                url:
                  description: An http or https URL, or `inbox:NAME` for the built-in inbox.
                  type: string
                  examples:
                  - inbox:app
                  maxLength: 2000
                events:
                  description: Event types, or patterns such as `payment.*`. The default is all.
                  type:
                  - array
                  - "null"
                  items:
                    type: string
                    maxLength: 2000
                  minItems: 1
                  maxItems: 100
                enabled:
                  type:
                  - boolean
                  - "null"
              additionalProperties: false
              required:
              - url
            example:
              url: inbox:app
              events:
              - payment.*
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookEndpointWithSecret"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    get:
      operationId: list_webhook_endpoints
      tags:
      - "Cleo: webhooks"
      summary: List webhook endpoints
      parameters:
      - name: createdSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: createdBefore
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updatedSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookEndpointPage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/webhook-endpoints/{id}":
    get:
      operationId: get_webhook_endpoint
      tags:
      - "Cleo: webhooks"
      summary: Get a webhook endpoint
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - webhook_endpoint_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookEndpoint"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    patch:
      operationId: update_webhook_endpoint
      tags:
      - "Cleo: webhooks"
      summary: Update a webhook endpoint
      description: Disabling it fails the deliveries that wait for it.
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - webhook_endpoint_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                url:
                  description: An http or https URL, or `inbox:NAME` for the built-in inbox.
                  type: string
                  examples:
                  - inbox:app
                  maxLength: 2000
                events:
                  description: Null is all events.
                  type:
                  - array
                  - "null"
                  items:
                    type: string
                    maxLength: 2000
                enabled:
                  type: boolean
              additionalProperties: false
            example:
              enabled: false
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookEndpoint"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    delete:
      operationId: delete_webhook_endpoint
      tags:
      - "Cleo: webhooks"
      summary: Delete a webhook endpoint
      description: The deliveries that wait for it fail.
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - webhook_endpoint_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "204":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/webhook-endpoints/{id}/rotate-secret":
    post:
      operationId: rotate_webhook_secret
      tags:
      - "Cleo: webhooks"
      summary: Give an endpoint a new secret
      description: Both sign for 24 hours. It takes no idempotency key.
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - webhook_endpoint_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookEndpointWithSecret"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /v1/webhook-deliveries:
    get:
      operationId: list_webhook_deliveries
      tags:
      - "Cleo: webhooks"
      summary: List webhook deliveries, each with its attempts
      parameters:
      - name: status
        in: query
        required: false
        schema:
          $ref: "#/components/schemas/DeliveryStatus"
      - name: endpointId
        in: query
        required: false
        schema:
          type: string
          examples:
          - webhook_endpoint_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: eventId
        in: query
        required: false
        schema:
          type: string
          examples:
          - event_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: createdSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: createdBefore
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updatedSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookDeliveryPage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/webhook-deliveries/{id}":
    get:
      operationId: get_webhook_delivery
      tags:
      - "Cleo: webhooks"
      summary: Get a webhook delivery
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - webhook_delivery_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookDelivery"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/webhook-deliveries/{id}/redeliver":
    post:
      operationId: redeliver_webhook
      tags:
      - "Cleo: webhooks"
      summary: Queue one more attempt at a delivery, for now
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - webhook_delivery_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: The same for every retry of one action. Scoped to the business.
        schema:
          type: string
          minLength: 1
          maxLength: 64
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WebhookDelivery"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /v1/events:
    get:
      operationId: list_events
      tags:
      - "Cleo: webhooks"
      summary: List the events of every API, whether or not an endpoint wanted them
      parameters:
      - name: type
        in: query
        required: false
        description: One type, such as `payment.completed`, or a pattern such as `payment.*`.
        schema:
          type: string
          maxLength: 2000
      - name: resourceId
        in: query
        required: false
        description: Gives the history of one resource.
        schema:
          type: string
          maxLength: 2000
      - name: createdSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: createdBefore
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updatedSince
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EventPage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/v1/events/{eventId}":
    get:
      operationId: get_event
      tags:
      - "Cleo: webhooks"
      summary: Get an event
      parameters:
      - name: eventId
        in: path
        required: true
        schema:
          type: string
          examples:
          - event_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Event"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /accounts/capital/transfer:
    post:
      operationId: penny_transfer
      tags:
      - "Penny: transactions"
      summary: Move money between two accounts, at once
      description: Without an idempotency key, a retry moves it again.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to this route, and kept for 7
          days.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                from_account_id:
                  type: string
                  examples:
                  - account_01a379d9-a170-796b-867a-a17096b67a21
                  maxLength: 2000
                to_account_id:
                  type: string
                  examples:
                  - account_01a379d9-a170-796b-867a-a17096b67a21
                  maxLength: 2000
                amount:
                  description: A decimal string with at most the currency's ISO 4217 digits.
                  type: string
                  pattern: ^[0-9]+(\.[0-9]+)?$
                  examples:
                  - "100.00"
                  maxLength: 2000
                currency:
                  description: That of both accounts.
                  type: string
                  pattern: ^[A-Z]{3}$
                  examples:
                  - USD
                  maxLength: 2000
                description:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                client_reference:
                  description: Your own label, to look the transfer up by. It does not stop a duplicate.
                  type:
                  - string
                  - "null"
                  maxLength: 2000
              additionalProperties: false
              required:
              - from_account_id
              - to_account_id
              - amount
              - currency
            example:
              from_account_id: account_019379d9-a170-796b-867a-a17096b67a21
              to_account_id: account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20
              amount: "100.00"
              currency: USD
              client_reference: sweep-17
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Transfer"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "422":
          $ref: "#/components/responses/idempotency_mismatch-insufficient_funds"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /transactions:
    get:
      operationId: penny_list_transactions
      tags:
      - "Penny: transactions"
      summary: List transactions
      parameters:
      - name: account_id
        in: query
        required: false
        schema:
          type: string
          examples:
          - account_01a379d9-a170-796b-867a-a17096b67a21
          maxLength: 2000
      - name: card_id
        in: query
        required: false
        schema:
          type: string
          examples:
          - card_01a379d9-a170-796b-867a-a17096b67a21
          maxLength: 2000
      - name: status
        in: query
        required: false
        schema:
          $ref: "#/components/schemas/TransactionStatus"
      - name: created_since
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: created_before
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updated_since
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: start_key
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TransactionList"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /transactions/by-client-reference:
    get:
      operationId: penny_find_transactions
      tags:
      - "Penny: transactions"
      summary: List the transactions with a client reference
      description: A transfer shows as both its sides.
      parameters:
      - name: client_reference
        in: query
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: created_since
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: created_before
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updated_since
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: start_key
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TransactionList"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/transactions/{transaction_id}":
    get:
      operationId: penny_get_transaction
      tags:
      - "Penny: transactions"
      summary: Get a transaction
      parameters:
      - name: transaction_id
        in: path
        required: true
        schema:
          type: string
          examples:
          - transaction_01a379d9-a170-796b-867a-a17096b67a21
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Transaction"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /transaction/card:
    post:
      operationId: penny_simulate_card
      tags:
      - "Penny: transactions"
      summary: Simulate a card purchase
      description: It is `pending` for up to 7 days, or `declined`.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to this route, and kept for 7
          days.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                card_id:
                  type: string
                  examples:
                  - card_01a379d9-a170-796b-867a-a17096b67a21
                  maxLength: 2000
                amount:
                  description: A decimal string with at most the currency's ISO 4217 digits.
                  type: string
                  pattern: ^[0-9]+(\.[0-9]+)?$
                  examples:
                  - "100.00"
                  maxLength: 2000
                merchant_name:
                  type: string
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
                client_reference:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
              additionalProperties: false
              required:
              - card_id
              - amount
              - merchant_name
            example:
              card_id: card_marketing
              amount: "42.50"
              merchant_name: Print shop
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Transaction"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "422":
          $ref: "#/components/responses/idempotency_mismatch"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /transaction/payment:
    post:
      operationId: penny_simulate_payment
      tags:
      - "Penny: transactions"
      summary: Simulate a payment into or out of an account
      description: It is `pending` until it is updated.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to this route, and kept for 7
          days.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                account_id:
                  type: string
                  examples:
                  - account_01a379d9-a170-796b-867a-a17096b67a21
                  maxLength: 2000
                amount:
                  description: A decimal string with at most the currency's ISO 4217 digits.
                  type: string
                  pattern: ^[0-9]+(\.[0-9]+)?$
                  examples:
                  - "100.00"
                  maxLength: 2000
                direction:
                  $ref: "#/components/schemas/Direction"
                description:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                client_reference:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
              additionalProperties: false
              required:
              - account_id
              - amount
              - direction
            example:
              account_id: account_019379d9-a170-796b-867a-a17096b67a21
              amount: "250.00"
              direction: credit
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Transaction"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/idempotency_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "422":
          $ref: "#/components/responses/idempotency_mismatch-insufficient_funds"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /transaction/update:
    post:
      operationId: penny_update_transaction
      tags:
      - "Penny: transactions"
      summary: Settle, reverse or refund a simulated transaction
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to this route, and kept for 7
          days.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                transaction_id:
                  type: string
                  examples:
                  - transaction_01a379d9-a170-796b-867a-a17096b67a21
                  maxLength: 2000
                status:
                  $ref: "#/components/schemas/WantedStatus"
                amount:
                  description: To settle for less than is pending.
                  type:
                  - string
                  - "null"
                  pattern: ^[0-9]+(\.[0-9]+)?$
                  examples:
                  - "100.00"
                  maxLength: 2000
                version:
                  description: Refuse the update unless the transaction is at this version.
                  type:
                  - integer
                  - "null"
                  format: int64
              additionalProperties: false
              required:
              - transaction_id
              - status
            example:
              transaction_id: transaction_printing
              status: settled
              amount: "40.00"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Transaction"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-idempotency_conflict-version_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "422":
          $ref: "#/components/responses/idempotency_mismatch-insufficient_funds"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /accounts:
    post:
      operationId: penny_create_account
      tags:
      - "Penny: accounts"
      summary: Open an empty account in any ISO 4217 currency
      description: It ignores an idempotency key, so a retry opens another.
      parameters:
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type: string
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
                currency:
                  type: string
                  pattern: ^[A-Z]{3}$
                  examples:
                  - USD
                  maxLength: 2000
              additionalProperties: false
              required:
              - name
              - currency
            example:
              name: Tokyo office
              currency: JPY
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Account"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    get:
      operationId: penny_list_accounts
      tags:
      - "Penny: accounts"
      summary: List accounts, with their balances
      parameters:
      - name: created_since
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: created_before
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updated_since
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: start_key
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AccountList"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/accounts/{account_id}":
    get:
      operationId: penny_get_account
      tags:
      - "Penny: accounts"
      summary: Get an account, with its balances
      parameters:
      - name: account_id
        in: path
        required: true
        schema:
          type: string
          examples:
          - account_01a379d9-a170-796b-867a-a17096b67a21
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Account"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    patch:
      operationId: penny_update_account
      tags:
      - "Penny: accounts"
      summary: Rename an account
      parameters:
      - name: account_id
        in: path
        required: true
        schema:
          type: string
          examples:
          - account_01a379d9-a170-796b-867a-a17096b67a21
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type: string
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
                version:
                  description: Refuse the update unless the account is at this version.
                  type:
                  - integer
                  - "null"
                  format: int64
              additionalProperties: false
            example:
              name: Payroll
              version: 1
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Account"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/version_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /cards/virtual:
    post:
      operationId: penny_create_card
      tags:
      - "Penny: cards"
      summary: Issue a virtual card
      description: >-
        It ignores an idempotency key, so after a lost answer look in the list before
        you try again.
      parameters:
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                account_id:
                  type: string
                  examples:
                  - account_01a379d9-a170-796b-867a-a17096b67a21
                  maxLength: 2000
                cardholder_name:
                  type: string
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
                spend_limit:
                  description: The most that the card's pending and settled transactions may add up to.
                  type:
                  - string
                  - "null"
                  pattern: ^[0-9]+(\.[0-9]+)?$
                  examples:
                  - "100.00"
                  maxLength: 2000
              additionalProperties: false
              required:
              - account_id
              - cardholder_name
            example:
              account_id: account_019379d9-a170-796b-867a-a17096b67a21
              cardholder_name: Marketing
              spend_limit: "500.00"
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Card"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /cards:
    get:
      operationId: penny_list_cards
      tags:
      - "Penny: cards"
      summary: List cards
      parameters:
      - name: account_id
        in: query
        required: false
        schema:
          type: string
          examples:
          - account_01a379d9-a170-796b-867a-a17096b67a21
          maxLength: 2000
      - name: status
        in: query
        required: false
        schema:
          $ref: "#/components/schemas/CardStatus"
      - name: created_since
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: created_before
        in: query
        required: false
        description: Exclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: updated_since
        in: query
        required: false
        description: Inclusive.
        schema:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: start_key
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CardList"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/cards/{card_id}":
    get:
      operationId: penny_get_card
      tags:
      - "Penny: cards"
      summary: Get a card
      parameters:
      - name: card_id
        in: path
        required: true
        schema:
          type: string
          examples:
          - card_01a379d9-a170-796b-867a-a17096b67a21
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Card"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
    patch:
      operationId: penny_update_card
      tags:
      - "Penny: cards"
      summary: Freeze, unfreeze, close or change a card
      description: A null clears its limit.
      parameters:
      - name: card_id
        in: path
        required: true
        schema:
          type: string
          examples:
          - card_01a379d9-a170-796b-867a-a17096b67a21
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                status:
                  description: "`closed` is final."
                  $ref: "#/components/schemas/CardStatus"
                cardholder_name:
                  type: string
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
                spend_limit:
                  description: A decimal string with at most the currency's ISO 4217 digits.
                  type:
                  - string
                  - "null"
                  pattern: ^[0-9]+(\.[0-9]+)?$
                  examples:
                  - "100.00"
                  maxLength: 2000
                version:
                  description: Refuse the update unless the card is at this version.
                  type:
                  - integer
                  - "null"
                  format: int64
              additionalProperties: false
            example:
              status: frozen
              version: 1
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Card"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state-version_conflict"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        "429":
          $ref: "#/components/responses/rate_limited"
        5XX:
          $ref: "#/components/responses/internal_error"
  /v1/payment_intents:
    post:
      operationId: stripe_create_payment_intent
      tags:
      - "Stripe: payment intents"
      summary: Create a PaymentIntent
      description: With `confirm`, it also tries the card.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                amount:
                  type: integer
                  minimum: 0
                currency:
                  type: string
                  maxLength: 2000
                confirmation_method:
                  type: string
                  enum:
                  - automatic
                  - manual
                transfer_group:
                  type: string
                  maxLength: 2000
                customer:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                payment_method:
                  type: string
                  maxLength: 2000
                payment_method_data:
                  type: object
                  properties:
                    type:
                      type: string
                      maxLength: 2000
                    allow_redisplay:
                      type: string
                      enum:
                      - always
                      - limited
                      - unspecified
                    billing_details:
                      type: object
                      properties:
                        address:
                          type: object
                          properties:
                            city:
                              type: string
                              maxLength: 2000
                            country:
                              type: string
                              maxLength: 2000
                            line1:
                              type: string
                              maxLength: 2000
                            line2:
                              type: string
                              maxLength: 2000
                            postal_code:
                              type: string
                              maxLength: 2000
                            state:
                              type: string
                              maxLength: 2000
                        email:
                          type: string
                          maxLength: 2000
                        name:
                          type: string
                          maxLength: 2000
                        phone:
                          type: string
                          maxLength: 2000
                        tax_id:
                          type: string
                          maxLength: 2000
                    metadata:
                      type: object
                      additionalProperties:
                        type: string
                        maxLength: 2000
                    card:
                      type: object
                      properties:
                        number:
                          type: string
                          maxLength: 2000
                        cvc:
                          type: string
                          maxLength: 2000
                        token:
                          type: string
                          maxLength: 2000
                        exp_month:
                          type: integer
                          minimum: 0
                        exp_year:
                          type: integer
                          minimum: 0
                  required:
                  - type
                payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                allowed_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                excluded_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                payment_method_options:
                  type: object
                  properties:
                    card:
                      type: object
                      properties:
                        request_three_d_secure:
                          type: string
                          enum:
                          - any
                          - automatic
                          - challenge
                        capture_method:
                          type: string
                          enum:
                          - manual
                        setup_future_usage:
                          type: string
                          enum:
                          - none
                          - off_session
                          - on_session
                        require_cvc_recollection:
                          type: boolean
                        network:
                          type: string
                          maxLength: 2000
                        request_extended_authorization:
                          type: string
                          maxLength: 2000
                        request_incremental_authorization:
                          type: string
                          maxLength: 2000
                        request_multicapture:
                          type: string
                          maxLength: 2000
                        request_overcapture:
                          type: string
                          maxLength: 2000
                        setup_credential_usage:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kana:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kanji:
                          type: string
                          maxLength: 2000
                        stored_credential_usage:
                          type: string
                          maxLength: 2000
                        restrictions:
                          type: object
                confirm:
                  type: boolean
                automatic_payment_methods:
                  type: object
                  properties:
                    enabled:
                      type: boolean
                    allow_redirects:
                      type: string
                      enum:
                      - always
                      - never
                  required:
                  - enabled
                return_url:
                  type: string
                  maxLength: 2000
                off_session:
                  type: boolean
                error_on_requires_action:
                  type: boolean
                capture_method:
                  type: string
                  enum:
                  - automatic
                  - automatic_async
                  - manual
                setup_future_usage:
                  type: string
                  enum:
                  - off_session
                  - on_session
                receipt_email:
                  type: string
                  maxLength: 2000
                shipping:
                  type: object
                  properties:
                    address:
                      type: object
                      properties:
                        city:
                          type: string
                          maxLength: 2000
                        country:
                          type: string
                          maxLength: 2000
                        line1:
                          type: string
                          maxLength: 2000
                        line2:
                          type: string
                          maxLength: 2000
                        postal_code:
                          type: string
                          maxLength: 2000
                        state:
                          type: string
                          maxLength: 2000
                    carrier:
                      type: string
                      maxLength: 2000
                    name:
                      type: string
                      maxLength: 2000
                    phone:
                      type: string
                      maxLength: 2000
                    tracking_number:
                      type: string
                      maxLength: 2000
                  required:
                  - address
                  - name
                statement_descriptor:
                  type: string
                  maxLength: 2000
                statement_descriptor_suffix:
                  type: string
                  maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
              required:
              - amount
              - currency
            encoding:
              metadata:
                style: deepObject
                explode: true
              payment_method_data:
                style: deepObject
                explode: true
              payment_method_types:
                style: deepObject
                explode: true
              allowed_payment_method_types:
                style: deepObject
                explode: true
              excluded_payment_method_types:
                style: deepObject
                explode: true
              payment_method_options:
                style: deepObject
                explode: true
              automatic_payment_methods:
                style: deepObject
                explode: true
              shipping:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
            example:
              amount: 2000
              currency: usd
              payment_method: pm_card_visa
              confirm: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentIntent"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_payment_intents
      tags:
      - "Stripe: payment intents"
      summary: List PaymentIntents
      parameters:
      - name: customer
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripePaymentIntent"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/payment_intents/search:
    get:
      operationId: stripe_search_payment_intents
      tags:
      - "Stripe: payment intents"
      summary: Search PaymentIntents
      description: A new one is found after 30 seconds.
      parameters:
      - name: query
        in: query
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: page
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripePaymentIntent"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/payment_intents/{payment_intent}":
    get:
      operationId: stripe_get_payment_intent
      tags:
      - "Stripe: payment intents"
      summary: Get a PaymentIntent
      parameters:
      - name: payment_intent
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: client_secret
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentIntent"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_payment_intent
      tags:
      - "Stripe: payment intents"
      summary: Update a PaymentIntent
      parameters:
      - name: payment_intent
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                amount:
                  type: integer
                  minimum: 0
                currency:
                  type: string
                  maxLength: 2000
                transfer_group:
                  type: string
                  maxLength: 2000
                customer:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                payment_method:
                  type: string
                  maxLength: 2000
                payment_method_data:
                  type: object
                  properties:
                    type:
                      type: string
                      maxLength: 2000
                    allow_redisplay:
                      type: string
                      enum:
                      - always
                      - limited
                      - unspecified
                    billing_details:
                      type: object
                      properties:
                        address:
                          type: object
                          properties:
                            city:
                              type: string
                              maxLength: 2000
                            country:
                              type: string
                              maxLength: 2000
                            line1:
                              type: string
                              maxLength: 2000
                            line2:
                              type: string
                              maxLength: 2000
                            postal_code:
                              type: string
                              maxLength: 2000
                            state:
                              type: string
                              maxLength: 2000
                        email:
                          type: string
                          maxLength: 2000
                        name:
                          type: string
                          maxLength: 2000
                        phone:
                          type: string
                          maxLength: 2000
                        tax_id:
                          type: string
                          maxLength: 2000
                    metadata:
                      type: object
                      additionalProperties:
                        type: string
                        maxLength: 2000
                    card:
                      type: object
                      properties:
                        number:
                          type: string
                          maxLength: 2000
                        cvc:
                          type: string
                          maxLength: 2000
                        token:
                          type: string
                          maxLength: 2000
                        exp_month:
                          type: integer
                          minimum: 0
                        exp_year:
                          type: integer
                          minimum: 0
                  required:
                  - type
                payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                allowed_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                excluded_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                payment_method_options:
                  type: object
                  properties:
                    card:
                      type: object
                      properties:
                        request_three_d_secure:
                          type: string
                          enum:
                          - any
                          - automatic
                          - challenge
                        capture_method:
                          type: string
                          enum:
                          - manual
                        setup_future_usage:
                          type: string
                          enum:
                          - none
                          - off_session
                          - on_session
                        require_cvc_recollection:
                          type: boolean
                        network:
                          type: string
                          maxLength: 2000
                        request_extended_authorization:
                          type: string
                          maxLength: 2000
                        request_incremental_authorization:
                          type: string
                          maxLength: 2000
                        request_multicapture:
                          type: string
                          maxLength: 2000
                        request_overcapture:
                          type: string
                          maxLength: 2000
                        setup_credential_usage:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kana:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kanji:
                          type: string
                          maxLength: 2000
                        stored_credential_usage:
                          type: string
                          maxLength: 2000
                        restrictions:
                          type: object
                capture_method:
                  type: string
                  enum:
                  - automatic
                  - automatic_async
                  - manual
                setup_future_usage:
                  type: string
                  enum:
                  - off_session
                  - on_session
                receipt_email:
                  type: string
                  maxLength: 2000
                shipping:
                  type: object
                  properties:
                    address:
                      type: object
                      properties:
                        city:
                          type: string
                          maxLength: 2000
                        country:
                          type: string
                          maxLength: 2000
                        line1:
                          type: string
                          maxLength: 2000
                        line2:
                          type: string
                          maxLength: 2000
                        postal_code:
                          type: string
                          maxLength: 2000
                        state:
                          type: string
                          maxLength: 2000
                    carrier:
                      type: string
                      maxLength: 2000
                    name:
                      type: string
                      maxLength: 2000
                    phone:
                      type: string
                      maxLength: 2000
                    tracking_number:
                      type: string
                      maxLength: 2000
                  required:
                  - address
                  - name
                statement_descriptor:
                  type: string
                  maxLength: 2000
                statement_descriptor_suffix:
                  type: string
                  maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              metadata:
                style: deepObject
                explode: true
              payment_method_data:
                style: deepObject
                explode: true
              payment_method_types:
                style: deepObject
                explode: true
              allowed_payment_method_types:
                style: deepObject
                explode: true
              excluded_payment_method_types:
                style: deepObject
                explode: true
              payment_method_options:
                style: deepObject
                explode: true
              shipping:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentIntent"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/payment_intents/{payment_intent}/confirm":
    post:
      operationId: stripe_confirm_payment_intent
      tags:
      - "Stripe: payment intents"
      summary: Try the card
      description: A decline is a 402, after which another card can be tried.
      parameters:
      - name: payment_intent
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                payment_method:
                  type: string
                  maxLength: 2000
                payment_method_data:
                  type: object
                  properties:
                    type:
                      type: string
                      maxLength: 2000
                    allow_redisplay:
                      type: string
                      enum:
                      - always
                      - limited
                      - unspecified
                    billing_details:
                      type: object
                      properties:
                        address:
                          type: object
                          properties:
                            city:
                              type: string
                              maxLength: 2000
                            country:
                              type: string
                              maxLength: 2000
                            line1:
                              type: string
                              maxLength: 2000
                            line2:
                              type: string
                              maxLength: 2000
                            postal_code:
                              type: string
                              maxLength: 2000
                            state:
                              type: string
                              maxLength: 2000
                        email:
                          type: string
                          maxLength: 2000
                        name:
                          type: string
                          maxLength: 2000
                        phone:
                          type: string
                          maxLength: 2000
                        tax_id:
                          type: string
                          maxLength: 2000
                    metadata:
                      type: object
                      additionalProperties:
                        type: string
                        maxLength: 2000
                    card:
                      type: object
                      properties:
                        number:
                          type: string
                          maxLength: 2000
                        cvc:
                          type: string
                          maxLength: 2000
                        token:
                          type: string
                          maxLength: 2000
                        exp_month:
                          type: integer
                          minimum: 0
                        exp_year:
                          type: integer
                          minimum: 0
                  required:
                  - type
                payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                allowed_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                excluded_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                payment_method_options:
                  type: object
                  properties:
                    card:
                      type: object
                      properties:
                        request_three_d_secure:
                          type: string
                          enum:
                          - any
                          - automatic
                          - challenge
                        capture_method:
                          type: string
                          enum:
                          - manual
                        setup_future_usage:
                          type: string
                          enum:
                          - none
                          - off_session
                          - on_session
                        require_cvc_recollection:
                          type: boolean
                        network:
                          type: string
                          maxLength: 2000
                        request_extended_authorization:
                          type: string
                          maxLength: 2000
                        request_incremental_authorization:
                          type: string
                          maxLength: 2000
                        request_multicapture:
                          type: string
                          maxLength: 2000
                        request_overcapture:
                          type: string
                          maxLength: 2000
                        setup_credential_usage:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kana:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kanji:
                          type: string
                          maxLength: 2000
                        stored_credential_usage:
                          type: string
                          maxLength: 2000
                        restrictions:
                          type: object
                return_url:
                  type: string
                  maxLength: 2000
                off_session:
                  type: boolean
                error_on_requires_action:
                  type: boolean
                capture_method:
                  type: string
                  enum:
                  - automatic
                  - automatic_async
                  - manual
                setup_future_usage:
                  type: string
                  enum:
                  - off_session
                  - on_session
                receipt_email:
                  type: string
                  maxLength: 2000
                shipping:
                  type: object
                  properties:
                    address:
                      type: object
                      properties:
                        city:
                          type: string
                          maxLength: 2000
                        country:
                          type: string
                          maxLength: 2000
                        line1:
                          type: string
                          maxLength: 2000
                        line2:
                          type: string
                          maxLength: 2000
                        postal_code:
                          type: string
                          maxLength: 2000
                        state:
                          type: string
                          maxLength: 2000
                    carrier:
                      type: string
                      maxLength: 2000
                    name:
                      type: string
                      maxLength: 2000
                    phone:
                      type: string
                      maxLength: 2000
                    tracking_number:
                      type: string
                      maxLength: 2000
                  required:
                  - address
                  - name
                client_secret:
                  type: string
                  maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              payment_method_data:
                style: deepObject
                explode: true
              payment_method_types:
                style: deepObject
                explode: true
              allowed_payment_method_types:
                style: deepObject
                explode: true
              excluded_payment_method_types:
                style: deepObject
                explode: true
              payment_method_options:
                style: deepObject
                explode: true
              shipping:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentIntent"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/payment_intents/{payment_intent}/capture":
    post:
      operationId: stripe_capture_payment_intent
      tags:
      - "Stripe: payment intents"
      summary: Capture what is held, or a part of it, and release the rest
      parameters:
      - name: payment_intent
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                amount_to_capture:
                  type: integer
                  minimum: 1
                final_capture:
                  type: boolean
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                statement_descriptor:
                  type: string
                  maxLength: 2000
                statement_descriptor_suffix:
                  type: string
                  maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentIntent"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/payment_intents/{payment_intent}/cancel":
    post:
      operationId: stripe_cancel_payment_intent
      tags:
      - "Stripe: payment intents"
      summary: Cancel a PaymentIntent, and release what it holds
      parameters:
      - name: payment_intent
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                cancellation_reason:
                  type: string
                  enum:
                  - abandoned
                  - duplicate
                  - fraudulent
                  - requested_by_customer
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentIntent"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/checkout/sessions:
    post:
      operationId: stripe_create_checkout_session
      tags:
      - "Stripe: checkout"
      summary: Create a Checkout Session
      description: Its `url` is a page where a person, or one POST, pays.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                mode:
                  type: string
                  enum:
                  - payment
                  - setup
                  - subscription
                line_items:
                  type: array
                  items:
                    type: object
                    properties:
                      price:
                        type: string
                        maxLength: 2000
                      price_data:
                        type: object
                        properties:
                          currency:
                            type: string
                            maxLength: 2000
                          unit_amount:
                            type: integer
                            minimum: 0
                          product:
                            type: string
                            maxLength: 2000
                          unit_amount_decimal:
                            type: string
                            maxLength: 2000
                          product_data:
                            type: object
                            properties:
                              name:
                                type: string
                                maxLength: 2000
                              description:
                                type: string
                                maxLength: 2000
                              id:
                                type: string
                                maxLength: 2000
                              statement_descriptor:
                                type: string
                                maxLength: 2000
                              tax_code:
                                type: string
                                maxLength: 2000
                              unit_label:
                                type: string
                                maxLength: 2000
                              active:
                                type: boolean
                              images:
                                type: array
                                items:
                                  type: string
                                  maxLength: 2000
                              tax_details:
                                type: object
                                properties:
                                  performance_location:
                                    type: string
                                    maxLength: 2000
                                  tax_code:
                                    type: string
                                    maxLength: 2000
                              metadata:
                                type: object
                                additionalProperties:
                                  type: string
                                  maxLength: 2000
                            required:
                            - name
                          tax_behavior:
                            type: string
                            enum:
                            - exclusive
                            - inclusive
                            - unspecified
                          metadata:
                            type: object
                            additionalProperties:
                              type: string
                              maxLength: 2000
                        required:
                        - currency
                      quantity:
                        type: integer
                        minimum: 1
                      metadata:
                        type: object
                        additionalProperties:
                          type: string
                          maxLength: 2000
                      adjustable_quantity:
                        type: object
                    required:
                    - quantity
                payment_intent_data:
                  type: object
                  properties:
                    description:
                      type: string
                      maxLength: 2000
                    statement_descriptor:
                      type: string
                      maxLength: 2000
                    statement_descriptor_suffix:
                      type: string
                      maxLength: 2000
                    transfer_group:
                      type: string
                      maxLength: 2000
                    receipt_email:
                      type: string
                      maxLength: 2000
                    capture_method:
                      type: string
                      enum:
                      - automatic
                      - automatic_async
                      - manual
                    setup_future_usage:
                      type: string
                      enum:
                      - off_session
                      - on_session
                    metadata:
                      type: object
                      additionalProperties:
                        type: string
                        maxLength: 2000
                    shipping:
                      type: object
                      properties:
                        address:
                          type: object
                          properties:
                            city:
                              type: string
                              maxLength: 2000
                            country:
                              type: string
                              maxLength: 2000
                            line1:
                              type: string
                              maxLength: 2000
                            line2:
                              type: string
                              maxLength: 2000
                            postal_code:
                              type: string
                              maxLength: 2000
                            state:
                              type: string
                              maxLength: 2000
                        carrier:
                          type: string
                          maxLength: 2000
                        name:
                          type: string
                          maxLength: 2000
                        phone:
                          type: string
                          maxLength: 2000
                        tracking_number:
                          type: string
                          maxLength: 2000
                      required:
                      - address
                      - name
                success_url:
                  type: string
                  maxLength: 2000
                cancel_url:
                  type: string
                  maxLength: 2000
                expires_at:
                  type: integer
                  minimum: 0
                currency:
                  type: string
                  maxLength: 2000
                customer_email:
                  type: string
                  maxLength: 2000
                client_reference_id:
                  type: string
                  maxLength: 2000
                customer:
                  type: string
                  maxLength: 2000
                integration_identifier:
                  type: string
                  maxLength: 2000
                locale:
                  type: string
                  maxLength: 2000
                origin_context:
                  type: string
                  maxLength: 2000
                ui_mode:
                  type: string
                  maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                customer_creation:
                  type: string
                  enum:
                  - always
                  - if_required
                payment_method_collection:
                  type: string
                  enum:
                  - always
                  - if_required
                allow_promotion_codes:
                  type: boolean
                billing_address_collection:
                  type: string
                  enum:
                  - auto
                  - required
                submit_type:
                  type: string
                  enum:
                  - auto
                  - book
                  - donate
                  - pay
                  - subscribe
                adaptive_pricing:
                  type: object
                custom_text:
                  type: object
                permissions:
                  type: object
                phone_number_collection:
                  type: object
                shipping_address_collection:
                  type: object
                wallet_options:
                  type: object
                consent_collection:
                  type: object
                  properties:
                    promotions:
                      type: string
                      maxLength: 2000
                    terms_of_service:
                      type: string
                      maxLength: 2000
                    payment_method_reuse_agreement:
                      type: object
                saved_payment_method_options:
                  type: object
                  properties:
                    payment_method_remove:
                      type: string
                      maxLength: 2000
                    payment_method_save:
                      type: string
                      maxLength: 2000
                    allow_redisplay_filters:
                      type: array
                      items:
                        type: string
                        maxLength: 2000
                custom_fields:
                  type: array
                  items:
                    type: object
                    properties:
                      key:
                        type: string
                        maxLength: 2000
                      type:
                        type: string
                        maxLength: 2000
                      label:
                        type: object
                        properties:
                          custom:
                            type: string
                            maxLength: 2000
                          type:
                            type: string
                            maxLength: 2000
                      optional:
                        type: boolean
                      dropdown:
                        type: object
                        properties:
                          default_value:
                            type: string
                            maxLength: 2000
                          options:
                            type: array
                            items:
                              type: object
                        required:
                        - options
                      numeric:
                        type: object
                        properties:
                          default_value:
                            type: string
                            maxLength: 2000
                          maximum_length:
                            type: integer
                            minimum: 0
                          minimum_length:
                            type: integer
                            minimum: 0
                      text:
                        type: object
                        properties:
                          default_value:
                            type: string
                            maxLength: 2000
                          maximum_length:
                            type: integer
                            minimum: 0
                          minimum_length:
                            type: integer
                            minimum: 0
                    required:
                    - key
                    - type
                    - label
                automatic_tax:
                  type: object
                  properties: {}
                invoice_creation:
                  type: object
                  properties: {}
                managed_payments:
                  type: object
                  properties: {}
                payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                allowed_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                excluded_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                payment_method_options:
                  type: object
                  properties:
                    card:
                      type: object
                      properties:
                        request_three_d_secure:
                          type: string
                          enum:
                          - any
                          - automatic
                          - challenge
                        capture_method:
                          type: string
                          enum:
                          - manual
                        setup_future_usage:
                          type: string
                          enum:
                          - none
                          - off_session
                          - on_session
                        require_cvc_recollection:
                          type: boolean
                        network:
                          type: string
                          maxLength: 2000
                        request_extended_authorization:
                          type: string
                          maxLength: 2000
                        request_incremental_authorization:
                          type: string
                          maxLength: 2000
                        request_multicapture:
                          type: string
                          maxLength: 2000
                        request_overcapture:
                          type: string
                          maxLength: 2000
                        setup_credential_usage:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kana:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kanji:
                          type: string
                          maxLength: 2000
                        stored_credential_usage:
                          type: string
                          maxLength: 2000
                        restrictions:
                          type: object
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
              required:
              - mode
            encoding:
              line_items:
                style: deepObject
                explode: true
              payment_intent_data:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              adaptive_pricing:
                style: deepObject
                explode: true
              custom_text:
                style: deepObject
                explode: true
              permissions:
                style: deepObject
                explode: true
              phone_number_collection:
                style: deepObject
                explode: true
              shipping_address_collection:
                style: deepObject
                explode: true
              wallet_options:
                style: deepObject
                explode: true
              consent_collection:
                style: deepObject
                explode: true
              saved_payment_method_options:
                style: deepObject
                explode: true
              custom_fields:
                style: deepObject
                explode: true
              automatic_tax:
                style: deepObject
                explode: true
              invoice_creation:
                style: deepObject
                explode: true
              managed_payments:
                style: deepObject
                explode: true
              payment_method_types:
                style: deepObject
                explode: true
              allowed_payment_method_types:
                style: deepObject
                explode: true
              excluded_payment_method_types:
                style: deepObject
                explode: true
              payment_method_options:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCheckoutSession"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_checkout_sessions
      tags:
      - "Stripe: checkout"
      summary: List Checkout Sessions
      parameters:
      - name: customer
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: payment_intent
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: payment_link
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: subscription
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: status
        in: query
        required: false
        schema:
          type: string
          enum:
          - complete
          - expired
          - open
      - name: customer_details
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            email:
              type: string
              maxLength: 2000
          required:
          - email
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeCheckoutSession"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/checkout/sessions/{session}":
    get:
      operationId: stripe_get_checkout_session
      tags:
      - "Stripe: checkout"
      summary: Get a Checkout Session
      parameters:
      - name: session
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCheckoutSession"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_checkout_session
      tags:
      - "Stripe: checkout"
      summary: Update a Checkout Session's metadata
      parameters:
      - name: session
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCheckoutSession"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/checkout/sessions/{session}/line_items":
    get:
      operationId: stripe_list_line_items
      tags:
      - "Stripe: checkout"
      summary: List a Checkout Session's line items
      parameters:
      - name: session
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      type: object
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/checkout/sessions/{session}/expire":
    post:
      operationId: stripe_expire_checkout_session
      tags:
      - "Stripe: checkout"
      summary: Expire an open Checkout Session, so that it cannot be paid
      parameters:
      - name: session
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCheckoutSession"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/customers:
    post:
      operationId: stripe_create_customer
      tags:
      - "Stripe: customers"
      summary: Create a customer
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                business_name:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                individual_name:
                  type: string
                  maxLength: 2000
                invoice_prefix:
                  type: string
                  maxLength: 2000
                name:
                  type: string
                  maxLength: 2000
                phone:
                  type: string
                  maxLength: 2000
                source:
                  type: string
                  maxLength: 2000
                email:
                  type: string
                  maxLength: 2000
                address:
                  type: object
                  properties:
                    city:
                      type: string
                      maxLength: 2000
                    country:
                      type: string
                      maxLength: 2000
                    line1:
                      type: string
                      maxLength: 2000
                    line2:
                      type: string
                      maxLength: 2000
                    postal_code:
                      type: string
                      maxLength: 2000
                    state:
                      type: string
                      maxLength: 2000
                shipping:
                  type: object
                  properties:
                    address:
                      type: object
                      properties:
                        city:
                          type: string
                          maxLength: 2000
                        country:
                          type: string
                          maxLength: 2000
                        line1:
                          type: string
                          maxLength: 2000
                        line2:
                          type: string
                          maxLength: 2000
                        postal_code:
                          type: string
                          maxLength: 2000
                        state:
                          type: string
                          maxLength: 2000
                    name:
                      type: string
                      maxLength: 2000
                    phone:
                      type: string
                      maxLength: 2000
                  required:
                  - address
                  - name
                invoice_settings:
                  type: object
                  properties:
                    default_payment_method:
                      type: string
                      maxLength: 2000
                    footer:
                      type: string
                      maxLength: 2000
                    custom_fields:
                      type: array
                      items:
                        type: object
                    rendering_options:
                      type: object
                      properties:
                        amount_tax_display:
                          type: string
                          maxLength: 2000
                        template:
                          type: string
                          maxLength: 2000
                balance:
                  type: integer
                next_invoice_sequence:
                  type: integer
                  minimum: 1
                preferred_locales:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                tax_exempt:
                  type: string
                  enum:
                  - exempt
                  - none
                  - reverse
                payment_method:
                  type: string
                  maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              address:
                style: deepObject
                explode: true
              shipping:
                style: deepObject
                explode: true
              invoice_settings:
                style: deepObject
                explode: true
              preferred_locales:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
            example:
              email: ada@example.com
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCustomer"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_customers
      tags:
      - "Stripe: customers"
      summary: List customers
      parameters:
      - name: email
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeCustomer"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/customers/search:
    get:
      operationId: stripe_search_customers
      tags:
      - "Stripe: customers"
      summary: Search customers
      description: A new one is found after 30 seconds.
      parameters:
      - name: query
        in: query
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: page
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeCustomer"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/customers/{customer}":
    get:
      operationId: stripe_get_customer
      tags:
      - "Stripe: customers"
      summary: Get a customer
      description: A deleted one shows only that it is.
      parameters:
      - name: customer
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCustomer"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_customer
      tags:
      - "Stripe: customers"
      summary: Update a customer
      parameters:
      - name: customer
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                business_name:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                individual_name:
                  type: string
                  maxLength: 2000
                invoice_prefix:
                  type: string
                  maxLength: 2000
                name:
                  type: string
                  maxLength: 2000
                phone:
                  type: string
                  maxLength: 2000
                source:
                  type: string
                  maxLength: 2000
                email:
                  type: string
                  maxLength: 2000
                address:
                  type: object
                  properties:
                    city:
                      type: string
                      maxLength: 2000
                    country:
                      type: string
                      maxLength: 2000
                    line1:
                      type: string
                      maxLength: 2000
                    line2:
                      type: string
                      maxLength: 2000
                    postal_code:
                      type: string
                      maxLength: 2000
                    state:
                      type: string
                      maxLength: 2000
                shipping:
                  type: object
                  properties:
                    address:
                      type: object
                      properties:
                        city:
                          type: string
                          maxLength: 2000
                        country:
                          type: string
                          maxLength: 2000
                        line1:
                          type: string
                          maxLength: 2000
                        line2:
                          type: string
                          maxLength: 2000
                        postal_code:
                          type: string
                          maxLength: 2000
                        state:
                          type: string
                          maxLength: 2000
                    name:
                      type: string
                      maxLength: 2000
                    phone:
                      type: string
                      maxLength: 2000
                  required:
                  - address
                  - name
                invoice_settings:
                  type: object
                  properties:
                    default_payment_method:
                      type: string
                      maxLength: 2000
                    footer:
                      type: string
                      maxLength: 2000
                    custom_fields:
                      type: array
                      items:
                        type: object
                    rendering_options:
                      type: object
                      properties:
                        amount_tax_display:
                          type: string
                          maxLength: 2000
                        template:
                          type: string
                          maxLength: 2000
                balance:
                  type: integer
                next_invoice_sequence:
                  type: integer
                  minimum: 1
                preferred_locales:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                tax_exempt:
                  type: string
                  enum:
                  - exempt
                  - none
                  - reverse
                default_source:
                  type: string
                  maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              address:
                style: deepObject
                explode: true
              shipping:
                style: deepObject
                explode: true
              invoice_settings:
                style: deepObject
                explode: true
              preferred_locales:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCustomer"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    delete:
      operationId: stripe_delete_customer
      tags:
      - "Stripe: customers"
      summary: Delete a customer, and detach their cards
      parameters:
      - name: customer
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCustomer"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/payment_methods:
    post:
      operationId: stripe_create_payment_method
      tags:
      - "Stripe: cards"
      summary: Create a payment method from a test card's number or a token
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                type:
                  type: string
                  maxLength: 2000
                allow_redisplay:
                  type: string
                  enum:
                  - always
                  - limited
                  - unspecified
                billing_details:
                  type: object
                  properties:
                    address:
                      type: object
                      properties:
                        city:
                          type: string
                          maxLength: 2000
                        country:
                          type: string
                          maxLength: 2000
                        line1:
                          type: string
                          maxLength: 2000
                        line2:
                          type: string
                          maxLength: 2000
                        postal_code:
                          type: string
                          maxLength: 2000
                        state:
                          type: string
                          maxLength: 2000
                    email:
                      type: string
                      maxLength: 2000
                    name:
                      type: string
                      maxLength: 2000
                    phone:
                      type: string
                      maxLength: 2000
                    tax_id:
                      type: string
                      maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                card:
                  type: object
                  properties:
                    number:
                      type: string
                      maxLength: 2000
                    cvc:
                      type: string
                      maxLength: 2000
                    token:
                      type: string
                      maxLength: 2000
                    exp_month:
                      type: integer
                      minimum: 0
                    exp_year:
                      type: integer
                      minimum: 0
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
              required:
              - type
            encoding:
              billing_details:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              card:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentMethod"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_payment_methods
      tags:
      - "Stripe: cards"
      summary: List payment methods
      parameters:
      - name: customer
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: type
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: allow_redisplay
        in: query
        required: false
        schema:
          type: string
          enum:
          - always
          - limited
          - unspecified
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripePaymentMethod"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/payment_methods/{payment_method}":
    get:
      operationId: stripe_get_payment_method
      tags:
      - "Stripe: cards"
      summary: Get a payment method
      description: A name such as `pm_card_visa` gives a new one each time.
      parameters:
      - name: payment_method
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentMethod"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_payment_method
      tags:
      - "Stripe: cards"
      summary: Update a payment method that is attached
      parameters:
      - name: payment_method
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                allow_redisplay:
                  type: string
                  enum:
                  - always
                  - limited
                  - unspecified
                billing_details:
                  type: object
                  properties:
                    address:
                      type: object
                      properties:
                        city:
                          type: string
                          maxLength: 2000
                        country:
                          type: string
                          maxLength: 2000
                        line1:
                          type: string
                          maxLength: 2000
                        line2:
                          type: string
                          maxLength: 2000
                        postal_code:
                          type: string
                          maxLength: 2000
                        state:
                          type: string
                          maxLength: 2000
                    email:
                      type: string
                      maxLength: 2000
                    name:
                      type: string
                      maxLength: 2000
                    phone:
                      type: string
                      maxLength: 2000
                    tax_id:
                      type: string
                      maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                card:
                  type: object
                  properties:
                    exp_month:
                      type: integer
                      minimum: 0
                    exp_year:
                      type: integer
                      minimum: 0
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              billing_details:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              card:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentMethod"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/payment_methods/{payment_method}/attach":
    post:
      operationId: stripe_attach_payment_method
      tags:
      - "Stripe: cards"
      summary: Attach a payment method to a customer, so that it can be used again
      parameters:
      - name: payment_method
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                customer:
                  type: string
                  maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
              required:
              - customer
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentMethod"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/payment_methods/{payment_method}/detach":
    post:
      operationId: stripe_detach_payment_method
      tags:
      - "Stripe: cards"
      summary: Detach a payment method
      description: It cannot be used afterwards.
      parameters:
      - name: payment_method
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentMethod"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/customers/{customer}/payment_methods":
    get:
      operationId: stripe_list_customer_payment_methods
      tags:
      - "Stripe: cards"
      summary: List a customer's payment methods
      parameters:
      - name: customer
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: type
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: allow_redisplay
        in: query
        required: false
        schema:
          type: string
          enum:
          - always
          - limited
          - unspecified
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripePaymentMethod"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/customers/{customer}/payment_methods/{payment_method}":
    get:
      operationId: stripe_get_customer_payment_method
      tags:
      - "Stripe: cards"
      summary: Get one of a customer's payment methods
      parameters:
      - name: customer
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: payment_method
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePaymentMethod"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/tokens:
    post:
      operationId: stripe_create_token
      tags:
      - "Stripe: cards"
      summary: Create a token from a test card's number
      description: It can be used once.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                card:
                  type: object
                  properties:
                    number:
                      type: string
                      maxLength: 2000
                    cvc:
                      type: string
                      maxLength: 2000
                    name:
                      type: string
                      maxLength: 2000
                    address_city:
                      type: string
                      maxLength: 2000
                    address_country:
                      type: string
                      maxLength: 2000
                    address_line1:
                      type: string
                      maxLength: 2000
                    address_line2:
                      type: string
                      maxLength: 2000
                    address_state:
                      type: string
                      maxLength: 2000
                    address_zip:
                      type: string
                      maxLength: 2000
                    exp_month:
                      type: integer
                      minimum: 0
                    exp_year:
                      type: integer
                      minimum: 0
                  required:
                  - number
                  - exp_month
                  - exp_year
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
              required:
              - card
            encoding:
              card:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeToken"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/tokens/{token}":
    get:
      operationId: stripe_get_token
      tags:
      - "Stripe: cards"
      summary: Get a token
      parameters:
      - name: token
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeToken"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/customers/{customer}/sources":
    post:
      operationId: stripe_create_source
      tags:
      - "Stripe: cards"
      summary: Save a token's card for a customer
      parameters:
      - name: customer
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                source:
                  type: string
                  maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
              required:
              - source
            encoding:
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                type: object
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_sources
      tags:
      - "Stripe: cards"
      summary: List such cards
      parameters:
      - name: customer
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      type: object
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/customers/{customer}/sources/{source}":
    get:
      operationId: stripe_get_source
      tags:
      - "Stripe: cards"
      summary: Get such a card
      parameters:
      - name: customer
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: source
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_source
      tags:
      - "Stripe: cards"
      summary: Update such a card
      parameters:
      - name: customer
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: source
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                name:
                  type: string
                  maxLength: 2000
                address_city:
                  type: string
                  maxLength: 2000
                address_country:
                  type: string
                  maxLength: 2000
                address_line1:
                  type: string
                  maxLength: 2000
                address_line2:
                  type: string
                  maxLength: 2000
                address_state:
                  type: string
                  maxLength: 2000
                address_zip:
                  type: string
                  maxLength: 2000
                exp_month:
                  type: integer
                  minimum: 0
                exp_year:
                  type: integer
                  minimum: 0
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                type: object
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    delete:
      operationId: stripe_delete_source
      tags:
      - "Stripe: cards"
      summary: Delete such a card
      parameters:
      - name: customer
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: source
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/setup_intents:
    post:
      operationId: stripe_create_setup_intent
      tags:
      - "Stripe: setup intents"
      summary: Create a SetupIntent, which saves a card for later payments
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                usage:
                  type: string
                  enum:
                  - off_session
                  - on_session
                customer:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                payment_method:
                  type: string
                  maxLength: 2000
                payment_method_data:
                  type: object
                  properties:
                    type:
                      type: string
                      maxLength: 2000
                    allow_redisplay:
                      type: string
                      enum:
                      - always
                      - limited
                      - unspecified
                    billing_details:
                      type: object
                      properties:
                        address:
                          type: object
                          properties:
                            city:
                              type: string
                              maxLength: 2000
                            country:
                              type: string
                              maxLength: 2000
                            line1:
                              type: string
                              maxLength: 2000
                            line2:
                              type: string
                              maxLength: 2000
                            postal_code:
                              type: string
                              maxLength: 2000
                            state:
                              type: string
                              maxLength: 2000
                        email:
                          type: string
                          maxLength: 2000
                        name:
                          type: string
                          maxLength: 2000
                        phone:
                          type: string
                          maxLength: 2000
                        tax_id:
                          type: string
                          maxLength: 2000
                    metadata:
                      type: object
                      additionalProperties:
                        type: string
                        maxLength: 2000
                    card:
                      type: object
                      properties:
                        number:
                          type: string
                          maxLength: 2000
                        cvc:
                          type: string
                          maxLength: 2000
                        token:
                          type: string
                          maxLength: 2000
                        exp_month:
                          type: integer
                          minimum: 0
                        exp_year:
                          type: integer
                          minimum: 0
                  required:
                  - type
                payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                allowed_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                excluded_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                payment_method_options:
                  type: object
                  properties:
                    card:
                      type: object
                      properties:
                        request_three_d_secure:
                          type: string
                          enum:
                          - any
                          - automatic
                          - challenge
                        capture_method:
                          type: string
                          enum:
                          - manual
                        setup_future_usage:
                          type: string
                          enum:
                          - none
                          - off_session
                          - on_session
                        require_cvc_recollection:
                          type: boolean
                        network:
                          type: string
                          maxLength: 2000
                        request_extended_authorization:
                          type: string
                          maxLength: 2000
                        request_incremental_authorization:
                          type: string
                          maxLength: 2000
                        request_multicapture:
                          type: string
                          maxLength: 2000
                        request_overcapture:
                          type: string
                          maxLength: 2000
                        setup_credential_usage:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kana:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kanji:
                          type: string
                          maxLength: 2000
                        stored_credential_usage:
                          type: string
                          maxLength: 2000
                        restrictions:
                          type: object
                confirm:
                  type: boolean
                automatic_payment_methods:
                  type: object
                  properties:
                    enabled:
                      type: boolean
                    allow_redirects:
                      type: string
                      enum:
                      - always
                      - never
                  required:
                  - enabled
                return_url:
                  type: string
                  maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              metadata:
                style: deepObject
                explode: true
              payment_method_data:
                style: deepObject
                explode: true
              payment_method_types:
                style: deepObject
                explode: true
              allowed_payment_method_types:
                style: deepObject
                explode: true
              excluded_payment_method_types:
                style: deepObject
                explode: true
              payment_method_options:
                style: deepObject
                explode: true
              automatic_payment_methods:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeSetupIntent"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_setup_intents
      tags:
      - "Stripe: setup intents"
      summary: List SetupIntents
      parameters:
      - name: customer
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: payment_method
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeSetupIntent"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/setup_intents/{setup_intent}":
    get:
      operationId: stripe_get_setup_intent
      tags:
      - "Stripe: setup intents"
      summary: Get a SetupIntent
      parameters:
      - name: setup_intent
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: client_secret
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeSetupIntent"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_setup_intent
      tags:
      - "Stripe: setup intents"
      summary: Update a SetupIntent
      parameters:
      - name: setup_intent
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                customer:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                payment_method:
                  type: string
                  maxLength: 2000
                payment_method_data:
                  type: object
                  properties:
                    type:
                      type: string
                      maxLength: 2000
                    allow_redisplay:
                      type: string
                      enum:
                      - always
                      - limited
                      - unspecified
                    billing_details:
                      type: object
                      properties:
                        address:
                          type: object
                          properties:
                            city:
                              type: string
                              maxLength: 2000
                            country:
                              type: string
                              maxLength: 2000
                            line1:
                              type: string
                              maxLength: 2000
                            line2:
                              type: string
                              maxLength: 2000
                            postal_code:
                              type: string
                              maxLength: 2000
                            state:
                              type: string
                              maxLength: 2000
                        email:
                          type: string
                          maxLength: 2000
                        name:
                          type: string
                          maxLength: 2000
                        phone:
                          type: string
                          maxLength: 2000
                        tax_id:
                          type: string
                          maxLength: 2000
                    metadata:
                      type: object
                      additionalProperties:
                        type: string
                        maxLength: 2000
                    card:
                      type: object
                      properties:
                        number:
                          type: string
                          maxLength: 2000
                        cvc:
                          type: string
                          maxLength: 2000
                        token:
                          type: string
                          maxLength: 2000
                        exp_month:
                          type: integer
                          minimum: 0
                        exp_year:
                          type: integer
                          minimum: 0
                  required:
                  - type
                payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                allowed_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                excluded_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                payment_method_options:
                  type: object
                  properties:
                    card:
                      type: object
                      properties:
                        request_three_d_secure:
                          type: string
                          enum:
                          - any
                          - automatic
                          - challenge
                        capture_method:
                          type: string
                          enum:
                          - manual
                        setup_future_usage:
                          type: string
                          enum:
                          - none
                          - off_session
                          - on_session
                        require_cvc_recollection:
                          type: boolean
                        network:
                          type: string
                          maxLength: 2000
                        request_extended_authorization:
                          type: string
                          maxLength: 2000
                        request_incremental_authorization:
                          type: string
                          maxLength: 2000
                        request_multicapture:
                          type: string
                          maxLength: 2000
                        request_overcapture:
                          type: string
                          maxLength: 2000
                        setup_credential_usage:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kana:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kanji:
                          type: string
                          maxLength: 2000
                        stored_credential_usage:
                          type: string
                          maxLength: 2000
                        restrictions:
                          type: object
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              metadata:
                style: deepObject
                explode: true
              payment_method_data:
                style: deepObject
                explode: true
              payment_method_types:
                style: deepObject
                explode: true
              allowed_payment_method_types:
                style: deepObject
                explode: true
              excluded_payment_method_types:
                style: deepObject
                explode: true
              payment_method_options:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeSetupIntent"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/setup_intents/{setup_intent}/confirm":
    post:
      operationId: stripe_confirm_setup_intent
      tags:
      - "Stripe: setup intents"
      summary: Try the card, and attach it to the intent's customer
      parameters:
      - name: setup_intent
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                payment_method:
                  type: string
                  maxLength: 2000
                payment_method_data:
                  type: object
                  properties:
                    type:
                      type: string
                      maxLength: 2000
                    allow_redisplay:
                      type: string
                      enum:
                      - always
                      - limited
                      - unspecified
                    billing_details:
                      type: object
                      properties:
                        address:
                          type: object
                          properties:
                            city:
                              type: string
                              maxLength: 2000
                            country:
                              type: string
                              maxLength: 2000
                            line1:
                              type: string
                              maxLength: 2000
                            line2:
                              type: string
                              maxLength: 2000
                            postal_code:
                              type: string
                              maxLength: 2000
                            state:
                              type: string
                              maxLength: 2000
                        email:
                          type: string
                          maxLength: 2000
                        name:
                          type: string
                          maxLength: 2000
                        phone:
                          type: string
                          maxLength: 2000
                        tax_id:
                          type: string
                          maxLength: 2000
                    metadata:
                      type: object
                      additionalProperties:
                        type: string
                        maxLength: 2000
                    card:
                      type: object
                      properties:
                        number:
                          type: string
                          maxLength: 2000
                        cvc:
                          type: string
                          maxLength: 2000
                        token:
                          type: string
                          maxLength: 2000
                        exp_month:
                          type: integer
                          minimum: 0
                        exp_year:
                          type: integer
                          minimum: 0
                  required:
                  - type
                payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                allowed_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                excluded_payment_method_types:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                payment_method_options:
                  type: object
                  properties:
                    card:
                      type: object
                      properties:
                        request_three_d_secure:
                          type: string
                          enum:
                          - any
                          - automatic
                          - challenge
                        capture_method:
                          type: string
                          enum:
                          - manual
                        setup_future_usage:
                          type: string
                          enum:
                          - none
                          - off_session
                          - on_session
                        require_cvc_recollection:
                          type: boolean
                        network:
                          type: string
                          maxLength: 2000
                        request_extended_authorization:
                          type: string
                          maxLength: 2000
                        request_incremental_authorization:
                          type: string
                          maxLength: 2000
                        request_multicapture:
                          type: string
                          maxLength: 2000
                        request_overcapture:
                          type: string
                          maxLength: 2000
                        setup_credential_usage:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kana:
                          type: string
                          maxLength: 2000
                        statement_descriptor_suffix_kanji:
                          type: string
                          maxLength: 2000
                        stored_credential_usage:
                          type: string
                          maxLength: 2000
                        restrictions:
                          type: object
                return_url:
                  type: string
                  maxLength: 2000
                client_secret:
                  type: string
                  maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              payment_method_data:
                style: deepObject
                explode: true
              payment_method_types:
                style: deepObject
                explode: true
              allowed_payment_method_types:
                style: deepObject
                explode: true
              excluded_payment_method_types:
                style: deepObject
                explode: true
              payment_method_options:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeSetupIntent"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/setup_intents/{setup_intent}/cancel":
    post:
      operationId: stripe_cancel_setup_intent
      tags:
      - "Stripe: setup intents"
      summary: Cancel a SetupIntent
      parameters:
      - name: setup_intent
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                cancellation_reason:
                  type: string
                  enum:
                  - abandoned
                  - duplicate
                  - requested_by_customer
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeSetupIntent"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/charges:
    post:
      operationId: stripe_create_charge
      tags:
      - "Stripe: charges"
      summary: Charge a token or a customer's source
      description: New code uses a PaymentIntent.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                amount:
                  type: integer
                  minimum: 0
                currency:
                  type: string
                  maxLength: 2000
                source:
                  type: string
                  maxLength: 2000
                capture:
                  type: boolean
                customer:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                transfer_group:
                  type: string
                  maxLength: 2000
                receipt_email:
                  type: string
                  maxLength: 2000
                shipping:
                  type: object
                  properties:
                    address:
                      type: object
                      properties:
                        city:
                          type: string
                          maxLength: 2000
                        country:
                          type: string
                          maxLength: 2000
                        line1:
                          type: string
                          maxLength: 2000
                        line2:
                          type: string
                          maxLength: 2000
                        postal_code:
                          type: string
                          maxLength: 2000
                        state:
                          type: string
                          maxLength: 2000
                    carrier:
                      type: string
                      maxLength: 2000
                    name:
                      type: string
                      maxLength: 2000
                    phone:
                      type: string
                      maxLength: 2000
                    tracking_number:
                      type: string
                      maxLength: 2000
                  required:
                  - address
                  - name
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                statement_descriptor:
                  type: string
                  maxLength: 2000
                statement_descriptor_suffix:
                  type: string
                  maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
              required:
              - amount
              - currency
            encoding:
              shipping:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCharge"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "402":
          $ref: "#/components/responses/stripe_card_declined"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_charges
      tags:
      - "Stripe: charges"
      summary: List charges, those that failed included
      parameters:
      - name: customer
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: payment_intent
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: transfer_group
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeCharge"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/charges/search:
    get:
      operationId: stripe_search_charges
      tags:
      - "Stripe: charges"
      summary: Search charges
      description: A new one is found after 30 seconds.
      parameters:
      - name: query
        in: query
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: page
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeCharge"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/charges/{charge}":
    get:
      operationId: stripe_get_charge
      tags:
      - "Stripe: charges"
      summary: Get a charge
      parameters:
      - name: charge
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCharge"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_charge
      tags:
      - "Stripe: charges"
      summary: Update a charge
      parameters:
      - name: charge
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                customer:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                transfer_group:
                  type: string
                  maxLength: 2000
                receipt_email:
                  type: string
                  maxLength: 2000
                shipping:
                  type: object
                  properties:
                    address:
                      type: object
                      properties:
                        city:
                          type: string
                          maxLength: 2000
                        country:
                          type: string
                          maxLength: 2000
                        line1:
                          type: string
                          maxLength: 2000
                        line2:
                          type: string
                          maxLength: 2000
                        postal_code:
                          type: string
                          maxLength: 2000
                        state:
                          type: string
                          maxLength: 2000
                    carrier:
                      type: string
                      maxLength: 2000
                    name:
                      type: string
                      maxLength: 2000
                    phone:
                      type: string
                      maxLength: 2000
                    tracking_number:
                      type: string
                      maxLength: 2000
                  required:
                  - address
                  - name
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                fraud_details:
                  type: object
                  properties:
                    user_report:
                      type: string
                      enum:
                      - fraudulent
                      - safe
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              shipping:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              fraud_details:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCharge"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/charges/{charge}/capture":
    post:
      operationId: stripe_capture_charge
      tags:
      - "Stripe: charges"
      summary: Capture a charge that has no PaymentIntent, and release the rest
      parameters:
      - name: charge
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                amount:
                  type: integer
                  minimum: 1
                receipt_email:
                  type: string
                  maxLength: 2000
                transfer_group:
                  type: string
                  maxLength: 2000
                statement_descriptor:
                  type: string
                  maxLength: 2000
                statement_descriptor_suffix:
                  type: string
                  maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeCharge"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/refunds:
    post:
      operationId: stripe_create_refund
      tags:
      - "Stripe: refunds"
      summary: Refund a payment
      description: With no `amount`, it is all that is left of it.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                charge:
                  type: string
                  maxLength: 2000
                payment_intent:
                  type: string
                  maxLength: 2000
                amount:
                  type: integer
                  minimum: 1
                reason:
                  type: string
                  enum:
                  - duplicate
                  - fraudulent
                  - requested_by_customer
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeRefund"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_refunds
      tags:
      - "Stripe: refunds"
      summary: List refunds
      parameters:
      - name: charge
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: payment_intent
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeRefund"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/charges/{charge}/refunds":
    get:
      operationId: stripe_list_charge_refunds
      tags:
      - "Stripe: refunds"
      summary: List a charge's refunds
      parameters:
      - name: charge
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeRefund"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_create_charge_refund
      tags:
      - "Stripe: refunds"
      summary: Refund a charge, as older clients do
      parameters:
      - name: charge
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                amount:
                  type: integer
                  minimum: 1
                reason:
                  type: string
                  enum:
                  - duplicate
                  - fraudulent
                  - requested_by_customer
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeRefund"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/refunds/{refund}":
    get:
      operationId: stripe_get_refund
      tags:
      - "Stripe: refunds"
      summary: Get a refund
      parameters:
      - name: refund
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeRefund"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_refund
      tags:
      - "Stripe: refunds"
      summary: Update a refund's metadata
      parameters:
      - name: refund
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeRefund"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/refunds/{refund}/cancel":
    post:
      operationId: stripe_cancel_refund
      tags:
      - "Stripe: refunds"
      summary: Always refused, as at Stripe for a refund to a card
      parameters:
      - name: refund
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeRefund"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/disputes:
    get:
      operationId: stripe_list_disputes
      tags:
      - "Stripe: disputes"
      summary: List disputes
      parameters:
      - name: charge
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: payment_intent
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeDispute"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/disputes/{dispute}":
    get:
      operationId: stripe_get_dispute
      tags:
      - "Stripe: disputes"
      summary: Get a dispute
      parameters:
      - name: dispute
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeDispute"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_dispute
      tags:
      - "Stripe: disputes"
      summary: Give evidence
      description: >-
        An `uncategorized_text` of `winning_evidence` or `losing_evidence` decides the
        dispute.
      parameters:
      - name: dispute
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                evidence:
                  type: object
                  properties:
                    access_activity_log:
                      type: string
                      maxLength: 2000
                    billing_address:
                      type: string
                      maxLength: 2000
                    cancellation_policy:
                      type: string
                      maxLength: 2000
                    cancellation_policy_disclosure:
                      type: string
                      maxLength: 2000
                    cancellation_rebuttal:
                      type: string
                      maxLength: 2000
                    customer_communication:
                      type: string
                      maxLength: 2000
                    customer_email_address:
                      type: string
                      maxLength: 2000
                    customer_name:
                      type: string
                      maxLength: 2000
                    customer_purchase_ip:
                      type: string
                      maxLength: 2000
                    customer_signature:
                      type: string
                      maxLength: 2000
                    duplicate_charge_documentation:
                      type: string
                      maxLength: 2000
                    duplicate_charge_explanation:
                      type: string
                      maxLength: 2000
                    duplicate_charge_id:
                      type: string
                      maxLength: 2000
                    product_description:
                      type: string
                      maxLength: 2000
                    receipt:
                      type: string
                      maxLength: 2000
                    refund_policy:
                      type: string
                      maxLength: 2000
                    refund_policy_disclosure:
                      type: string
                      maxLength: 2000
                    refund_refusal_explanation:
                      type: string
                      maxLength: 2000
                    service_date:
                      type: string
                      maxLength: 2000
                    service_documentation:
                      type: string
                      maxLength: 2000
                    shipping_address:
                      type: string
                      maxLength: 2000
                    shipping_carrier:
                      type: string
                      maxLength: 2000
                    shipping_date:
                      type: string
                      maxLength: 2000
                    shipping_documentation:
                      type: string
                      maxLength: 2000
                    shipping_tracking_number:
                      type: string
                      maxLength: 2000
                    uncategorized_file:
                      type: string
                      maxLength: 2000
                    uncategorized_text:
                      type: string
                      maxLength: 2000
                submit:
                  type: boolean
                intended_submission_method:
                  type: string
                  maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              evidence:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeDispute"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/disputes/{dispute}/close":
    post:
      operationId: stripe_close_dispute
      tags:
      - "Stripe: disputes"
      summary: Concede a dispute
      parameters:
      - name: dispute
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeDispute"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/products:
    post:
      operationId: stripe_create_product
      tags:
      - "Stripe: products"
      summary: Create a product
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                name:
                  type: string
                  maxLength: 2000
                id:
                  type: string
                  maxLength: 2000
                type:
                  type: string
                  enum:
                  - good
                  - service
                default_price_data:
                  type: object
                  properties:
                    currency:
                      type: string
                      maxLength: 2000
                    unit_amount:
                      type: integer
                      minimum: 0
                    product:
                      type: string
                      maxLength: 2000
                    unit_amount_decimal:
                      type: string
                      maxLength: 2000
                    product_data:
                      type: object
                      properties:
                        name:
                          type: string
                          maxLength: 2000
                        description:
                          type: string
                          maxLength: 2000
                        id:
                          type: string
                          maxLength: 2000
                        statement_descriptor:
                          type: string
                          maxLength: 2000
                        tax_code:
                          type: string
                          maxLength: 2000
                        unit_label:
                          type: string
                          maxLength: 2000
                        active:
                          type: boolean
                        images:
                          type: array
                          items:
                            type: string
                            maxLength: 2000
                        tax_details:
                          type: object
                          properties:
                            performance_location:
                              type: string
                              maxLength: 2000
                            tax_code:
                              type: string
                              maxLength: 2000
                        metadata:
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 2000
                      required:
                      - name
                    tax_behavior:
                      type: string
                      enum:
                      - exclusive
                      - inclusive
                      - unspecified
                    metadata:
                      type: object
                      additionalProperties:
                        type: string
                        maxLength: 2000
                  required:
                  - currency
                description:
                  type: string
                  maxLength: 2000
                statement_descriptor:
                  type: string
                  maxLength: 2000
                tax_code:
                  type: string
                  maxLength: 2000
                unit_label:
                  type: string
                  maxLength: 2000
                url:
                  type: string
                  maxLength: 2000
                active:
                  type: boolean
                shippable:
                  type: boolean
                images:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                marketing_features:
                  type: array
                  items:
                    type: object
                tax_details:
                  type: object
                  properties:
                    performance_location:
                      type: string
                      maxLength: 2000
                    tax_code:
                      type: string
                      maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
              required:
              - name
            encoding:
              default_price_data:
                style: deepObject
                explode: true
              images:
                style: deepObject
                explode: true
              marketing_features:
                style: deepObject
                explode: true
              tax_details:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeProduct"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_products
      tags:
      - "Stripe: products"
      summary: List products
      parameters:
      - name: active
        in: query
        required: false
        schema:
          type: boolean
      - name: shippable
        in: query
        required: false
        schema:
          type: boolean
      - name: ids
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: type
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: url
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeProduct"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/products/search:
    get:
      operationId: stripe_search_products
      tags:
      - "Stripe: products"
      summary: Search products
      parameters:
      - name: query
        in: query
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: page
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeProduct"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/products/{product}":
    get:
      operationId: stripe_get_product
      tags:
      - "Stripe: products"
      summary: Get a product
      parameters:
      - name: product
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeProduct"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_product
      tags:
      - "Stripe: products"
      summary: Update a product
      parameters:
      - name: product
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                name:
                  type: string
                  maxLength: 2000
                default_price:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                statement_descriptor:
                  type: string
                  maxLength: 2000
                tax_code:
                  type: string
                  maxLength: 2000
                unit_label:
                  type: string
                  maxLength: 2000
                url:
                  type: string
                  maxLength: 2000
                active:
                  type: boolean
                shippable:
                  type: boolean
                images:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                marketing_features:
                  type: array
                  items:
                    type: object
                tax_details:
                  type: object
                  properties:
                    performance_location:
                      type: string
                      maxLength: 2000
                    tax_code:
                      type: string
                      maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              images:
                style: deepObject
                explode: true
              marketing_features:
                style: deepObject
                explode: true
              tax_details:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeProduct"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    delete:
      operationId: stripe_delete_product
      tags:
      - "Stripe: products"
      summary: Delete a product that has no price
      parameters:
      - name: product
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeProduct"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/prices:
    post:
      operationId: stripe_create_price
      tags:
      - "Stripe: products"
      summary: Create a price that is paid once
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                currency:
                  type: string
                  maxLength: 2000
                unit_amount:
                  type: integer
                  minimum: 0
                product:
                  type: string
                  maxLength: 2000
                unit_amount_decimal:
                  type: string
                  maxLength: 2000
                product_data:
                  type: object
                  properties:
                    name:
                      type: string
                      maxLength: 2000
                    description:
                      type: string
                      maxLength: 2000
                    id:
                      type: string
                      maxLength: 2000
                    statement_descriptor:
                      type: string
                      maxLength: 2000
                    tax_code:
                      type: string
                      maxLength: 2000
                    unit_label:
                      type: string
                      maxLength: 2000
                    active:
                      type: boolean
                    images:
                      type: array
                      items:
                        type: string
                        maxLength: 2000
                    tax_details:
                      type: object
                      properties:
                        performance_location:
                          type: string
                          maxLength: 2000
                        tax_code:
                          type: string
                          maxLength: 2000
                    metadata:
                      type: object
                      additionalProperties:
                        type: string
                        maxLength: 2000
                  required:
                  - name
                tax_behavior:
                  type: string
                  enum:
                  - exclusive
                  - inclusive
                  - unspecified
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                billing_scheme:
                  type: string
                  enum:
                  - per_unit
                lookup_key:
                  type: string
                  maxLength: 2000
                nickname:
                  type: string
                  maxLength: 2000
                active:
                  type: boolean
                transfer_lookup_key:
                  type: boolean
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
              required:
              - currency
            encoding:
              product_data:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePrice"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_prices
      tags:
      - "Stripe: products"
      summary: List prices
      parameters:
      - name: product
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: type
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: active
        in: query
        required: false
        schema:
          type: boolean
      - name: currency
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: lookup_keys
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripePrice"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/prices/search:
    get:
      operationId: stripe_search_prices
      tags:
      - "Stripe: products"
      summary: Search prices
      parameters:
      - name: query
        in: query
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: page
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripePrice"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/prices/{price}":
    get:
      operationId: stripe_get_price
      tags:
      - "Stripe: products"
      summary: Get a price
      parameters:
      - name: price
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePrice"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_price
      tags:
      - "Stripe: products"
      summary: Update a price
      parameters:
      - name: price
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                lookup_key:
                  type: string
                  maxLength: 2000
                nickname:
                  type: string
                  maxLength: 2000
                active:
                  type: boolean
                transfer_lookup_key:
                  type: boolean
                tax_behavior:
                  type: string
                  enum:
                  - exclusive
                  - inclusive
                  - unspecified
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePrice"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/balance_transactions:
    get:
      operationId: stripe_list_balance_transactions
      tags:
      - "Stripe: balance"
      summary: List what changed the balance, each with its fee
      parameters:
      - name: source
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: type
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: currency
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeBalanceTransaction"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/balance_transactions/{balance_transaction}":
    get:
      operationId: stripe_get_balance_transaction
      tags:
      - "Stripe: balance"
      summary: Get a balance transaction
      parameters:
      - name: balance_transaction
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeBalanceTransaction"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/payouts:
    post:
      operationId: stripe_create_payout
      tags:
      - "Stripe: balance"
      summary: Pay out from the available balance
      description: It arrives on the next banking day.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                amount:
                  type: integer
                  minimum: 1
                currency:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                statement_descriptor:
                  type: string
                  maxLength: 2000
                method:
                  type: string
                  enum:
                  - instant
                  - standard
                source_type:
                  type: string
                  enum:
                  - card
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
              required:
              - amount
              - currency
            encoding:
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePayout"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_payouts
      tags:
      - "Stripe: balance"
      summary: List payouts
      parameters:
      - name: status
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: destination
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: arrival_date
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripePayout"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/payouts/{payout}":
    get:
      operationId: stripe_get_payout
      tags:
      - "Stripe: balance"
      summary: Get a payout
      parameters:
      - name: payout
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePayout"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_payout
      tags:
      - "Stripe: balance"
      summary: Update a payout's metadata
      parameters:
      - name: payout
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePayout"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/payouts/{payout}/cancel":
    post:
      operationId: stripe_cancel_payout
      tags:
      - "Stripe: balance"
      summary: Cancel a payout that is pending
      parameters:
      - name: payout
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripePayout"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/account:
    get:
      operationId: stripe_get_own_account
      tags:
      - "Stripe: balance"
      summary: Get the key's own account
      parameters:
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/accounts/{account}":
    get:
      operationId: stripe_get_account
      tags:
      - "Stripe: balance"
      summary: Get the key's own account by its id
      parameters:
      - name: account
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/accounts:
    get:
      operationId: stripe_list_accounts
      tags:
      - "Stripe: balance"
      summary: List connected accounts
      description: There are never any.
      parameters:
      - name: created
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: object
          properties:
            gt:
              type: integer
            gte:
              type: integer
            lt:
              type: integer
            lte:
              type: integer
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      type: object
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /v1/webhook_endpoints:
    post:
      operationId: stripe_create_webhook_endpoint
      tags:
      - "Stripe: webhooks"
      summary: Create a webhook endpoint
      description: Only this answer shows its `secret`.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                url:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                api_version:
                  type: string
                  maxLength: 2000
                enabled_events:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
              required:
              - url
              - enabled_events
            encoding:
              enabled_events:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
            example:
              url: inbox:app
              enabled_events:
              - "*"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeWebhookEndpoint"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    get:
      operationId: stripe_list_webhook_endpoints
      tags:
      - "Stripe: webhooks"
      summary: List webhook endpoints
      parameters:
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
      - name: starting_after
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: ending_before
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                type: object
                properties:
                  object:
                    type: string
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StripeWebhookEndpoint"
                  has_more:
                    type: boolean
                  url:
                    type: string
                required:
                - object
                - data
                - has_more
                - url
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  "/v1/webhook_endpoints/{webhook_endpoint}":
    get:
      operationId: stripe_get_webhook_endpoint
      tags:
      - "Stripe: webhooks"
      summary: Get a webhook endpoint
      parameters:
      - name: webhook_endpoint
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: expand
        in: query
        required: false
        style: deepObject
        explode: true
        schema:
          type: array
          items:
            type: string
            maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeWebhookEndpoint"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    post:
      operationId: stripe_update_webhook_endpoint
      tags:
      - "Stripe: webhooks"
      summary: Update a webhook endpoint
      description: Disabling it fails the deliveries that wait for it.
      parameters:
      - name: webhook_endpoint
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: Idempotency-Key
        in: header
        required: false
        description: >-
          The same for every retry of one action. Scoped to the business, and kept for 24
          hours.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                url:
                  type: string
                  maxLength: 2000
                description:
                  type: string
                  maxLength: 2000
                enabled_events:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    maxLength: 2000
                disabled:
                  type: boolean
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              enabled_events:
                style: deepObject
                explode: true
              metadata:
                style: deepObject
                explode: true
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Idempotent-Replayed:
              $ref: "#/components/headers/Idempotent-Replayed"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeWebhookEndpoint"
        "400":
          $ref: "#/components/responses/stripe_validation_error-idempotency_mismatch"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "409":
          $ref: "#/components/responses/stripe_idempotency_conflict"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
    delete:
      operationId: stripe_delete_webhook_endpoint
      tags:
      - "Stripe: webhooks"
      summary: Delete a webhook endpoint
      parameters:
      - name: webhook_endpoint
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - $ref: "#/components/parameters/Playmoney-Fault"
      - $ref: "#/components/parameters/Playmoney-Role"
      requestBody:
        required: false
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                expand:
                  type: array
                  items:
                    type: string
                    maxLength: 2000
            encoding:
              expand:
                style: deepObject
                explode: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StripeWebhookEndpoint"
        "400":
          $ref: "#/components/responses/stripe_validation_error"
        "401":
          $ref: "#/components/responses/stripe_unauthorized"
        "403":
          $ref: "#/components/responses/stripe_forbidden"
        "404":
          $ref: "#/components/responses/stripe_not_found"
        "413":
          $ref: "#/components/responses/stripe_payload_too_large"
        "415":
          $ref: "#/components/responses/stripe_unsupported_media_type"
        "429":
          $ref: "#/components/responses/stripe_rate_limited"
        5XX:
          $ref: "#/components/responses/stripe_internal_error"
  /_sandbox/business:
    get:
      operationId: sandbox_get_business
      tags:
      - "Sandbox: business"
      summary: Get the business's settings
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Business"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        5XX:
          $ref: "#/components/responses/internal_error"
    patch:
      operationId: sandbox_update_business
      tags:
      - "Sandbox: business"
      summary: Change the business's settings
      description: They cause, and cure, the state refusals and the rate limit.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type: string
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
                verified:
                  type: boolean
                paymentsLocked:
                  type: boolean
                disabledFeatures:
                  type:
                  - array
                  - "null"
                  items:
                    $ref: "#/components/schemas/Feature"
                approvalThreshold:
                  description: Whole cents.
                  type:
                  - integer
                  - "null"
                  format: int64
                  minimum: 0
                  maximum: 1000000000000
                  examples:
                  - 12500
                reapproveOnBankChange:
                  description: >-
                    Whether a change of a contact's bank account sends its approved payables back
                    for approval.
                  type: boolean
                rateLimit:
                  description: Vendor requests a second.
                  type:
                  - integer
                  - "null"
                  format: uint32
                  minimum: 1
                listLag:
                  description: >-
                    For how many seconds, on the business's clock, something new stays out of the
                    vendors' lists.
                  type:
                  - number
                  - "null"
                  minimum: 0
              additionalProperties: false
            example:
              approvalThreshold: 100000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Business"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
    delete:
      operationId: sandbox_delete_business
      tags:
      - "Sandbox: business"
      summary: Delete the business, with its data and its tokens
      responses:
        "204":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/tokens:
    post:
      operationId: sandbox_create_token
      tags:
      - "Sandbox: business"
      summary: Give this business another token
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                token:
                  description: One that has not been used. The default is a random one.
                  type:
                  - string
                  - "null"
                  maxLength: 2000
              additionalProperties: false
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/IssuedToken"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/forks:
    post:
      operationId: sandbox_fork_business
      tags:
      - "Sandbox: business"
      summary: Open a new business as a copy of this one, and get its token
      description: Its journal is empty, and no hold or waiting webhook is copied.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                token:
                  description: One that has not been used. The default is a random one.
                  type:
                  - string
                  - "null"
                  maxLength: 2000
              additionalProperties: false
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/IssuedToken"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/businesses:
    post:
      operationId: sandbox_create_business
      tags:
      - "Sandbox: business"
      summary: Open a business on a hosted server
      description: It takes the admin token.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type:
                  - string
                  - "null"
                  minLength: 1
                  maxLength: 2000
                  pattern: \S
              additionalProperties: false
            example:
              name: Checkout team
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/IssuedToken"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/fixture:
    put:
      operationId: sandbox_load_fixture
      tags:
      - "Sandbox: business"
      summary: >-
        Replace the business's data with a YAML or JSON fixture, or with the built-in
        demo
      description: A fixture that is refused changes nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
            example:
              builtin: demo
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LoadedFixture"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/snapshot:
    get:
      operationId: sandbox_export_snapshot
      tags:
      - "Sandbox: business"
      summary: Get the whole business as one file, which any server can load
      description: It holds no token.
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Snapshot"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "409":
          $ref: "#/components/responses/invalid_state"
        5XX:
          $ref: "#/components/responses/internal_error"
    put:
      operationId: sandbox_load_snapshot
      tags:
      - "Sandbox: business"
      summary: Replace the business's data with a snapshot
      description: One that is damaged changes nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LoadedFixture"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/reset:
    post:
      operationId: sandbox_reset
      tags:
      - "Sandbox: business"
      summary: Go back to the fixture or snapshot last loaded, or to a new business's state
      description: Tokens stay. Held and delayed requests answer 409.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                empty:
                  description: Pass over the fixture. A later reset still goes back to it.
                  type:
                  - boolean
                  - "null"
              additionalProperties: false
            example:
              empty: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Business"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/clock:
    get:
      operationId: sandbox_get_clock
      tags:
      - "Sandbox: clock"
      summary: Read the business's clock
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Clock"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        5XX:
          $ref: "#/components/responses/internal_error"
    put:
      operationId: sandbox_set_clock
      tags:
      - "Sandbox: clock"
      summary: Set, freeze or unfreeze the clock
      description: Setting it ahead is an advance. It goes back only before the first vendor write.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                now:
                  type:
                  - string
                  - "null"
                  format: date-time
                  examples:
                  - "2027-03-01T14:00:00.000Z"
                frozen:
                  type:
                  - boolean
                  - "null"
              additionalProperties: false
            example:
              now: "2030-03-04T09:00:00-05:00"
              frozen: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Clock"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/clock/advance:
    post:
      operationId: sandbox_advance_clock
      tags:
      - "Sandbox: clock"
      summary: Move the clock ahead
      description: >-
        It answers once everything due has happened, in order, webhook attempts
        included.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              description: Takes one of its three fields.
              type: object
              properties:
                seconds:
                  type:
                  - number
                  - "null"
                  minimum: 0
                to:
                  type:
                  - string
                  - "null"
                  format: date-time
                  examples:
                  - "2027-03-01T14:00:00.000Z"
                untilSettled:
                  description: >-
                    Go on until no money is on its way. It is 409 if some still is after 1,000
                    steps.
                  type:
                  - boolean
                  - "null"
              additionalProperties: false
            example:
              untilSettled: true
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Clock"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/faults:
    post:
      operationId: sandbox_create_fault
      tags:
      - "Sandbox: faults"
      summary: Add a rule that makes matching requests, or webhooks, go wrong
      description: It fires once unless `times` says otherwise.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              description: >-
                A rule for requests has `method`, `path` and `phase`. A rule for webhooks has
                `event` instead.
              type: object
              properties:
                method:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                path:
                  description: A concrete path, or a route's template. It covers the route's MCP tool too.
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                match:
                  description: Fire only if the body holds these members.
                  type:
                  - object
                  - "null"
                  additionalProperties: true
                phase:
                  anyOf:
                  - $ref: "#/components/schemas/Phase"
                  - type: "null"
                event:
                  description: An event type, or a pattern such as `payment.*`.
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                action:
                  $ref: "#/components/schemas/Action"
                status:
                  description: For `error`. The default is 500.
                  type:
                  - integer
                  - "null"
                  format: uint16
                  minimum: 0
                  maximum: 65535
                code:
                  description: "For `error`: the code to answer with."
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                seconds:
                  description: For `delay`, `late` and `reorder`, and the `Retry-After` of a 429 or a 503.
                  type:
                  - number
                  - "null"
                  minimum: 0
                hangUp:
                  description: "For `delay` and `hold`: close the connection at once, and still run the request later."
                  type: boolean
                  default: false
                times:
                  description: How often to fire. Null is always.
                  type:
                  - integer
                  - "null"
                  format: uint32
                  minimum: 1
                  default: 1
                skip:
                  description: How many matches to let pass first.
                  type: integer
                  format: uint32
                  minimum: 0
                  default: 0
                probability:
                  description: The chance of firing on each match.
                  type:
                  - number
                  - "null"
                  format: double
                  minimum: 0
                  maximum: 1
                seed:
                  description: The same seed fires on the same matches.
                  type:
                  - integer
                  - "null"
                  format: int64
              additionalProperties: false
              required:
              - action
            example:
              method: POST
              path: /v1/payments
              phase: after_commit
              action: drop
      responses:
        "201":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
            Location:
              $ref: "#/components/headers/Location"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FaultRule"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
    get:
      operationId: sandbox_list_faults
      tags:
      - "Sandbox: faults"
      summary: List the fault rules, each with how often it has fired
      parameters:
      - name: limit
        in: query
        required: false
        description: The default is all.
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FaultRulePage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        5XX:
          $ref: "#/components/responses/internal_error"
    delete:
      operationId: sandbox_clear_faults
      tags:
      - "Sandbox: faults"
      summary: Remove every fault rule
      responses:
        "204":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/faults/{id}":
    get:
      operationId: sandbox_get_fault
      tags:
      - "Sandbox: faults"
      summary: Get a fault rule
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - fault_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FaultRule"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        5XX:
          $ref: "#/components/responses/internal_error"
    delete:
      operationId: sandbox_delete_fault
      tags:
      - "Sandbox: faults"
      summary: Remove a fault rule
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - fault_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      responses:
        "204":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/holds:
    get:
      operationId: sandbox_list_holds
      tags:
      - "Sandbox: faults"
      summary: List the held requests
      description: With `wait`, it blocks until there is one.
      parameters:
      - name: wait
        in: query
        required: false
        description: The most seconds to block for.
        schema:
          type: number
          minimum: 0
      - name: count
        in: query
        required: false
        description: How many holds to wait for. The default is 1.
        schema:
          type: integer
          minimum: 0
          maximum: 10000
      - name: limit
        in: query
        required: false
        description: The default is all.
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HoldPage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/holds/{id}/release":
    post:
      operationId: sandbox_release_hold
      tags:
      - "Sandbox: faults"
      summary: Let a held request go on
      description: It answers once the request has.
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - hold_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Hold"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/holds/{id}":
    delete:
      operationId: sandbox_discard_hold
      tags:
      - "Sandbox: faults"
      summary: End a held request where it stands, as if its server had died
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - hold_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      responses:
        "204":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/drain:
    post:
      operationId: sandbox_drain
      tags:
      - "Sandbox: faults"
      summary: "End a test, before its audit: wait for the webhooks that are due, let stopped requests go on, and name the faults that did not happen"
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                wait:
                  description: The most seconds to block for. The default is 30.
                  type:
                  - number
                  - "null"
                  minimum: 0
              additionalProperties: false
            example:
              wait: 30
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Drained"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/payables/{id}/approve":
    post:
      operationId: sandbox_approve_payable
      tags:
      - "Sandbox: outcomes"
      summary: Approve a payable that awaits approval
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payable"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/payables/{id}/decline":
    post:
      operationId: sandbox_decline_payable
      tags:
      - "Sandbox: outcomes"
      summary: Decline a payable that awaits approval
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payable"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/payments/{id}/settle":
    post:
      operationId: sandbox_settle_payment
      tags:
      - "Sandbox: outcomes"
      summary: Complete a payment now, through the statuses between
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - payment_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payment"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/payments/{id}/fail":
    post:
      operationId: sandbox_fail_payment
      tags:
      - "Sandbox: outcomes"
      summary: Fail a payment now, through the statuses between
      description: The default code is R03.
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - payment_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                returnCode:
                  type:
                  - string
                  - "null"
                  pattern: ^R[0-9]{2}$
                  examples:
                  - R02
                  maxLength: 2000
                later:
                  description: Change nothing now. It happens when the clock gets there, with the default code.
                  type:
                  - boolean
                  - "null"
              additionalProperties: false
            example:
              returnCode: R02
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payment"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/payments/{id}/return":
    post:
      operationId: sandbox_return_payment
      tags:
      - "Sandbox: outcomes"
      summary: Return a payment now, completing it first if need be
      description: The default code is R23.
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - payment_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                returnCode:
                  type:
                  - string
                  - "null"
                  pattern: ^R[0-9]{2}$
                  examples:
                  - R02
                  maxLength: 2000
                later:
                  description: Change nothing now. It happens when the clock gets there, with the default code.
                  type:
                  - boolean
                  - "null"
              additionalProperties: false
            example:
              returnCode: R23
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payment"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/balance-transactions/{id}/settle":
    post:
      operationId: sandbox_settle_balance_transaction
      tags:
      - "Sandbox: outcomes"
      summary: Complete a deposit or a withdrawal now
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - balance_transaction_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BalanceTransaction"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/balance-transactions/{id}/fail":
    post:
      operationId: sandbox_fail_balance_transaction
      tags:
      - "Sandbox: outcomes"
      summary: Fail a deposit or a withdrawal now
      description: The default code is R01 for a deposit, and R03 for a withdrawal.
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - balance_transaction_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                returnCode:
                  type:
                  - string
                  - "null"
                  pattern: ^R[0-9]{2}$
                  examples:
                  - R02
                  maxLength: 2000
              additionalProperties: false
            example:
              returnCode: R01
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BalanceTransaction"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/balance-transactions/{id}/return":
    post:
      operationId: sandbox_return_balance_transaction
      tags:
      - "Sandbox: outcomes"
      summary: Return a completed deposit, withdrawal or invoice payment now
      description: >-
        The balance may go negative, and an invoice opens again. The default code is
        R10, and R23 for a withdrawal.
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - balance_transaction_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                returnCode:
                  type:
                  - string
                  - "null"
                  pattern: ^R[0-9]{2}$
                  examples:
                  - R02
                  maxLength: 2000
                later:
                  description: Change nothing now. It happens when the clock gets there, with the default code.
                  type:
                  - boolean
                  - "null"
              additionalProperties: false
            example:
              returnCode: R10
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BalanceTransaction"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/invoices/{id}/pay":
    post:
      operationId: sandbox_pay_invoice
      tags:
      - "Sandbox: outcomes"
      summary: Pay all or part of a sent invoice into the balance, as its customer would
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - invoice_01mdwxk8bgf5nrcyn1e2bbcyh1
          maxLength: 2000
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                amount:
                  description: Whole cents. The default is all that remains.
                  type:
                  - integer
                  - "null"
                  format: int64
                  minimum: 1
                  maximum: 1000000000000
                  examples:
                  - 12500
              additionalProperties: false
            example:
              amount: 5000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Invoice"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden-feature_unavailable"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/checkout-sessions/{id}/pay":
    post:
      operationId: sandbox_pay_checkout_session
      tags:
      - "Sandbox: Stripe's buyers"
      summary: Pay an open Checkout Session as its buyer
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                card:
                  description: A test card's number, or its name. The default is `pm_card_visa`.
                  type:
                  - string
                  - "null"
                  maxLength: 2000
                email:
                  description: The default is the session's, or else buyer@example.com.
                  type:
                  - string
                  - "null"
                  format: email
                  maxLength: 254
                  examples:
                  - ap@acme.example
                name:
                  type:
                  - string
                  - "null"
                  maxLength: 2000
              additionalProperties: false
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BuyerStep"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "402":
          $ref: "#/components/responses/card_declined"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/intents/{id}/authenticate":
    post:
      operationId: sandbox_authenticate_intent
      tags:
      - "Sandbox: Stripe's buyers"
      summary: Answer the 3-D Secure challenge of an intent that `requires_action`
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                fail:
                  description: Whether the buyer fails it.
                  type:
                  - boolean
                  - "null"
              additionalProperties: false
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BuyerStep"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/intents/{id}/dispute":
    post:
      operationId: sandbox_dispute_intent
      tags:
      - "Sandbox: Stripe's buyers"
      summary: Dispute what is left of a captured PaymentIntent or charge, as its buyer
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                later:
                  description: Whether the dispute opens only a day from now.
                  type:
                  - boolean
                  - "null"
              additionalProperties: false
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DisputedCharge"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        "409":
          $ref: "#/components/responses/invalid_state"
        "413":
          $ref: "#/components/responses/payload_too_large"
        "415":
          $ref: "#/components/responses/unsupported_media_type"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/requests:
    get:
      operationId: sandbox_list_requests
      tags:
      - "Sandbox: inspection"
      summary: List the newest vendor calls, up to 10,000 or 48 MiB
      description: With `wait`, it blocks until `count` of them match.
      parameters:
      - name: method
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: path
        in: query
        required: false
        description: A concrete path, with no query.
        schema:
          type: string
          maxLength: 2000
      - name: key
        in: query
        required: false
        description: An idempotency key.
        schema:
          type: string
          maxLength: 2000
      - name: status
        in: query
        required: false
        schema:
          type: integer
          minimum: 100
          maximum: 599
      - name: after
        in: query
        required: false
        description: Only the calls that arrived after the one with this `sequence`.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
      - name: wait
        in: query
        required: false
        description: The most seconds to block for.
        schema:
          type: number
          minimum: 0
      - name: count
        in: query
        required: false
        description: How many matches to wait for. The default is 1.
        schema:
          type: integer
          minimum: 0
          maximum: 10000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Journal"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/idempotency-keys/{key}":
    get:
      operationId: sandbox_get_idempotency_key
      tags:
      - "Sandbox: inspection"
      summary: Get a key's state, and every attempt under it with the reason for its answer
      parameters:
      - name: key
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/KeyTimeline"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/audit:
    get:
      operationId: sandbox_audit
      tags:
      - "Sandbox: inspection"
      summary: Judge the client by the journal
      description: Each finding says what it did, and the fix.
      parameters:
      - name: since
        in: query
        required: false
        description: >-
          Judge only the calls after a request, named by its id or its `sequence`, or
          from a time on the business's clock.
        schema:
          type: string
          examples:
          - "0"
          maxLength: 2000
      - name: ignore
        in: query
        required: false
        description: The codes of findings to leave out, with commas between them.
        schema:
          type: string
          examples:
          - missing_content_type
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Audit"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/ledger:
    get:
      operationId: sandbox_get_ledger
      tags:
      - "Sandbox: inspection"
      summary: >-
        Get every ledger account, recomputed from the entries, and whether it all
        balances
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Ledger"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        5XX:
          $ref: "#/components/responses/internal_error"
  /_sandbox/ledger/entries:
    get:
      operationId: sandbox_list_ledger_entries
      tags:
      - "Sandbox: inspection"
      summary: List the ledger's entries
      parameters:
      - name: sourceId
        in: query
        required: false
        description: Gives the entries of one payment, invoice or transaction.
        schema:
          type: string
          maxLength: 2000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/LedgerEntryPage"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        5XX:
          $ref: "#/components/responses/internal_error"
  "/_sandbox/inbox/{name}":
    get:
      operationId: sandbox_read_inbox
      tags:
      - "Sandbox: inspection"
      summary: >-
        List what was delivered to the URL `inbox:NAME`, with headers and body as they
        would be sent
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
          maxLength: 2000
      - name: wait
        in: query
        required: false
        description: The most seconds to block for, until `count` messages are there.
        schema:
          type: number
          minimum: 0
      - name: count
        in: query
        required: false
        description: The default is 1.
        schema:
          type: integer
          minimum: 0
          maximum: 10000
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        schema:
          type: string
          maxLength: 2000
      responses:
        "200":
          description: Success.
          headers:
            Request-Id:
              $ref: "#/components/headers/Request-Id"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Inbox"
        "400":
          $ref: "#/components/responses/validation_error"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/forbidden"
        "404":
          $ref: "#/components/responses/not_found"
        5XX:
          $ref: "#/components/responses/internal_error"
webhooks:
  contact.*:
    post:
      summary: contact.created, contact.updated, contact.archived, contact.active
      security: []
      parameters:
      - $ref: "#/components/parameters/webhook-id"
      - $ref: "#/components/parameters/webhook-timestamp"
      - $ref: "#/components/parameters/webhook-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - timestamp
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - contact.created
                  - contact.updated
                  - contact.archived
                  - contact.active
                timestamp:
                  type: string
                  format: date-time
                data:
                  $ref: "#/components/schemas/Contact"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  payment.*:
    post:
      summary: >-
        payment.created, payment.pending, payment.processing, payment.completed,
        payment.failed, payment.returned, payment.cancelled
      security: []
      parameters:
      - $ref: "#/components/parameters/webhook-id"
      - $ref: "#/components/parameters/webhook-timestamp"
      - $ref: "#/components/parameters/webhook-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - timestamp
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - payment.created
                  - payment.pending
                  - payment.processing
                  - payment.completed
                  - payment.failed
                  - payment.returned
                  - payment.cancelled
                timestamp:
                  type: string
                  format: date-time
                data:
                  $ref: "#/components/schemas/Payment"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  payable.*:
    post:
      summary: >-
        payable.created, payable.pending_approval, payable.approved, payable.declined,
        payable.processing, payable.partially_paid, payable.paid, payable.payment_failed,
        payable.updated, payable.void
      security: []
      parameters:
      - $ref: "#/components/parameters/webhook-id"
      - $ref: "#/components/parameters/webhook-timestamp"
      - $ref: "#/components/parameters/webhook-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - timestamp
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - payable.created
                  - payable.pending_approval
                  - payable.approved
                  - payable.declined
                  - payable.processing
                  - payable.partially_paid
                  - payable.paid
                  - payable.payment_failed
                  - payable.updated
                  - payable.void
                timestamp:
                  type: string
                  format: date-time
                data:
                  $ref: "#/components/schemas/Payable"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  balance_transaction.*:
    post:
      summary: >-
        balance_transaction.created, balance_transaction.completed,
        balance_transaction.failed, balance_transaction.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/webhook-id"
      - $ref: "#/components/parameters/webhook-timestamp"
      - $ref: "#/components/parameters/webhook-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - timestamp
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - balance_transaction.created
                  - balance_transaction.completed
                  - balance_transaction.failed
                  - balance_transaction.updated
                timestamp:
                  type: string
                  format: date-time
                data:
                  $ref: "#/components/schemas/BalanceTransaction"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  invoice.*:
    post:
      summary: >-
        invoice.created, invoice.sent, invoice.overdue, invoice.partially_paid,
        invoice.paid, invoice.payment_returned, invoice.void, invoice.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/webhook-id"
      - $ref: "#/components/parameters/webhook-timestamp"
      - $ref: "#/components/parameters/webhook-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - timestamp
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - invoice.created
                  - invoice.sent
                  - invoice.overdue
                  - invoice.partially_paid
                  - invoice.paid
                  - invoice.payment_returned
                  - invoice.void
                  - invoice.updated
                timestamp:
                  type: string
                  format: date-time
                data:
                  $ref: "#/components/schemas/Invoice"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  bank_account.*:
    post:
      summary: bank_account.created, bank_account.deleted
      security: []
      parameters:
      - $ref: "#/components/parameters/webhook-id"
      - $ref: "#/components/parameters/webhook-timestamp"
      - $ref: "#/components/parameters/webhook-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - timestamp
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - bank_account.created
                  - bank_account.deleted
                timestamp:
                  type: string
                  format: date-time
                data:
                  $ref: "#/components/schemas/BankAccount"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  transaction.*:
    post:
      summary: >-
        transaction.created, transaction.settled, transaction.reversed,
        transaction.refunded, transaction.expired
      security: []
      parameters:
      - $ref: "#/components/parameters/webhook-id"
      - $ref: "#/components/parameters/webhook-timestamp"
      - $ref: "#/components/parameters/webhook-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - timestamp
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - transaction.created
                  - transaction.settled
                  - transaction.reversed
                  - transaction.refunded
                  - transaction.expired
                timestamp:
                  type: string
                  format: date-time
                data:
                  $ref: "#/components/schemas/Transaction"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  card.*:
    post:
      summary: card.created, card.updated, card.active, card.frozen, card.closed
      security: []
      parameters:
      - $ref: "#/components/parameters/webhook-id"
      - $ref: "#/components/parameters/webhook-timestamp"
      - $ref: "#/components/parameters/webhook-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - timestamp
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - card.created
                  - card.updated
                  - card.active
                  - card.frozen
                  - card.closed
                timestamp:
                  type: string
                  format: date-time
                data:
                  $ref: "#/components/schemas/Card"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  balance.*:
    post:
      summary: balance.available
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - balance.available
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      type: object
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  charge.*:
    post:
      summary: >-
        charge.captured, charge.expired, charge.failed, charge.refunded,
        charge.succeeded, charge.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - charge.captured
                  - charge.expired
                  - charge.failed
                  - charge.refunded
                  - charge.succeeded
                  - charge.updated
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/StripeCharge"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  charge.dispute.*:
    post:
      summary: >-
        charge.dispute.closed, charge.dispute.created, charge.dispute.funds_reinstated,
        charge.dispute.funds_withdrawn, charge.dispute.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - charge.dispute.closed
                  - charge.dispute.created
                  - charge.dispute.funds_reinstated
                  - charge.dispute.funds_withdrawn
                  - charge.dispute.updated
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/StripeDispute"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  charge.refund.*:
    post:
      summary: charge.refund.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - charge.refund.updated
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      type: object
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  checkout.session.*:
    post:
      summary: checkout.session.completed, checkout.session.expired
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - checkout.session.completed
                  - checkout.session.expired
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/StripeCheckoutSession"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  customer.*:
    post:
      summary: customer.created, customer.deleted, customer.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - customer.created
                  - customer.deleted
                  - customer.updated
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/StripeCustomer"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  customer.source.*:
    post:
      summary: customer.source.created, customer.source.deleted, customer.source.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - customer.source.created
                  - customer.source.deleted
                  - customer.source.updated
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      type: object
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  payment_intent.*:
    post:
      summary: >-
        payment_intent.amount_capturable_updated, payment_intent.canceled,
        payment_intent.created, payment_intent.payment_failed, payment_intent.requires_action,
        payment_intent.succeeded
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - payment_intent.amount_capturable_updated
                  - payment_intent.canceled
                  - payment_intent.created
                  - payment_intent.payment_failed
                  - payment_intent.requires_action
                  - payment_intent.succeeded
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/StripePaymentIntent"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  payment_method.*:
    post:
      summary: payment_method.attached, payment_method.detached, payment_method.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - payment_method.attached
                  - payment_method.detached
                  - payment_method.updated
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/StripePaymentMethod"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  payout.*:
    post:
      summary: payout.canceled, payout.created, payout.paid, payout.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - payout.canceled
                  - payout.created
                  - payout.paid
                  - payout.updated
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/StripePayout"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  price.*:
    post:
      summary: price.created, price.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - price.created
                  - price.updated
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/StripePrice"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  product.*:
    post:
      summary: product.created, product.deleted, product.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - product.created
                  - product.deleted
                  - product.updated
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/StripeProduct"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  refund.*:
    post:
      summary: refund.created, refund.failed, refund.updated
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - refund.created
                  - refund.failed
                  - refund.updated
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/StripeRefund"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
  setup_intent.*:
    post:
      summary: >-
        setup_intent.canceled, setup_intent.created, setup_intent.requires_action,
        setup_intent.setup_failed, setup_intent.succeeded
      security: []
      parameters:
      - $ref: "#/components/parameters/stripe-signature"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - id
              - type
              - created
              - data
              properties:
                id:
                  type: string
                type:
                  type: string
                  enum:
                  - setup_intent.canceled
                  - setup_intent.created
                  - setup_intent.requires_action
                  - setup_intent.setup_failed
                  - setup_intent.succeeded
                created:
                  type: integer
                data:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/StripeSetupIntent"
      responses:
        2XX:
          description: Received. Any other answer is retried.
        "410":
          description: Disables the endpoint.
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Any text. Its first use opens a business.
  parameters:
    Playmoney-Fault:
      name: Playmoney-Fault
      in: header
      required: false
      description: Faults this one request, as in `after_commit:drop` or `after_commit:error:502`.
      schema:
        type: string
    Playmoney-Role:
      name: Playmoney-Role
      in: header
      required: false
      description: Marks the test's own call, which rules do not fault and the audit passes over.
      schema:
        $ref: "#/components/schemas/Role"
    webhook-id:
      name: webhook-id
      in: header
      required: true
      description: The event's id, the same on every attempt.
      schema:
        type: string
    webhook-timestamp:
      name: webhook-timestamp
      in: header
      required: true
      description: Wall time, in seconds since 1970.
      schema:
        type: string
    webhook-signature:
      name: webhook-signature
      in: header
      required: true
      description: One `v1,…` signature for each secret in use.
      schema:
        type: string
    stripe-signature:
      name: stripe-signature
      in: header
      required: true
      description: "`t=…`, and a `v1=…` for each secret."
      schema:
        type: string
  headers:
    Request-Id:
      description: This request's id in the journal.
      schema:
        type: string
    Location:
      description: Where the new resource can be read.
      schema:
        type: string
    Idempotent-Replayed:
      description: "`true` if this is the stored answer to an earlier request."
      schema:
        type: string
    Deprecation:
      description: When the route was deprecated.
      schema:
        type: string
    Retry-After:
      description: Seconds to wait. A 409 has it only while the first request is still running.
      schema:
        type: string
  responses:
    card_declined:
      description: "`card_declined`: The card was declined, or its details are wrong."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            card_declined:
              $ref: "#/components/examples/card_declined"
    forbidden:
      description: "`forbidden`: This origin, host or token may not make this call."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            forbidden:
              $ref: "#/components/examples/forbidden"
    forbidden-feature_unavailable:
      description: |-
        `forbidden`: This origin, host or token may not make this call.

        `feature_unavailable`: This feature is disabled for the business.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            forbidden:
              $ref: "#/components/examples/forbidden"
            feature_unavailable:
              $ref: "#/components/examples/feature_unavailable"
    forbidden-setup_incomplete-payments_locked-feature_unavailable:
      description: |-
        `forbidden`: This origin, host or token may not make this call.

        `setup_incomplete`: The business is not verified. Retry once it is.

        `payments_locked`: The business's payments are locked. Retry once they are not.

        `feature_unavailable`: This feature is disabled for the business.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            forbidden:
              $ref: "#/components/examples/forbidden"
            setup_incomplete:
              $ref: "#/components/examples/setup_incomplete"
            payments_locked:
              $ref: "#/components/examples/payments_locked"
            feature_unavailable:
              $ref: "#/components/examples/feature_unavailable"
    forbidden-setup_required-setup_incomplete-payments_locked-feature_unavailable:
      description: |-
        `forbidden`: This origin, host or token may not make this call.

        `setup_required`: No bank account is linked. Link one, then retry.

        `setup_incomplete`: The business is not verified. Retry once it is.

        `payments_locked`: The business's payments are locked. Retry once they are not.

        `feature_unavailable`: This feature is disabled for the business.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            forbidden:
              $ref: "#/components/examples/forbidden"
            setup_required:
              $ref: "#/components/examples/setup_required"
            setup_incomplete:
              $ref: "#/components/examples/setup_incomplete"
            payments_locked:
              $ref: "#/components/examples/payments_locked"
            feature_unavailable:
              $ref: "#/components/examples/feature_unavailable"
    idempotency_conflict:
      description: "`idempotency_conflict`: The key's first request is still running or, on Cleo, was a different request."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
        Retry-After:
          $ref: "#/components/headers/Retry-After"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            idempotency_conflict:
              $ref: "#/components/examples/idempotency_conflict"
    idempotency_conflict-duplicate_contact:
      description: |-
        `idempotency_conflict`: The key's first request is still running or, on Cleo, was a different request.

        `duplicate_contact`: An active contact already has this email.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
        Retry-After:
          $ref: "#/components/headers/Retry-After"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            idempotency_conflict:
              $ref: "#/components/examples/idempotency_conflict"
            duplicate_contact:
              $ref: "#/components/examples/duplicate_contact"
    idempotency_conflict-payment_unconfirmed:
      description: |-
        `idempotency_conflict`: The key's first request is still running or, on Cleo, was a different request.

        `payment_unconfirmed`: Money may have moved. Look for it before you send it again with a new key.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
        Retry-After:
          $ref: "#/components/headers/Retry-After"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            idempotency_conflict:
              $ref: "#/components/examples/idempotency_conflict"
            payment_unconfirmed:
              $ref: "#/components/examples/payment_unconfirmed"
    idempotency_mismatch:
      description: "`idempotency_mismatch`: The key was first used with a different request."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            idempotency_mismatch:
              $ref: "#/components/examples/idempotency_mismatch"
    idempotency_mismatch-insufficient_funds:
      description: |-
        `idempotency_mismatch`: The key was first used with a different request.

        `insufficient_funds`: The amount is more than the account has available.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            idempotency_mismatch:
              $ref: "#/components/examples/idempotency_mismatch"
            insufficient_funds:
              $ref: "#/components/examples/insufficient_funds"
    insufficient_balance:
      description: "`insufficient_balance`: The amount is more than the available balance."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            insufficient_balance:
              $ref: "#/components/examples/insufficient_balance"
    insufficient_balance-approval_required-payment_in_progress-contact_not_payable:
      description: |-
        `insufficient_balance`: The amount is more than the available balance.

        `approval_required`: The payment needs an approved payable.

        `payment_in_progress`: The payable already has a payment on its way.

        `contact_not_payable`: The contact is archived, or has no bank account.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            insufficient_balance:
              $ref: "#/components/examples/insufficient_balance"
            approval_required:
              $ref: "#/components/examples/approval_required"
            payment_in_progress:
              $ref: "#/components/examples/payment_in_progress"
            contact_not_payable:
              $ref: "#/components/examples/contact_not_payable"
    internal_error:
      description: "`internal_error`: The server failed. Retry with the same key."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            internal_error:
              $ref: "#/components/examples/internal_error"
    invalid_state:
      description: "`invalid_state`: The resource's status forbids this action."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            invalid_state:
              $ref: "#/components/examples/invalid_state"
    invalid_state-idempotency_conflict:
      description: |-
        `invalid_state`: The resource's status forbids this action.

        `idempotency_conflict`: The key's first request is still running or, on Cleo, was a different request.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
        Retry-After:
          $ref: "#/components/headers/Retry-After"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            invalid_state:
              $ref: "#/components/examples/invalid_state"
            idempotency_conflict:
              $ref: "#/components/examples/idempotency_conflict"
    invalid_state-idempotency_conflict-duplicate_contact:
      description: |-
        `invalid_state`: The resource's status forbids this action.

        `idempotency_conflict`: The key's first request is still running or, on Cleo, was a different request.

        `duplicate_contact`: An active contact already has this email.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
        Retry-After:
          $ref: "#/components/headers/Retry-After"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            invalid_state:
              $ref: "#/components/examples/invalid_state"
            idempotency_conflict:
              $ref: "#/components/examples/idempotency_conflict"
            duplicate_contact:
              $ref: "#/components/examples/duplicate_contact"
    invalid_state-idempotency_conflict-payment_unconfirmed:
      description: |-
        `invalid_state`: The resource's status forbids this action.

        `idempotency_conflict`: The key's first request is still running or, on Cleo, was a different request.

        `payment_unconfirmed`: Money may have moved. Look for it before you send it again with a new key.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
        Retry-After:
          $ref: "#/components/headers/Retry-After"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            invalid_state:
              $ref: "#/components/examples/invalid_state"
            idempotency_conflict:
              $ref: "#/components/examples/idempotency_conflict"
            payment_unconfirmed:
              $ref: "#/components/examples/payment_unconfirmed"
    invalid_state-idempotency_conflict-version_conflict:
      description: |-
        `invalid_state`: The resource's status forbids this action.

        `idempotency_conflict`: The key's first request is still running or, on Cleo, was a different request.

        `version_conflict`: The resource has changed since the version that you sent.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
        Retry-After:
          $ref: "#/components/headers/Retry-After"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            invalid_state:
              $ref: "#/components/examples/invalid_state"
            idempotency_conflict:
              $ref: "#/components/examples/idempotency_conflict"
            version_conflict:
              $ref: "#/components/examples/version_conflict"
    invalid_state-version_conflict:
      description: |-
        `invalid_state`: The resource's status forbids this action.

        `version_conflict`: The resource has changed since the version that you sent.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            invalid_state:
              $ref: "#/components/examples/invalid_state"
            version_conflict:
              $ref: "#/components/examples/version_conflict"
    not_found:
      description: "`not_found`: The route, or an id in the request, does not exist."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            not_found:
              $ref: "#/components/examples/not_found"
    payload_too_large:
      description: "`payload_too_large`: The body is over the limit."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            payload_too_large:
              $ref: "#/components/examples/payload_too_large"
    payment_unconfirmed-internal_error:
      description: |-
        `payment_unconfirmed`: Money may have moved. Look for it before you send it again with a new key.

        `internal_error`: The server failed. Retry with the same key.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            payment_unconfirmed:
              $ref: "#/components/examples/payment_unconfirmed"
            internal_error:
              $ref: "#/components/examples/internal_error"
    rate_limited:
      description: "`rate_limited`: Wait for `Retry-After`, then retry with the same key."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
        Retry-After:
          $ref: "#/components/headers/Retry-After"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            rate_limited:
              $ref: "#/components/examples/rate_limited"
    stripe_card_declined:
      description: The card was declined, or its details are wrong.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/StripeError"
          examples:
            card_declined:
              $ref: "#/components/examples/stripe_card_declined"
    stripe_forbidden:
      description: This origin, host or token may not make this call.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/StripeError"
          examples:
            forbidden:
              $ref: "#/components/examples/stripe_forbidden"
    stripe_idempotency_conflict:
      description: The key's first request is still running or, on Cleo, was a different request.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
        Retry-After:
          $ref: "#/components/headers/Retry-After"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/StripeError"
          examples:
            idempotency_conflict:
              $ref: "#/components/examples/stripe_idempotency_conflict"
    stripe_internal_error:
      description: The server failed. Retry with the same key.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/StripeError"
          examples:
            internal_error:
              $ref: "#/components/examples/stripe_internal_error"
    stripe_not_found:
      description: The route, or an id in the request, does not exist.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/StripeError"
          examples:
            not_found:
              $ref: "#/components/examples/stripe_not_found"
    stripe_payload_too_large:
      description: The body is over the limit.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/StripeError"
          examples:
            payload_too_large:
              $ref: "#/components/examples/stripe_payload_too_large"
    stripe_rate_limited:
      description: Wait for `Retry-After`, then retry with the same key.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
        Retry-After:
          $ref: "#/components/headers/Retry-After"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/StripeError"
          examples:
            rate_limited:
              $ref: "#/components/examples/stripe_rate_limited"
    stripe_unauthorized:
      description: The bearer token is missing or refused.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/StripeError"
          examples:
            unauthorized:
              $ref: "#/components/examples/stripe_unauthorized"
    stripe_unsupported_media_type:
      description: The body is not a plain form.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/StripeError"
          examples:
            unsupported_media_type:
              $ref: "#/components/examples/stripe_unsupported_media_type"
    stripe_validation_error:
      description: A parameter is wrong, or a status forbids this.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/StripeError"
          examples:
            validation_error:
              $ref: "#/components/examples/stripe_validation_error"
    stripe_validation_error-idempotency_mismatch:
      description: |-
        A parameter is wrong, or a status forbids this.

        The key was first used with a different request.
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/StripeError"
          examples:
            validation_error:
              $ref: "#/components/examples/stripe_validation_error"
            idempotency_mismatch:
              $ref: "#/components/examples/stripe_idempotency_mismatch"
    unauthorized:
      description: "`unauthorized`: The bearer token is missing or refused."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            unauthorized:
              $ref: "#/components/examples/unauthorized"
    unsupported_media_type:
      description: "`unsupported_media_type`: The body is compressed, a form or XML. Send plain JSON."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            unsupported_media_type:
              $ref: "#/components/examples/unsupported_media_type"
    validation_error:
      description: "`validation_error`: The request is malformed. `details` names the field."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            validation_error:
              $ref: "#/components/examples/validation_error"
    version_conflict:
      description: "`version_conflict`: The resource has changed since the version that you sent."
      headers:
        Request-Id:
          $ref: "#/components/headers/Request-Id"
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
          examples:
            version_conflict:
              $ref: "#/components/examples/version_conflict"
  examples:
    validation_error:
      value:
        error:
          code: validation_error
          message: The request is malformed. `details` names the field.
          details: []
    unauthorized:
      value:
        error:
          code: unauthorized
          message: The bearer token is missing or refused.
          details: []
    forbidden:
      value:
        error:
          code: forbidden
          message: This origin, host or token may not make this call.
          details: []
    setup_required:
      value:
        error:
          code: setup_required
          message: No bank account is linked. Link one, then retry.
          details: []
    setup_incomplete:
      value:
        error:
          code: setup_incomplete
          message: The business is not verified. Retry once it is.
          details: []
    payments_locked:
      value:
        error:
          code: payments_locked
          message: The business's payments are locked. Retry once they are not.
          details: []
    feature_unavailable:
      value:
        error:
          code: feature_unavailable
          message: This feature is disabled for the business.
          details: []
    not_found:
      value:
        error:
          code: not_found
          message: The route, or an id in the request, does not exist.
          details: []
    method_not_allowed:
      value:
        error:
          code: method_not_allowed
          message: The route does not take this method.
          details: []
    invalid_state:
      value:
        error:
          code: invalid_state
          message: The resource's status forbids this action.
          details: []
    idempotency_conflict:
      value:
        error:
          code: idempotency_conflict
          message: The key's first request is still running or, on Cleo, was a different request.
          details: []
    payment_unconfirmed:
      value:
        error:
          code: payment_unconfirmed
          message: Money may have moved. Look for it before you send it again with a new key.
          details: []
    duplicate_contact:
      value:
        error:
          code: duplicate_contact
          message: An active contact already has this email.
          details: []
    version_conflict:
      value:
        error:
          code: version_conflict
          message: The resource has changed since the version that you sent.
          details: []
    payload_too_large:
      value:
        error:
          code: payload_too_large
          message: The body is over the limit.
          details: []
    unsupported_media_type:
      value:
        error:
          code: unsupported_media_type
          message: The body is compressed, a form or XML. Send plain JSON.
          details: []
    insufficient_balance:
      value:
        error:
          code: insufficient_balance
          message: The amount is more than the available balance.
          details: []
    approval_required:
      value:
        error:
          code: approval_required
          message: The payment needs an approved payable.
          details: []
    payment_in_progress:
      value:
        error:
          code: payment_in_progress
          message: The payable already has a payment on its way.
          details: []
    contact_not_payable:
      value:
        error:
          code: contact_not_payable
          message: The contact is archived, or has no bank account.
          details: []
    idempotency_mismatch:
      value:
        error:
          code: idempotency_mismatch
          message: The key was first used with a different request.
          details: []
    insufficient_funds:
      value:
        error:
          code: insufficient_funds
          message: The amount is more than the account has available.
          details: []
    rate_limited:
      value:
        error:
          code: rate_limited
          message: Wait for `Retry-After`, then retry with the same key.
          details: []
    internal_error:
      value:
        error:
          code: internal_error
          message: The server failed. Retry with the same key.
          details: []
    card_declined:
      value:
        error:
          code: card_declined
          message: The card was declined, or its details are wrong.
          details: []
    stripe_validation_error:
      value:
        error:
          message: The request is malformed. `details` names the field.
          type: invalid_request_error
    stripe_idempotency_mismatch:
      value:
        error:
          message: >-
            Keys for idempotent requests can only be used with the same parameters they
            were first used with. The key was first used with a different request.
          type: idempotency_error
    stripe_unauthorized:
      value:
        error:
          message: The bearer token is missing or refused.
          type: invalid_request_error
    stripe_card_declined:
      value:
        error:
          code: card_declined
          doc_url: https://stripe.com/docs/error-codes/card-declined
          message: The card was declined, or its details are wrong.
          type: card_error
    stripe_forbidden:
      value:
        error:
          message: This origin, host or token may not make this call.
          type: invalid_request_error
    stripe_idempotency_conflict:
      value:
        error:
          code: idempotency_key_in_use
          doc_url: https://stripe.com/docs/error-codes/idempotency-key-in-use
          message: The key's first request is still running or, on Cleo, was a different request.
          type: invalid_request_error
    stripe_payload_too_large:
      value:
        error:
          message: The body is over the limit.
          type: invalid_request_error
    stripe_unsupported_media_type:
      value:
        error:
          message: The body is compressed, a form or XML. Send plain JSON.
          type: invalid_request_error
    stripe_rate_limited:
      value:
        error:
          code: rate_limit
          doc_url: https://stripe.com/docs/error-codes/rate-limit
          message: Wait for `Retry-After`, then retry with the same key.
          type: invalid_request_error
    stripe_internal_error:
      value:
        error:
          message: The server failed. Retry with the same key.
          type: api_error
    stripe_not_found:
      value:
        error:
          message: The route, or an id in the request, does not exist.
          type: invalid_request_error
  schemas:
    Account:
      type: object
      properties:
        account_id:
          type: string
          examples:
          - account_01a379d9-a170-796b-867a-a17096b67a21
        name:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
        currency:
          type: string
          pattern: ^[A-Z]{3}$
          examples:
          - USD
        version:
          type: integer
          format: int64
          description: >-
            Starts at 1, and rises with each update. Money moving through an account or a
            card is none.
        created_at:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updated_at:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        balance:
          type: string
          pattern: ^[0-9]+(\.[0-9]+)?$
          description: What has settled.
          examples:
          - "100.00"
        available_balance:
          type: string
          pattern: ^[0-9]+(\.[0-9]+)?$
          description: The balance, less pending debits.
          examples:
          - "100.00"
      required:
      - account_id
      - name
      - currency
      - version
      - created_at
      - updated_at
      - balance
      - available_balance
    AccountList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/Account"
          description: Newest first.
        next_start_key:
          type:
          - string
          - "null"
          description: Send it as `start_key` for the next page. Null on the last one.
      required:
      - data
      - next_start_key
    AccountType:
      type: string
      enum:
      - checking
      - savings
    Action:
      type: string
      enum:
      - error
      - drop
      - reset
      - truncate
      - die
      - delay
      - hold
      - duplicate
      - reorder
      - early
      - forge
      - late
    Audit:
      type: object
      properties:
        passed:
          type: boolean
          description: Whether no finding is an error.
        checked:
          $ref: "#/components/schemas/AuditCounts"
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
          description: Errors first.
        equalMovements:
          type: array
          items:
            $ref: "#/components/schemas/EqualMovements"
          description: They fail nothing, since they may be meant.
      required:
      - passed
      - checked
      - findings
      - equalMovements
    AuditCounts:
      type: object
      properties:
        requests:
          type: integer
          format: uint
          minimum: 0
          description: The client's calls of any kind.
        moneyWrites:
          type: integer
          format: uint
          minimum: 0
          description: Its attempts to move money, in any dialect.
        faultsFired:
          type: integer
          format: uint
          minimum: 0
          description: On its calls and on its webhooks.
      required:
      - requests
      - moneyWrites
      - faultsFired
    Balance:
      type: object
      properties:
        available:
          type: integer
          format: int64
          description: What can be spent now.
        incoming:
          type: integer
          format: int64
          description: Deposits on their way.
        outgoing:
          type: integer
          format: int64
          description: Payments and withdrawals on their way.
        currency:
          type: string
          pattern: ^[A-Z]{3}$
          examples:
          - USD
      required:
      - available
      - incoming
      - outgoing
      - currency
      description: In cents.
    BalanceTransaction:
      type: object
      properties:
        id:
          type: string
          examples:
          - balance_transaction_01mdwxk8bgf5nrcyn1e2bbcyh1
        version:
          type: integer
          format: int64
          description: Starts at 1, and rises with each change.
        createdAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updatedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        externalId:
          type:
          - string
          - "null"
          minLength: 1
          maxLength: 2000
          pattern: \S
          description: Its own, or its source's.
        type:
          $ref: "#/components/schemas/BalanceTransactionType"
        status:
          $ref: "#/components/schemas/BalanceTransactionStatus"
        amount:
          type: integer
          format: int64
          description: In cents, and negative if money leaves.
        balanceAfter:
          type: integer
          format: int64
          description: |-
            The sum of this line and all earlier ones, but for those that failed or were cancelled, and
            deposits that are pending. On the newest line it is the available balance.
          default: 0
        currency:
          type: string
          pattern: ^[A-Z]{3}$
          examples:
          - USD
        memo:
          type:
          - string
          - "null"
        sourceId:
          type:
          - string
          - "null"
          description: The payment, invoice, deposit or withdrawal behind it.
        bankAccountId:
          type:
          - string
          - "null"
          examples:
          - bank_account_01mdwxk8bgf5nrcyn1e2bbcyh1
          description: Set on a deposit or a withdrawal, like `last4`.
        last4:
          type:
          - string
          - "null"
          pattern: ^[0-9]{4}$
          examples:
          - "6789"
        expectedArrival:
          type:
          - string
          - "null"
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        returnCode:
          type:
          - string
          - "null"
          pattern: ^R[0-9]{2}$
          examples:
          - R02
          description: Why it, or its source, failed or was returned.
      required:
      - id
      - version
      - createdAt
      - updatedAt
      - externalId
      - type
      - status
      - amount
      - balanceAfter
      - currency
      - memo
      - sourceId
      - bankAccountId
      - last4
      - expectedArrival
      - returnCode
      description: One line of the business's statement.
    BalanceTransactionPage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/BalanceTransaction"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    BalanceTransactionStatus:
      type: string
      enum:
      - pending
      - completed
      - failed
      - cancelled
    BalanceTransactionType:
      type: string
      enum:
      - opening
      - deposit
      - withdrawal
      - payment
      - payment_return
      - invoice_payment
      - deposit_return
      - invoice_payment_return
    BankAccount:
      type: object
      properties:
        id:
          type: string
          examples:
          - bank_account_01mdwxk8bgf5nrcyn1e2bbcyh1
        version:
          type: integer
          format: int64
          description: Starts at 1, and rises with each change.
        createdAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updatedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        name:
          type:
          - string
          - "null"
          minLength: 1
          maxLength: 2000
          pattern: \S
        routingNumber:
          type: string
          pattern: ^[0-9]{9}$
          maxLength: 9
          description: Nine digits that pass the ABA checksum.
          examples:
          - "110000000"
        last4:
          type: string
          pattern: ^[0-9]{4}$
          examples:
          - "6789"
        accountType:
          $ref: "#/components/schemas/AccountType"
      required:
      - id
      - version
      - createdAt
      - updatedAt
      - name
      - routingNumber
      - last4
      - accountType
      description: Where deposits come from and withdrawals go.
    BankAccountPage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/BankAccount"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    BankDetails:
      type: object
      properties:
        routingNumber:
          type: string
          pattern: ^[0-9]{9}$
          maxLength: 9
          description: Nine digits that pass the ABA checksum.
          examples:
          - "110000000"
        last4:
          type: string
          pattern: ^[0-9]{4}$
          examples:
          - "6789"
        accountType:
          $ref: "#/components/schemas/AccountType"
      required:
      - routingNumber
      - last4
      - accountType
      description: The whole account number is never stored.
    Business:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
        verified:
          type: boolean
          description: While false, money writes are refused with `setup_incomplete`.
        paymentsLocked:
          type: boolean
          description: While true, money writes are refused with `payments_locked`.
        disabledFeatures:
          type: array
          items:
            $ref: "#/components/schemas/Feature"
          description: Using one of these is refused with `feature_unavailable`.
        approvalThreshold:
          type:
          - integer
          - "null"
          format: int64
          minimum: 0
          maximum: 1000000000000
          description: Payments above this many cents need an approved payable.
          examples:
          - 12500
        reapproveOnBankChange:
          type: boolean
          description: >-
            While true, a change of a contact's bank account sends its approved payables
            back for approval.
          default: false
        rateLimit:
          type:
          - integer
          - "null"
          format: uint32
          minimum: 1
          description: Vendor requests a second.
        listLag:
          type: number
          minimum: 0
          description: >-
            For how many seconds, on the business's clock, something new stays out of the
            vendors' lists.
          default: 0
      required:
      - id
      - name
      - verified
      - paymentsLocked
      - disabledFeatures
      - approvalThreshold
      - reapproveOnBankChange
      - rateLimit
      - listLag
    BuyerStep:
      type: object
      properties:
        status:
          type: string
          description: That of the PaymentIntent or the SetupIntent.
        decline:
          type:
          - string
          - "null"
          description: Why the card was declined, if it was.
        redirectTo:
          type:
          - string
          - "null"
          description: Where the buyer's browser goes next.
      required:
      - status
      - decline
      - redirectTo
    Card:
      type: object
      properties:
        card_id:
          type: string
          examples:
          - card_01a379d9-a170-796b-867a-a17096b67a21
        account_id:
          type: string
          examples:
          - account_01a379d9-a170-796b-867a-a17096b67a21
        cardholder_name:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
        last4:
          type: string
        status:
          $ref: "#/components/schemas/CardStatus"
        currency:
          type: string
          pattern: ^[A-Z]{3}$
          examples:
          - USD
        spend_limit:
          type:
          - string
          - "null"
          pattern: ^[0-9]+(\.[0-9]+)?$
          description: The most that `spent` may reach.
          examples:
          - "100.00"
        spent:
          type: string
          pattern: ^[0-9]+(\.[0-9]+)?$
          description: The sum of its pending and settled transactions.
          examples:
          - "100.00"
        version:
          type: integer
          format: int64
          description: >-
            Starts at 1, and rises with each update. Money moving through an account or a
            card is none.
        created_at:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updated_at:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      required:
      - card_id
      - account_id
      - cardholder_name
      - last4
      - status
      - currency
      - spend_limit
      - spent
      - version
      - created_at
      - updated_at
    CardList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/Card"
          description: Newest first.
        next_start_key:
          type:
          - string
          - "null"
          description: Send it as `start_key` for the next page. Null on the last one.
      required:
      - data
      - next_start_key
    CardStatus:
      type: string
      enum:
      - active
      - frozen
      - closed
    Clock:
      type: object
      properties:
        now:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        frozen:
          type: boolean
          description: Unless it is frozen, it runs with wall time.
        failedJobs:
          type: array
          items:
            $ref: "#/components/schemas/FailedJob"
          description: >-
            The newest 20 scheduled steps that failed and were set aside. Left out if there
            are none.
      required:
      - now
      - frozen
    Confidence:
      description: |-
        `certain`: The journal shows it.

        `likely`: It takes two equal requests for one intention, and nothing says otherwise.

        `possible`: It does the same, and something suggests that both were meant.
      type: string
      enum:
      - certain
      - likely
      - possible
    Contact:
      type: object
      properties:
        id:
          type: string
          examples:
          - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
        version:
          type: integer
          format: int64
          description: Starts at 1, and rises with each change.
        createdAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updatedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        externalId:
          type:
          - string
          - "null"
          minLength: 1
          maxLength: 2000
          pattern: \S
        status:
          $ref: "#/components/schemas/ContactStatus"
        name:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
        email:
          type:
          - string
          - "null"
          format: email
          maxLength: 254
          examples:
          - ap@acme.example
        bankAccount:
          anyOf:
          - $ref: "#/components/schemas/BankDetails"
          - type: "null"
      required:
      - id
      - version
      - createdAt
      - updatedAt
      - externalId
      - status
      - name
      - email
      - bankAccount
      description: Someone whom the business pays or bills.
    ContactPage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/Contact"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    ContactStatus:
      type: string
      enum:
      - active
      - archived
    DeclineReason:
      type: string
      enum:
      - card_frozen
      - card_closed
      - insufficient_funds
      - spend_limit_exceeded
    DeliveryStatus:
      type: string
      enum:
      - pending
      - succeeded
      - failed
    Detail:
      type: object
      properties:
        field:
          type: string
        message:
          type: string
      required:
      - field
      - message
      description: What is wrong with one field or header.
    Direction:
      type: string
      enum:
      - credit
      - debit
    DisputedCharge:
      type: object
      properties:
        chargeId:
          type: string
        disputeId:
          type:
          - string
          - "null"
          description: Null until it has opened.
      required:
      - chargeId
      - disputeId
    Drained:
      type: object
      properties:
        inFlight:
          type: array
          items:
            type: string
          description: >-
            A sentence for each request, and each endpoint's next webhook, that outlasted
            the wait.
        missedFaults:
          type: array
          items:
            type: string
          description: >-
            A sentence for each rule that never fired, and each webhook fault that reached
            no receiver.
      required:
      - inFlight
      - missedFaults
    EqualMovements:
      type: object
      properties:
        message:
          type: string
        requestIds:
          type: array
          items:
            type: string
            examples:
            - request_01mdwxk8bgf5nrcyn1e2bbcyh1
          description: The calls that made them, oldest first.
      required:
      - message
      - requestIds
      description: >-
        Movements of one amount between the same parties, which no reference of the
        client's tells apart.
    Error:
      type: object
      properties:
        error:
          $ref: "#/components/schemas/Problem"
      required:
      - error
      description: The body of every error.
    Event:
      type: object
      properties:
        id:
          type: string
          examples:
          - event_01mdwxk8bgf5nrcyn1e2bbcyh1
        type:
          type: string
          examples:
          - payment.completed
        timestamp:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
          description: When it happened, on the business's clock.
        data:
          type: object
          additionalProperties: true
          description: The resource just afterwards, with its `version`.
      required:
      - id
      - type
      - timestamp
      - data
      description: Something that happened to a resource. It is also the body of a webhook.
    EventPage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/Event"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    FailedJob:
      type: object
      properties:
        kind:
          type: string
        resourceId:
          type: string
        dueAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        error:
          type: string
      required:
      - kind
      - resourceId
      - dueAt
      - error
      description: A scheduled step that failed and was set aside. Its resource stays as it was.
    FaultRule:
      type: object
      properties:
        id:
          type: string
          examples:
          - fault_01mdwxk8bgf5nrcyn1e2bbcyh1
        method:
          type:
          - string
          - "null"
        path:
          type:
          - string
          - "null"
          description: A concrete path, or a route's template. It covers the route's MCP tool too.
        match:
          type:
          - object
          - "null"
          additionalProperties: true
          description: Fire only if the body holds these members.
        phase:
          anyOf:
          - $ref: "#/components/schemas/Phase"
          - type: "null"
        event:
          type:
          - string
          - "null"
          description: An event type, or a pattern such as `payment.*`.
        action:
          $ref: "#/components/schemas/Action"
        status:
          type:
          - integer
          - "null"
          format: uint16
          minimum: 0
          maximum: 65535
          description: For `error`. The default is 500.
        code:
          type:
          - string
          - "null"
          description: "For `error`: the code to answer with."
        seconds:
          type:
          - number
          - "null"
          minimum: 0
          description: For `delay`, `late` and `reorder`, and the `Retry-After` of a 429 or a 503.
        hangUp:
          type: boolean
          description: "For `delay` and `hold`: close the connection at once, and still run the request later."
          default: false
        times:
          type:
          - integer
          - "null"
          format: uint32
          minimum: 1
          description: How often to fire. Null is always.
          default: 1
        skip:
          type: integer
          format: uint32
          minimum: 0
          description: How many matches to let pass first.
          default: 0
        probability:
          type:
          - number
          - "null"
          format: double
          description: The chance of firing on each match.
          minimum: 0
          maximum: 1
        seed:
          type:
          - integer
          - "null"
          format: int64
          description: The same seed fires on the same matches.
        fired:
          type: integer
          format: uint32
          minimum: 0
      required:
      - id
      - method
      - path
      - match
      - phase
      - event
      - action
      - status
      - code
      - seconds
      - hangUp
      - times
      - skip
      - probability
      - seed
      - fired
      description: >-
        A rule for requests has `method`, `path` and `phase`. A rule for webhooks has
        `event` instead.
    FaultRulePage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/FaultRule"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    Feature:
      type: string
      enum:
      - balance
      - invoices
      - payment_links
      - same_day
    Finding:
      type: object
      properties:
        code:
          $ref: "#/components/schemas/FindingCode"
        severity:
          $ref: "#/components/schemas/Severity"
        confidence:
          $ref: "#/components/schemas/Confidence"
          default: certain
        message:
          type: string
          description: What the client did.
        fix:
          type: string
          description: What it should do.
        requestIds:
          type: array
          items:
            type: string
            examples:
            - request_01mdwxk8bgf5nrcyn1e2bbcyh1
          description: The calls that show it, oldest first.
        amount:
          type:
          - integer
          - "null"
          format: int64
          description: "The sum at stake, in minor units of `currency`: cents, for USD."
        currency:
          type:
          - string
          - "null"
          pattern: ^[A-Z]{3}$
          examples:
          - USD
      required:
      - code
      - severity
      - confidence
      - message
      - fix
      - requestIds
    FindingCode:
      type: string
      enum:
      - paid_twice
      - new_key_on_retry
      - key_reused
      - forged_webhook_accepted
      - nothing_checked
      - journal_truncated
      - possibly_paid_twice
      - duplicate_created
      - unresolved_outcome
      - retry_after_ignored
      - missing_key
      - expired_key_reused
      - missing_content_type
      - dated_key
      description: The gravest first.
    Hold:
      type: object
      properties:
        id:
          type: string
          examples:
          - hold_01mdwxk8bgf5nrcyn1e2bbcyh1
        requestId:
          type: string
          examples:
          - request_01mdwxk8bgf5nrcyn1e2bbcyh1
        sequence:
          type: integer
          format: int64
          description: The request's place in the journal.
          default: 0
        method:
          type: string
        path:
          type: string
        key:
          type:
          - string
          - "null"
        phase:
          $ref: "#/components/schemas/Phase"
        expiresAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
          description: The wall time when it lets go by itself.
      required:
      - id
      - requestId
      - sequence
      - method
      - path
      - key
      - phase
      - expiresAt
      description: A request that waits to be released.
    HoldPage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/Hold"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    Inbox:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/InboxMessage"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
        total:
          type: integer
          format: int64
      required:
      - data
      - nextCursor
      - total
    InboxMessage:
      type: object
      properties:
        id:
          type: string
          examples:
          - inbox_message_01mdwxk8bgf5nrcyn1e2bbcyh1
        inbox:
          type: string
        receivedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        headers:
          type: object
          additionalProperties:
            type: string
        body:
          type: string
          description: The exact text that was signed.
      required:
      - id
      - inbox
      - receivedAt
      - headers
      - body
      description: A webhook as it would have been sent.
    Invoice:
      type: object
      properties:
        id:
          type: string
          examples:
          - invoice_01mdwxk8bgf5nrcyn1e2bbcyh1
        version:
          type: integer
          format: int64
          description: Starts at 1, and rises with each change.
        createdAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updatedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        externalId:
          type:
          - string
          - "null"
          minLength: 1
          maxLength: 2000
          pattern: \S
        number:
          type: integer
          format: int64
          description: Counts from 1, with no gap.
        reference:
          type:
          - string
          - "null"
          minLength: 1
          maxLength: 2000
          pattern: \S
          description: Your own number for it, such as INV-2040, which its customer sees.
        status:
          $ref: "#/components/schemas/InvoiceStatus"
        overdue:
          type: boolean
          description: Whether it is `sent` and its due date has ended in New York.
        contactId:
          type: string
          examples:
          - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
        lineItems:
          type: array
          items:
            $ref: "#/components/schemas/LineItem"
        total:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000000000
          description: Whole cents.
          examples:
          - 12500
        amountPaid:
          type: integer
          format: int64
          description: "In cents: what has arrived and not come back, or was paid elsewhere."
          default: 0
        amountRemaining:
          type: integer
          format: int64
          description: "In cents: the total, less `amountPaid`."
          default: 0
        currency:
          type: string
          pattern: ^[A-Z]{3}$
          examples:
          - USD
        dueDate:
          type:
          - string
          - "null"
          format: date
          examples:
          - "2027-03-15"
        memo:
          type:
          - string
          - "null"
        paidAt:
          type:
          - string
          - "null"
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        paymentToken:
          type:
          - string
          - "null"
          description: The end of its payment link, once it has one.
      required:
      - id
      - version
      - createdAt
      - updatedAt
      - externalId
      - number
      - reference
      - status
      - overdue
      - contactId
      - lineItems
      - total
      - amountPaid
      - amountRemaining
      - currency
      - dueDate
      - memo
      - paidAt
      - paymentToken
      description: A bill that the business is owed.
    InvoicePage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/Invoice"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    InvoiceStatus:
      type: string
      enum:
      - draft
      - sent
      - paid
      - void
    IssuedToken:
      type: object
      properties:
        id:
          type: string
          description: The business's id.
        token:
          type: string
          description: It is not shown again.
      required:
      - id
      - token
    Journal:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/Request"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
        total:
          type: integer
          format: int64
          description: How many calls match.
        truncated:
          type: boolean
          description: Whether older calls have been dropped.
      required:
      - data
      - nextCursor
      - total
      - truncated
    KeyScope:
      type: object
      properties:
        scope:
          type: string
          description: "`cleo`, or the name of a Penny operation."
        state:
          $ref: "#/components/schemas/KeyState"
        requestId:
          type: string
          examples:
          - request_01mdwxk8bgf5nrcyn1e2bbcyh1
          description: The request that last ran under the key.
        reservedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      required:
      - scope
      - state
      - requestId
      - reservedAt
    KeyState:
      description: |-
        `unused`: No request has run under it.

        `reserved`: Its request is running, or died under 5 minutes ago.

        `stored`: A retry gets the stored answer.

        `released`: A retry runs again.

        `unconfirmed`: A retry gets `payment_unconfirmed`, for good.

        `expired`: It is forgotten, so any request under it runs.
      type: string
      enum:
      - unused
      - reserved
      - stored
      - released
      - unconfirmed
      - expired
    KeyTimeline:
      type: object
      properties:
        key:
          type: string
        state:
          $ref: "#/components/schemas/KeyState"
          description: That of the scope where it was last used.
        scopes:
          type: array
          items:
            $ref: "#/components/schemas/KeyScope"
          description: >-
            The same key is a separate one in Cleo and on each Penny route. The last used
            comes first.
        attempts:
          type: array
          items:
            $ref: "#/components/schemas/Request"
          description: Oldest first. One whose route ignores keys has an `ignoredKey`.
      required:
      - key
      - state
      - scopes
      - attempts
    Ledger:
      type: object
      properties:
        balanced:
          type: boolean
          description: |-
            Whether each account's running balance equals its entries, each currency sums to zero, and
            no account but an `outside` or `net` one is overdrawn by more than banks have taken back.
        accounts:
          type: array
          items:
            $ref: "#/components/schemas/LedgerAccount"
      required:
      - balanced
      - accounts
    LedgerAccount:
      type: object
      properties:
        name:
          type: string
          examples:
          - cleo:available
        currency:
          type: string
        balance:
          type: integer
          format: int64
          description: Credits less debits, in minor units.
      required:
      - name
      - currency
      - balance
    LedgerEntry:
      type: object
      properties:
        sequence:
          type: integer
          format: int64
        debitAccount:
          type: string
          description: The account that the money left.
        creditAccount:
          type: string
          description: The account that the money reached.
        amount:
          type: integer
          format: int64
          description: In minor units.
        currency:
          type: string
        sourceId:
          type: string
        postedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      required:
      - sequence
      - debitAccount
      - creditAccount
      - amount
      - currency
      - sourceId
      - postedAt
      description: One posting, with both its sides.
    LedgerEntryPage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/LedgerEntry"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    LineItem:
      type: object
      properties:
        description:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
        quantity:
          type: number
        unitPrice:
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
          description: Whole cents.
          examples:
          - 12500
        amount:
          type: integer
          format: int64
          description: The quantity times the unit price, rounded half up to a cent.
      required:
      - description
      - quantity
      - unitPrice
      - amount
    LoadedFixture:
      type: object
      properties:
        counts:
          type: object
          additionalProperties:
            type: integer
            format: uint
            minimum: 0
          description: >-
            How many entries each section made, repeats included. For a snapshot, the rows
            of each table.
        now:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
          description: The business's clock.
        frozen:
          type: boolean
      required:
      - counts
      - now
      - frozen
    NewBankDetails:
      type: object
      additionalProperties: false
      properties:
        routingNumber:
          type: string
          pattern: ^[0-9]{9}$
          maxLength: 9
          description: Nine digits that pass the ABA checksum.
          examples:
          - "110000000"
        accountNumber:
          type: string
          pattern: ^[0-9]{4,17}$
          maxLength: 17
          description: >-
            One that ends in 0002, 0003, 0004 or 0016 fails; 0023 is returned late; a
            deposit from 0001 fails; money from 0010 is taken back late.
          examples:
          - "000123456789"
        accountType:
          anyOf:
          - $ref: "#/components/schemas/AccountType"
          - type: "null"
      required:
      - routingNumber
      - accountNumber
    NewLineItem:
      type: object
      additionalProperties: false
      properties:
        description:
          type: string
          minLength: 1
          maxLength: 2000
          pattern: \S
        quantity:
          type:
          - number
          - string
          exclusiveMinimum: 0
          maximum: 1000000000000
          pattern: ^[0-9]+(\.[0-9]+)?$
          description: An exact decimal of at most 15 digits.
          examples:
          - 1.5
        unitPrice:
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
          description: Whole cents.
          examples:
          - 12500
      required:
      - description
      - quantity
      - unitPrice
    Outcome:
      description: |-
        `running`: It is delayed, held or late, and has not yet run.

        `executed`: It ran and its effect was kept, whatever the client was then told.

        `replayed`: It got a stored answer.

        `refused`: It was refused, and changed nothing.

        `not_run`: A fault or a failure stopped it before it ran.
      type: string
      enum:
      - running
      - executed
      - replayed
      - refused
      - not_run
    Payable:
      type: object
      properties:
        id:
          type: string
          examples:
          - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
        version:
          type: integer
          format: int64
          description: Starts at 1, and rises with each change.
        createdAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updatedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        externalId:
          type:
          - string
          - "null"
          minLength: 1
          maxLength: 2000
          pattern: \S
        status:
          $ref: "#/components/schemas/PayableStatus"
        contactId:
          type: string
          examples:
          - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
        amount:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000000000
          description: Whole cents.
          examples:
          - 12500
        amountPaid:
          type: integer
          format: int64
          description: "In cents: what has arrived and not come back, or was paid elsewhere."
          default: 0
        amountRemaining:
          type: integer
          format: int64
          description: "In cents: the total, less `amountPaid`."
          default: 0
        amountFailed:
          type: integer
          format: int64
          description: "In cents: what has failed or come back since its latest payment was made. A retry pays this."
          default: 0
        currency:
          type: string
          pattern: ^[A-Z]{3}$
          examples:
          - USD
        lineItems:
          type: array
          items:
            $ref: "#/components/schemas/LineItem"
        dueDate:
          type:
          - string
          - "null"
          format: date
          examples:
          - "2027-03-15"
        invoiceNumber:
          type:
          - string
          - "null"
          description: The number on the contact's own invoice.
        memo:
          type:
          - string
          - "null"
        paymentId:
          type:
          - string
          - "null"
          examples:
          - payment_01mdwxk8bgf5nrcyn1e2bbcyh1
          description: Its latest payment.
        approvedBankAccount:
          anyOf:
          - $ref: "#/components/schemas/BankDetails"
          - type: "null"
          description: The account that its contact had when it was last approved.
      required:
      - id
      - version
      - createdAt
      - updatedAt
      - externalId
      - status
      - contactId
      - amount
      - amountPaid
      - amountRemaining
      - amountFailed
      - currency
      - lineItems
      - dueDate
      - invoiceNumber
      - memo
      - paymentId
      - approvedBankAccount
      description: A bill that the business owes.
    PayablePage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/Payable"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    PayableStatus:
      type: string
      enum:
      - draft
      - pending_approval
      - approved
      - declined
      - processing
      - paid
      - payment_failed
      - void
    Payment:
      type: object
      properties:
        id:
          type: string
          examples:
          - payment_01mdwxk8bgf5nrcyn1e2bbcyh1
        version:
          type: integer
          format: int64
          description: Starts at 1, and rises with each change.
        createdAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updatedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        externalId:
          type:
          - string
          - "null"
          minLength: 1
          maxLength: 2000
          pattern: \S
        status:
          $ref: "#/components/schemas/PaymentStatus"
        amount:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000000000
          description: Whole cents.
          examples:
          - 12500
        currency:
          type: string
          pattern: ^[A-Z]{3}$
          examples:
          - USD
        contactId:
          type: string
          examples:
          - contact_01mdwxk8bgf5nrcyn1e2bbcyh1
        payableId:
          type:
          - string
          - "null"
          examples:
          - payable_01mdwxk8bgf5nrcyn1e2bbcyh1
        last4:
          type: string
          pattern: ^[0-9]{4}$
          examples:
          - "6789"
          description: Of the account that the contact had when the payment was made.
        speed:
          $ref: "#/components/schemas/Speed"
        scheduledDate:
          type:
          - string
          - "null"
          format: date
          examples:
          - "2027-03-15"
        expectedArrival:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        returnCode:
          type:
          - string
          - "null"
          pattern: ^R[0-9]{2}$
          examples:
          - R02
          description: Why it failed or was returned.
        memo:
          type:
          - string
          - "null"
      required:
      - id
      - version
      - createdAt
      - updatedAt
      - externalId
      - status
      - amount
      - currency
      - contactId
      - payableId
      - last4
      - speed
      - scheduledDate
      - expectedArrival
      - returnCode
      - memo
      description: Money sent to a contact by ACH.
    PaymentLink:
      type: object
      properties:
        url:
          type: string
          description: A page where what remains of the invoice can be paid.
      required:
      - url
    PaymentPage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/Payment"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    PaymentStatus:
      type: string
      enum:
      - scheduled
      - pending
      - processing
      - completed
      - failed
      - returned
      - cancelled
    Phase:
      description: |-
        `before_reserve`: Before the key is looked at.

        `after_reserve`: The key is taken, and the operation has not run.

        `before_store`: The operation has succeeded, and its answer is not yet stored under the key.

        `after_commit`: The operation has succeeded, and the client has not been told.
      type: string
      enum:
      - before_reserve
      - after_reserve
      - before_store
      - after_commit
    Problem:
      type: object
      properties:
        code:
          type: string
          description: What to branch on.
        message:
          type: string
          description: The cause and the fix, for people.
        details:
          type: array
          items:
            $ref: "#/components/schemas/Detail"
      required:
      - code
      - message
      - details
    Reason:
      description: |-
        Why a request under a key got the answer that it did.

        `new_key`: It ran, because the key was new.

        `key_expired`: It ran, because the key had been forgotten.

        `earlier_attempt_failed`: It ran, because the attempt before it failed and was not stored.

        `earlier_attempt_died`: It ran, because the attempt before it died over 5 minutes ago.

        `replay`: It got the stored answer.

        `mismatch`: It was refused, because the key belongs to a different request.

        `still_running`: It was refused, because an earlier attempt was running or died under 5 minutes ago.

        `unconfirmed`: It was refused, because an earlier attempt may have moved money.

        `outlived_lease`: It committed nothing, because it was held for more than 5 minutes.
      type: string
      enum:
      - new_key
      - key_expired
      - earlier_attempt_failed
      - earlier_attempt_died
      - replay
      - mismatch
      - still_running
      - unconfirmed
      - outlived_lease
    Request:
      type: object
      properties:
        id:
          type: string
          examples:
          - request_01mdwxk8bgf5nrcyn1e2bbcyh1
          description: Its `Request-Id`.
        sequence:
          type: integer
          format: int64
          description: Its place in the order of arrival, from 1.
        transport:
          $ref: "#/components/schemas/Transport"
        operation:
          type: string
          description: The operation, which is also the name of its MCP tool.
        method:
          type: string
        path:
          type: string
        query:
          type:
          - string
          - "null"
        key:
          type:
          - string
          - "null"
          description: The idempotency key, if the operation took one.
        ignoredKey:
          type:
          - string
          - "null"
          description: >-
            The idempotency key that it had, if the operation ignores keys. A retry runs
            again.
        byTest:
          type: boolean
          description: "Whether it was sent with `Playmoney-Role: test`."
        contentType:
          type:
          - string
          - "null"
          description: The `Content-Type` of its body.
        requestBody:
          description: Any JSON, with account numbers and secrets masked.
        receivedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
          description: On the business's clock.
        startedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
          description: In wall time.
        endedAt:
          type:
          - string
          - "null"
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
          description: In wall time. Null while it is delayed or held.
        awaitedUntil:
          type:
          - string
          - "null"
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
          description: "For a delayed or held call whose client hung up: the last wall time at which it still waited."
        outcome:
          $ref: "#/components/schemas/Outcome"
        reason:
          anyOf:
          - $ref: "#/components/schemas/Reason"
          - type: "null"
        fault:
          type:
          - string
          - "null"
          description: The faults that fired, such as `after_commit:drop`.
        location:
          type:
          - string
          - "null"
          description: Where the resource that it created, or replayed the creation of, can be read.
        status:
          type:
          - integer
          - "null"
          format: uint16
          minimum: 0
          maximum: 65535
          description: >-
            Null while it is delayed or held, and if a fault closed the connection with no
            byte.
        code:
          type:
          - string
          - "null"
          description: The code of an error.
        retryAfter:
          type:
          - integer
          - "null"
          format: uint32
          minimum: 0
        responseBody:
          description: >-
            Any JSON, masked like the request's. Of a read's answer over 8 KiB, only an
            outline.
        answerSent:
          type: boolean
          description: False if a fault lost the answer, or the client had hung up.
        listedUntil:
          type:
          - string
          - "null"
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
          description: "For a read under `listLag`: its lists left out what was created after this time."
        movedNothing:
          type: boolean
          description: >-
            True if it ran on a route that can move money, and moved none, as when a card
            is declined.
      required:
      - id
      - sequence
      - transport
      - operation
      - method
      - path
      - query
      - key
      - byTest
      - contentType
      - requestBody
      - receivedAt
      - startedAt
      - endedAt
      - outcome
      - reason
      - fault
      - location
      - status
      - code
      - retryAfter
      - responseBody
      - answerSent
      description: One vendor call.
    Role:
      type: string
      enum:
      - test
    Severity:
      type: string
      enum:
      - error
      - warning
    Snapshot:
      type: object
      additionalProperties: true
    Speed:
      type: string
      enum:
      - standard
      - same_day
    StripeBalanceTransaction:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        amount:
          type:
          - integer
        available_on:
          type:
          - integer
        fee:
          type:
          - integer
        net:
          type:
          - integer
        currency:
          type:
          - string
        reporting_category:
          type:
          - string
        status:
          type:
          - string
        type:
          type:
          - string
        source:
          type:
          - string
          - object
        fee_details:
          type:
          - array
          items: {}
        description:
          type:
          - string
          - "null"
        exchange_rate:
          type:
          - integer
          - "null"
        balance_type:
          type:
          - string
      required:
      - id
      - object
    StripeCharge:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        metadata:
          type:
          - object
        billing_details:
          type:
          - object
        amount:
          type:
          - integer
        currency:
          type:
          - string
        payment_method:
          type:
          - string
        status:
          type:
          - string
        outcome:
          type:
          - object
        payment_method_details:
          type:
          - object
        amount_captured:
          type:
          - integer
        amount_refunded:
          type:
          - integer
        application_fee_amount:
          type:
          - integer
          - "null"
        captured:
          type:
          - boolean
        disputed:
          type:
          - boolean
        paid:
          type:
          - boolean
        refunded:
          type:
          - boolean
        calculated_statement_descriptor:
          type:
          - string
          - "null"
        description:
          type:
          - string
          - "null"
        failure_code:
          type:
          - string
          - "null"
        failure_message:
          type:
          - string
          - "null"
        receipt_email:
          type:
          - string
          - "null"
        receipt_number:
          type:
          - string
          - "null"
        receipt_url:
          type:
          - string
          - "null"
        statement_descriptor:
          type:
          - string
          - "null"
        statement_descriptor_suffix:
          type:
          - string
          - "null"
        transfer_group:
          type:
          - string
          - "null"
        application:
          type:
          - string
          - object
          - "null"
        application_fee:
          type:
          - string
          - object
          - "null"
        balance_transaction:
          type:
          - string
          - object
          - "null"
        customer:
          type:
          - string
          - object
          - "null"
        failure_balance_transaction:
          type:
          - string
          - object
          - "null"
        on_behalf_of:
          type:
          - string
          - object
          - "null"
        payment_intent:
          type:
          - string
          - object
          - "null"
        review:
          type:
          - string
          - object
          - "null"
        source_transfer:
          type:
          - string
          - object
          - "null"
        shipping:
          type:
          - object
          - "null"
        source:
          type:
          - object
          - "null"
        transfer_data:
          type:
          - object
          - "null"
        fraud_details:
          type:
          - object
        radar_options:
          type:
          - object
        refunds:
          type:
          - object
          - "null"
        destination:
          type:
          - string
          - object
          - "null"
        dispute:
          type:
          - string
          - object
          - "null"
        invoice:
          type:
          - string
          - object
          - "null"
        transfer:
          type:
          - string
          - object
          - "null"
      required:
      - id
      - object
    StripeCheckoutSession:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        metadata:
          type:
          - object
        payment_method_types:
          type:
          - array
          items: {}
        amount_subtotal:
          type:
          - integer
        amount_total:
          type:
          - integer
        expires_at:
          type:
          - integer
        currency:
          type:
          - string
        mode:
          type:
          - string
        status:
          type:
          - string
        billing_address_collection:
          type:
          - string
          - "null"
        cancel_url:
          type:
          - string
          - "null"
        client_reference_id:
          type:
          - string
          - "null"
        client_secret:
          type:
          - string
          - "null"
        customer_account:
          type:
          - string
          - "null"
        customer_creation:
          type:
          - string
          - "null"
        customer_email:
          type:
          - string
          - "null"
        integration_identifier:
          type:
          - string
          - "null"
        locale:
          type:
          - string
          - "null"
        origin_context:
          type:
          - string
          - "null"
        recovered_from:
          type:
          - string
          - "null"
        submit_type:
          type:
          - string
          - "null"
        success_url:
          type:
          - string
          - "null"
        url:
          type:
          - string
          - "null"
        customer:
          type:
          - string
          - object
          - "null"
        invoice:
          type:
          - string
          - object
          - "null"
        payment_intent:
          type:
          - string
          - object
          - "null"
        payment_link:
          type:
          - string
          - object
          - "null"
        setup_intent:
          type:
          - string
          - object
          - "null"
        subscription:
          type:
          - string
          - object
          - "null"
        adaptive_pricing:
          type:
          - object
          - "null"
        after_expiration:
          type:
          - object
          - "null"
        collected_information:
          type:
          - object
          - "null"
        consent:
          type:
          - object
          - "null"
        consent_collection:
          type:
          - object
          - "null"
        currency_conversion:
          type:
          - object
          - "null"
        customer_details:
          type:
          - object
          - "null"
        invoice_creation:
          type:
          - object
          - "null"
        managed_payments:
          type:
          - object
          - "null"
        payment_method_configuration_details:
          type:
          - object
          - "null"
        permissions:
          type:
          - object
          - "null"
        saved_payment_method_options:
          type:
          - object
          - "null"
        shipping_address_collection:
          type:
          - object
          - "null"
        shipping_cost:
          type:
          - object
          - "null"
        wallet_options:
          type:
          - object
          - "null"
        allow_promotion_codes:
          type:
          - boolean
          - "null"
        allowed_payment_method_types:
          type:
          - array
          - "null"
          items: {}
        excluded_payment_method_types:
          type:
          - array
          items: {}
        custom_fields:
          type:
          - array
          items: {}
        discounts:
          type:
          - array
          items: {}
        shipping_options:
          type:
          - array
          items: {}
        payment_status:
          type:
          - string
        ui_mode:
          type:
          - string
        payment_method_collection:
          type:
          - string
        automatic_tax:
          type:
          - object
        custom_text:
          type:
          - object
        payment_method_options:
          type:
          - object
        phone_number_collection:
          type:
          - object
        total_details:
          type:
          - object
        line_items:
          type:
          - object
          - "null"
      required:
      - id
      - object
    StripeCustomer:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        metadata:
          type:
          - object
        currency:
          type:
          - string
          - "null"
        customer_account:
          type:
          - string
          - "null"
        description:
          type:
          - string
          - "null"
        email:
          type:
          - string
          - "null"
        invoice_prefix:
          type:
          - string
          - "null"
        name:
          type:
          - string
          - "null"
        phone:
          type:
          - string
          - "null"
        business_name:
          type:
          - string
        individual_name:
          type:
          - string
        address:
          type:
          - object
          - "null"
        discount:
          type:
          - object
          - "null"
        shipping:
          type:
          - object
          - "null"
        default_source:
          type:
          - string
          - object
          - "null"
        test_clock:
          type:
          - string
          - object
          - "null"
        balance:
          type:
          - integer
        next_invoice_sequence:
          type:
          - integer
        delinquent:
          type:
          - boolean
        preferred_locales:
          type:
          - array
          items: {}
        tax_exempt:
          type:
          - string
        invoice_settings:
          type:
          - object
        cash_balance:
          type:
          - object
          - "null"
        invoice_credit_balance:
          type:
          - object
          - "null"
        sources:
          type:
          - object
          - "null"
        subscriptions:
          type:
          - object
          - "null"
        tax:
          type:
          - object
          - "null"
        tax_ids:
          type:
          - object
          - "null"
      required:
      - id
      - object
    StripeDispute:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        metadata:
          type:
          - object
        amount:
          type:
          - integer
        currency:
          type:
          - string
        reason:
          type:
          - string
        status:
          type:
          - string
        charge:
          type:
          - string
          - object
        payment_intent:
          type:
          - string
          - object
          - "null"
        evidence:
          type:
          - object
        evidence_details:
          type:
          - object
        payment_method_details:
          type:
          - object
        intended_submission_method:
          type:
          - string
          - "null"
        balance_transactions:
          type:
          - array
          items: {}
        enhanced_eligibility_types:
          type:
          - array
          items: {}
        is_charge_refundable:
          type:
          - boolean
      required:
      - id
      - object
    StripeError:
      type: object
      required:
      - error
      properties:
        error:
          type: object
          properties:
            type:
              type: string
            message:
              type: string
            code:
              type: string
            decline_code:
              type: string
            param:
              type: string
          required:
          - type
          - message
    StripePaymentIntent:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        metadata:
          type:
          - object
        payment_method_types:
          type:
          - array
          items: {}
        amount:
          type:
          - integer
        client_secret:
          type:
          - string
        currency:
          type:
          - string
        status:
          type:
          - string
        amount_capturable:
          type:
          - integer
        amount_received:
          type:
          - integer
        application_fee_amount:
          type:
          - integer
          - "null"
        canceled_at:
          type:
          - integer
          - "null"
        capture_method:
          type:
          - string
        confirmation_method:
          type:
          - string
        cancellation_reason:
          type:
          - string
          - "null"
        customer_account:
          type:
          - string
          - "null"
        description:
          type:
          - string
          - "null"
        receipt_email:
          type:
          - string
          - "null"
        setup_future_usage:
          type:
          - string
          - "null"
        statement_descriptor:
          type:
          - string
          - "null"
        statement_descriptor_suffix:
          type:
          - string
          - "null"
        transfer_group:
          type:
          - string
          - "null"
        application:
          type:
          - string
          - object
          - "null"
        customer:
          type:
          - string
          - object
          - "null"
        latest_charge:
          type:
          - string
          - object
          - "null"
        on_behalf_of:
          type:
          - string
          - object
          - "null"
        payment_method:
          type:
          - string
          - object
          - "null"
        payment_record:
          type:
          - string
          - object
          - "null"
        review:
          type:
          - string
          - object
          - "null"
        source:
          type:
          - string
          - object
          - "null"
        automatic_payment_methods:
          type:
          - object
          - "null"
        last_payment_error:
          type:
          - object
          - "null"
        next_action:
          type:
          - object
          - "null"
        payment_method_configuration_details:
          type:
          - object
          - "null"
        processing:
          type:
          - object
          - "null"
        shipping:
          type:
          - object
          - "null"
        transfer_data:
          type:
          - object
          - "null"
        managed_payments:
          type:
          - object
        allowed_payment_method_types:
          type:
          - array
          - "null"
          items: {}
        excluded_payment_method_types:
          type:
          - array
          - "null"
          items: {}
        amount_details:
          type:
          - object
        payment_method_options:
          type:
          - object
        charges:
          type:
          - object
          - "null"
        invoice:
          type:
          - string
          - object
          - "null"
      required:
      - id
      - object
    StripePaymentMethod:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        metadata:
          type:
          - object
        billing_details:
          type:
          - object
        card:
          type:
          - object
        customer:
          type:
          - string
          - object
          - "null"
        customer_account:
          type:
          - string
          - "null"
        allow_redisplay:
          type:
          - string
        type:
          type:
          - string
      required:
      - id
      - object
    StripePayout:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        metadata:
          type:
          - object
        amount:
          type:
          - integer
        arrival_date:
          type:
          - integer
        currency:
          type:
          - string
        status:
          type:
          - string
        automatic:
          type:
          - boolean
        description:
          type:
          - string
          - "null"
        failure_code:
          type:
          - string
          - "null"
        failure_message:
          type:
          - string
          - "null"
        payout_method:
          type:
          - string
          - "null"
        statement_descriptor:
          type:
          - string
          - "null"
        application_fee:
          type:
          - string
          - object
          - "null"
        balance_transaction:
          type:
          - string
          - object
          - "null"
        destination:
          type:
          - string
          - object
          - "null"
        failure_balance_transaction:
          type:
          - string
          - object
          - "null"
        original_payout:
          type:
          - string
          - object
          - "null"
        reversed_by:
          type:
          - string
          - object
          - "null"
        application_fee_amount:
          type:
          - integer
          - "null"
        trace_id:
          type:
          - object
          - "null"
        method:
          type:
          - string
        reconciliation_status:
          type:
          - string
        source_type:
          type:
          - string
        type:
          type:
          - string
      required:
      - id
      - object
    StripePrice:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        metadata:
          type:
          - object
        currency:
          type:
          - string
        unit_amount_decimal:
          type:
          - string
        unit_amount:
          type:
          - integer
        product:
          type:
          - string
          - object
        active:
          type:
          - boolean
        lookup_key:
          type:
          - string
          - "null"
        nickname:
          type:
          - string
          - "null"
        tiers_mode:
          type:
          - string
          - "null"
        custom_unit_amount:
          type:
          - object
          - "null"
        recurring:
          type:
          - object
          - "null"
        transform_quantity:
          type:
          - object
          - "null"
        billing_scheme:
          type:
          - string
        tax_behavior:
          type:
          - string
        type:
          type:
          - string
        currency_options:
          type:
          - object
          - "null"
        tiers:
          type:
          - object
          - "null"
      required:
      - id
      - object
    StripeProduct:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        metadata:
          type:
          - object
        name:
          type:
          - string
        updated:
          type:
          - integer
        active:
          type:
          - boolean
        shippable:
          type:
          - boolean
          - "null"
        description:
          type:
          - string
          - "null"
        statement_descriptor:
          type:
          - string
          - "null"
        tax_code:
          type:
          - string
          - "null"
        unit_label:
          type:
          - string
          - "null"
        url:
          type:
          - string
          - "null"
        default_price:
          type:
          - string
          - object
          - "null"
        package_dimensions:
          type:
          - object
          - "null"
        tax_details:
          type:
          - object
          - "null"
        images:
          type:
          - array
          items: {}
        marketing_features:
          type:
          - array
          items: {}
        type:
          type:
          - string
      required:
      - id
      - object
    StripeRefund:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        metadata:
          type:
          - object
        amount:
          type:
          - integer
        currency:
          type:
          - string
        status:
          type:
          - string
        charge:
          type:
          - string
          - object
        destination_details:
          type:
          - object
        customer_account:
          type:
          - string
          - "null"
        reason:
          type:
          - string
          - "null"
        receipt_number:
          type:
          - string
          - "null"
        failure_reason:
          type:
          - string
        pending_reason:
          type:
          - string
        application:
          type:
          - string
          - object
          - "null"
        balance_transaction:
          type:
          - string
          - object
          - "null"
        customer:
          type:
          - string
          - object
          - "null"
        payment_intent:
          type:
          - string
          - object
          - "null"
        payment_method:
          type:
          - string
          - object
          - "null"
        source_transfer_reversal:
          type:
          - string
          - object
          - "null"
        transfer_reversal:
          type:
          - string
          - object
          - "null"
        failure_balance_transaction:
          type:
          - string
          - object
      required:
      - id
      - object
    StripeSetupIntent:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        metadata:
          type:
          - object
        payment_method_types:
          type:
          - array
          items: {}
        client_secret:
          type:
          - string
        status:
          type:
          - string
        usage:
          type:
          - string
        cancellation_reason:
          type:
          - string
          - "null"
        customer_account:
          type:
          - string
          - "null"
        description:
          type:
          - string
          - "null"
        application:
          type:
          - string
          - object
          - "null"
        customer:
          type:
          - string
          - object
          - "null"
        latest_attempt:
          type:
          - string
          - object
          - "null"
        mandate:
          type:
          - string
          - object
          - "null"
        on_behalf_of:
          type:
          - string
          - object
          - "null"
        payment_method:
          type:
          - string
          - object
          - "null"
        single_use_mandate:
          type:
          - string
          - object
          - "null"
        automatic_payment_methods:
          type:
          - object
          - "null"
        last_setup_error:
          type:
          - object
          - "null"
        managed_payments:
          type:
          - object
          - "null"
        next_action:
          type:
          - object
          - "null"
        payment_method_configuration_details:
          type:
          - object
          - "null"
        allowed_payment_method_types:
          type:
          - array
          - "null"
          items: {}
        excluded_payment_method_types:
          type:
          - array
          - "null"
          items: {}
        flow_directions:
          type:
          - array
          - "null"
          items: {}
        payment_method_options:
          type:
          - object
      required:
      - id
      - object
    StripeToken:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        card:
          type:
          - object
        client_ip:
          type:
          - string
          - "null"
        type:
          type:
          - string
        used:
          type:
          - boolean
      required:
      - id
      - object
    StripeWebhookEndpoint:
      type: object
      properties:
        id:
          type:
          - string
        object:
          type:
          - string
        created:
          type:
          - integer
        livemode:
          type:
          - boolean
        metadata:
          type:
          - object
        status:
          type:
          - string
        url:
          type:
          - string
        enabled_events:
          type:
          - array
          items: {}
        api_version:
          type:
          - string
          - "null"
        application:
          type:
          - string
          - "null"
        description:
          type:
          - string
          - "null"
      required:
      - id
      - object
    Transaction:
      type: object
      properties:
        transaction_id:
          type: string
          examples:
          - transaction_01a379d9-a170-796b-867a-a17096b67a21
        account_id:
          type: string
          examples:
          - account_01a379d9-a170-796b-867a-a17096b67a21
        type:
          $ref: "#/components/schemas/TransactionType"
        direction:
          $ref: "#/components/schemas/Direction"
        amount:
          type: string
          pattern: ^[0-9]+(\.[0-9]+)?$
          description: After a partial settlement, what settled.
          examples:
          - "100.00"
        original_amount:
          type: string
          pattern: ^[0-9]+(\.[0-9]+)?$
          description: What was first asked for.
          examples:
          - "100.00"
        currency:
          type: string
          pattern: ^[A-Z]{3}$
          examples:
          - USD
        status:
          $ref: "#/components/schemas/TransactionStatus"
        description:
          type:
          - string
          - "null"
        client_reference:
          type:
          - string
          - "null"
        card_id:
          type:
          - string
          - "null"
          examples:
          - card_01a379d9-a170-796b-867a-a17096b67a21
        merchant_name:
          type:
          - string
          - "null"
          minLength: 1
          maxLength: 2000
          pattern: \S
        decline_reason:
          anyOf:
          - $ref: "#/components/schemas/DeclineReason"
          - type: "null"
        refund_of:
          type:
          - string
          - "null"
          examples:
          - transaction_01a379d9-a170-796b-867a-a17096b67a21
          description: On a `refund`, the transaction that it undoes.
        version:
          type: integer
          format: int64
          description: >-
            Starts at 1, and rises with each update. Money moving through an account or a
            card is none.
        created_at:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updated_at:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
      required:
      - transaction_id
      - account_id
      - type
      - direction
      - amount
      - original_amount
      - currency
      - status
      - description
      - client_reference
      - card_id
      - merchant_name
      - decline_reason
      - refund_of
      - version
      - created_at
      - updated_at
      description: One account's side of a movement.
    TransactionList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/Transaction"
          description: Newest first.
        next_start_key:
          type:
          - string
          - "null"
          description: Send it as `start_key` for the next page. Null on the last one.
      required:
      - data
      - next_start_key
    TransactionStatus:
      type: string
      enum:
      - pending
      - settled
      - declined
      - reversed
      - refunded
      - expired
    TransactionType:
      type: string
      enum:
      - transfer
      - card
      - payment
      - refund
    Transfer:
      type: object
      properties:
        source_transaction:
          $ref: "#/components/schemas/Transaction"
        destination_transaction:
          $ref: "#/components/schemas/Transaction"
      required:
      - source_transaction
      - destination_transaction
    Transport:
      type: string
      enum:
      - rest
      - mcp
    WantedStatus:
      type: string
      enum:
      - settled
      - reversed
      - refunded
    WebhookAttempt:
      type: object
      properties:
        attemptedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        durationMs:
          type: integer
          format: uint64
          minimum: 0
        status:
          type:
          - integer
          - "null"
          format: uint16
          minimum: 0
          maximum: 65535
          description: The receiver's HTTP status, if it answered.
        response:
          type:
          - string
          - "null"
          description: The first 1,024 bytes of its answer. The built-in inbox gives none.
        error:
          type:
          - string
          - "null"
          description: Why there was no answer.
        retryAfter:
          type:
          - integer
          - "null"
          format: uint32
          minimum: 0
          description: The seconds that its `Retry-After` asked for. The next attempt comes no sooner.
      required:
      - attemptedAt
      - durationMs
      - status
      - response
      - error
    WebhookDelivery:
      type: object
      properties:
        id:
          type: string
          examples:
          - webhook_delivery_01mdwxk8bgf5nrcyn1e2bbcyh1
        version:
          type: integer
          format: int64
          description: Starts at 1, and rises with each change.
        createdAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updatedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        endpointId:
          type: string
          examples:
          - webhook_endpoint_01mdwxk8bgf5nrcyn1e2bbcyh1
        eventId:
          type: string
          examples:
          - event_01mdwxk8bgf5nrcyn1e2bbcyh1
          description: Also the `webhook-id` header of every attempt.
        eventType:
          type: string
        status:
          $ref: "#/components/schemas/DeliveryStatus"
        fault:
          anyOf:
          - $ref: "#/components/schemas/Action"
          - type: "null"
          description: The sandbox fault that made or changed this delivery.
        nextAttemptAt:
          type:
          - string
          - "null"
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        attempts:
          type: array
          items:
            $ref: "#/components/schemas/WebhookAttempt"
          description: Oldest first.
      required:
      - id
      - version
      - createdAt
      - updatedAt
      - endpointId
      - eventId
      - eventType
      - status
      - fault
      - nextAttemptAt
      - attempts
      description: What every resource in Cleo's conventions starts with.
    WebhookDeliveryPage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/WebhookDelivery"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    WebhookEndpoint:
      type: object
      properties:
        id:
          type: string
          examples:
          - webhook_endpoint_01mdwxk8bgf5nrcyn1e2bbcyh1
        version:
          type: integer
          format: int64
          description: Starts at 1, and rises with each change.
        createdAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updatedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        url:
          type: string
          description: An http or https URL, or `inbox:NAME` for the built-in inbox.
          examples:
          - inbox:app
        events:
          type: array
          items:
            type: string
          description: Event types, or patterns such as `payment.*`.
        enabled:
          type: boolean
      required:
      - id
      - version
      - createdAt
      - updatedAt
      - url
      - events
      - enabled
      description: What every resource in Cleo's conventions starts with.
    WebhookEndpointPage:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: "#/components/schemas/WebhookEndpoint"
          description: Newest first.
        nextCursor:
          type:
          - string
          - "null"
          description: Send it as `cursor` for the next page. Null on the last one.
      required:
      - data
      - nextCursor
    WebhookEndpointWithSecret:
      type: object
      properties:
        id:
          type: string
          examples:
          - webhook_endpoint_01mdwxk8bgf5nrcyn1e2bbcyh1
        version:
          type: integer
          format: int64
          description: Starts at 1, and rises with each change.
        createdAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        updatedAt:
          type: string
          format: date-time
          examples:
          - "2027-03-01T14:00:00.000Z"
        url:
          type: string
          description: An http or https URL, or `inbox:NAME` for the built-in inbox.
          examples:
          - inbox:app
        events:
          type: array
          items:
            type: string
          description: Event types, or patterns such as `payment.*`.
        enabled:
          type: boolean
        secret:
          type: string
          pattern: ^whsec_[A-Za-z0-9+/]+=*$
          description: For a Standard Webhooks verifier. It is not shown again.
      required:
      - id
      - version
      - createdAt
      - updatedAt
      - url
      - events
      - enabled
      - secret
      description: What every resource in Cleo's conventions starts with.
