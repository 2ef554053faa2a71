openapi: "3.1.0"
info:
  title: playmoney
  version: "0.2.0"
  description: |-
    A mock payments API with two dialects over one ledger. **Cleo** routes are under `/v1`, in camelCase and whole cents. **Penny** routes are in snake_case and decimal strings. The controls under `/_sandbox` move the clock, inject faults and show what happened.

    Any bearer token works, and each token has a business of its own. playmoney is not affiliated with Cleo Pay or Penny: only their rules for idempotency keys, and the routes named with those rules, are theirs.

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
- name: "Sandbox: business"
- name: "Sandbox: clock"
- name: "Sandbox: faults"
- name: "Sandbox: outcomes"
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
      summary: Pay a contact, or an approved payable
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
                  description: An approved payable, to pay in full. Send this, or `contactId` and `amount`.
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
                  description: Whole cents.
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
      description: It makes a new payment, to the contact's current bank account.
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
      summary: Mark a sent invoice as paid elsewhere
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
                    deposit from 0001 fails.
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
      summary: List the events of both dialects, whether or not an endpoint wanted them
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
  /_sandbox/reset:
    post:
      operationId: sandbox_reset
      tags:
      - "Sandbox: business"
      summary: Go back to the fixture last loaded, or to a new business's state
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
  "/_sandbox/invoices/{id}/pay":
    post:
      operationId: sandbox_pay_invoice
      tags:
      - "Sandbox: outcomes"
      summary: Pay a sent invoice into the balance, as its payment page does
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - invoice_01mdwxk8bgf5nrcyn1e2bbcyh1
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
        payable.processing, payable.paid, payable.payment_failed, payable.updated,
        payable.void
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
        invoice.created, invoice.sent, invoice.overdue, invoice.paid, invoice.void,
        invoice.updated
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
                  - invoice.paid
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
          description: Its attempts to move money, in either dialect.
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
        type:
          $ref: "#/components/schemas/BalanceTransactionType"
        status:
          $ref: "#/components/schemas/BalanceTransactionStatus"
        amount:
          type: integer
          format: int64
          description: In cents, and negative if money leaves.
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
          description: The payment, invoice or withdrawal behind it.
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
      required:
      - id
      - version
      - createdAt
      - updatedAt
      - externalId
      - type
      - status
      - amount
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
      - rateLimit
      - listLag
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
      - status
      - overdue
      - contactId
      - lineItems
      - total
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
          description: Oldest first.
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
            only `outside` accounts are negative.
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
          description: How many entries each section made, repeats included.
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
            deposit from 0001 fails.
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

        `executed`: It ran and succeeded, whatever the client was then told.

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
      required:
      - id
      - version
      - createdAt
      - updatedAt
      - externalId
      - status
      - contactId
      - amount
      - currency
      - lineItems
      - dueDate
      - invoiceNumber
      - memo
      - paymentId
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
          description: A page where the invoice can be paid, once.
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
    Speed:
      type: string
      enum:
      - standard
      - same_day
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
