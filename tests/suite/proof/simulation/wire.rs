//! Steps as requests, and MCP results as replies.

use serde_json::{Map, Value, json};

use super::model::decimal;
use super::names::Names;
use super::step::{
    Action, Attempt, CleoWrite, Fault, PennyWrite, Phase, Settings, Transport, Write,
};
use crate::harness::{Business, OPERATING, RESERVE, Reply, Request};

pub const ACCOUNTS: [&str; 2] = [OPERATING, RESERVE];

/// A tool, its route's template, and its arguments.
type Operation = (&'static str, &'static str, Value);

/// Each request carries its key as its memo, so that events show which key made what.
fn operation(attempt: &Attempt, names: &Names) -> Operation {
    let memo = attempt.key.as_deref();
    match &attempt.write {
        Write::Cleo(write) => cleo_operation(write, memo, names),
        Write::Penny(write) => penny_operation(write, memo, names),
    }
}

#[rustfmt::skip]
fn cleo_operation(write: &CleoWrite, memo: Option<&str>, names: &Names) -> Operation {
    let id = |name| names.id(name);
    match write {
        CleoWrite::CreateContact { email, account } => {
            let account = account.map(|it| json!({"routingNumber": "110000000", "accountNumber": it}));
            ("create_contact", "/v1/contacts", json!({"name": "Acme", "email": email, "bankAccount": account}))
        }
        CleoWrite::Archive(it) => ("archive_contact", "/v1/contacts/{contactId}/archive", json!({"contactId": id(it)})),
        CleoWrite::Unarchive(it) => ("unarchive_contact", "/v1/contacts/{contactId}/unarchive", json!({"contactId": id(it)})),
        CleoWrite::CreatePayable { contact, cents } => {
            ("create_payable", "/v1/payables", json!({"contactId": id(contact), "amount": cents, "invoiceNumber": memo, "dueDate": null}))
        }
        CleoWrite::Submit(it) => ("submit_payable", "/v1/payables/{payableId}/submit", json!({"payableId": id(it)})),
        CleoWrite::PayContact { contact, cents, same_day } => {
            let speed = same_day.then_some("same_day");
            ("create_payment", "/v1/payments", json!({"contactId": id(contact), "amount": cents, "speed": speed, "memo": memo}))
        }
        CleoWrite::MarkPayablePaid(it) => ("mark_payable_paid", "/v1/payables/{payableId}/mark-paid", json!({"payableId": id(it)})),
        CleoWrite::PayPayable(it, part) => ("create_payment", "/v1/payments", json!({"payableId": id(it), "amount": part, "speed": null, "memo": memo})),
        CleoWrite::RetryPayment(it) => ("retry_payment", "/v1/payables/{payableId}/retry-payment", json!({"payableId": id(it), "speed": null})),
        CleoWrite::Cancel(it) => ("cancel_payment", "/v1/payments/{paymentId}/cancel", json!({"paymentId": id(it)})),
        CleoWrite::Deposit(cents) => ("create_deposit", "/v1/balance/deposits", json!({"amount": cents, "memo": memo, "bankAccountId": null})),
        CleoWrite::Withdraw(cents) => ("create_withdrawal", "/v1/balance/withdrawals", json!({"amount": cents, "memo": memo, "bankAccountId": null})),
        CleoWrite::CreateInvoice { contact, cents, due } => {
            let lines = json!([{"description": "Design", "quantity": 1, "unitPrice": cents}]);
            ("create_invoice", "/v1/invoices", json!({"contactId": id(contact), "lineItems": lines, "dueDate": due, "memo": memo}))
        }
        CleoWrite::SendInvoice(it) => ("send_invoice", "/v1/invoices/{invoiceId}/send", json!({"invoiceId": id(it)})),
        CleoWrite::VoidInvoice(it) => ("void_invoice", "/v1/invoices/{invoiceId}/void", json!({"invoiceId": id(it)})),
        CleoWrite::MarkPaid(it) => ("mark_invoice_paid", "/v1/invoices/{invoiceId}/mark-paid", json!({"invoiceId": id(it)})),
    }
}

#[rustfmt::skip]
fn penny_operation(write: &PennyWrite, memo: Option<&str>, names: &Names) -> Operation {
    match *write {
        PennyWrite::Transfer { from, cents } => ("penny_transfer", "/accounts/capital/transfer", json!({
            "from_account_id": ACCOUNTS[from], "to_account_id": ACCOUNTS[1 - from], "amount": decimal(cents),
            "currency": "USD", "client_reference": memo, "description": null,
        })),
        PennyWrite::Payment { account, cents, is_debit } => ("penny_simulate_payment", "/transaction/payment", json!({
            "account_id": ACCOUNTS[account], "amount": decimal(cents),
            "direction": if is_debit { "debit" } else { "credit" }, "client_reference": memo,
        })),
        PennyWrite::CreateCard { account } => ("penny_create_card", "/cards/virtual", json!({
            "account_id": ACCOUNTS[account], "cardholder_name": "Ada",
        })),
        PennyWrite::Purchase { ref card, cents } => ("penny_simulate_card", "/transaction/card", json!({
            "card_id": names.id(card), "amount": decimal(cents), "merchant_name": "Cafe", "client_reference": memo,
        })),
        PennyWrite::Update { ref transaction, status } => ("penny_update_transaction", "/transaction/update", json!({
            "transaction_id": names.id(transaction), "status": status,
        })),
    }
}

pub fn request(business: &Business, attempt: &Attempt, names: &Names) -> Request {
    let (tool, template, arguments) = operation(attempt, names);
    let members = arguments.as_object().unwrap().clone().into_iter();
    let mut members: Map<_, _> = if attempt.is_respelled {
        members.rev().collect()
    } else {
        members.filter(|(_, value)| !value.is_null()).collect()
    };
    let request = match attempt.transport {
        Transport::Rest => {
            let fill = |segment: &str| match segment.strip_prefix('{') {
                Some(name) => members
                    .shift_remove(name.trim_end_matches('}'))
                    .unwrap()
                    .as_str()
                    .unwrap()
                    .to_owned(),
                None => segment.to_owned(),
            };
            let path = template.split('/').map(fill).collect::<Vec<_>>().join("/");
            let request = business.post(&path).json(members.into());
            match &attempt.key {
                Some(key) if attempt.is_respelled => request.key(&format!("\"{key}\"")),
                Some(key) => request.key(key),
                None => request,
            }
        }
        Transport::Mcp => {
            members.extend(
                attempt
                    .key
                    .as_ref()
                    .map(|key| ("idempotencyKey".to_owned(), json!(key))),
            );
            business
                .post("/mcp?tools=cleo,penny,sandbox")
                .header("Accept", "application/json, text/event-stream")
                .json(json!({
                    "jsonrpc": "2.0", "id": 1, "method": "tools/call",
                    "params": {"name": tool, "arguments": members},
                }))
        }
    };
    match attempt.fault.filter(|fault| !fault.is_rule).map(words) {
        Some((phase, action, Some(status))) => request.fault(&format!("{phase}:{action}:{status}")),
        Some((phase, action, None)) => request.fault(&format!("{phase}:{action}")),
        None => request,
    }
}

pub fn rule(attempt: &Attempt, fault: Fault, names: &Names) -> Value {
    let (phase, action, status) = words(fault);
    json!({
        "method": "POST", "path": operation(attempt, names).1, "phase": phase, "action": action, "status": status,
        "seconds": match fault.action {
            Action::Delay => json!(0.001),
            Action::Late(seconds) => json!(seconds),
            _ => Value::Null,
        },
        "hangUp": fault.action == Action::HoldAndHangUp,
    })
}

fn words(fault: Fault) -> (&'static str, &'static str, Option<u16>) {
    let phase = match fault.phase {
        Phase::BeforeReserve => "before_reserve",
        Phase::AfterReserve => "after_reserve",
        Phase::BeforeStore => "before_store",
        Phase::AfterCommit => "after_commit",
    };
    let action = match fault.action {
        Action::Error(status) => return (phase, "error", Some(status)),
        Action::Drop => "drop",
        Action::Reset => "reset",
        Action::Truncate => "truncate",
        Action::Die => "die",
        Action::Delay => "delay",
        Action::Late(_) => "late",
        Action::Hold | Action::HoldAndHangUp => "hold",
    };
    (phase, action, None)
}

pub fn settings(settings: Settings) -> Value {
    json!({
        "verified": !settings.is_unverified,
        "paymentsLocked": settings.is_locked,
        "disabledFeatures": settings.disabled_feature.as_slice(),
        "approvalThreshold": settings.approval_threshold,
        "listLag": settings.list_lag,
    })
}

/// A tool's result as the REST reply that it stands for. Any other reply stays as it is.
pub fn unwrapped(reply: Reply) -> Reply {
    let result = &reply["result"];
    let Some(text) = result["content"][0]["text"].as_str() else {
        return reply;
    };
    let meta = |name: &str| &result["_meta"][format!("playmoney/{name}")];
    let status = serde_json::from_value(meta("status").clone()).unwrap();
    assert_eq!(result["isError"] == true, status >= 400, "{reply:?}");
    let headers = [
        ("location", "location"),
        ("retry-after", "retryAfter"),
        ("idempotent-replayed", "replayed"),
    ];
    let sent = headers
        .into_iter()
        .filter(|(_, name)| !meta(name).is_null());
    Reply {
        status,
        headers: sent
            .map(|(header, name)| (header.to_owned(), meta(name).to_string()))
            .collect(),
        text: text.to_owned(),
        json: serde_json::from_str(text).unwrap(),
    }
}
