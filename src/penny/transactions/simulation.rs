//! Card purchases and outside payments: held while pending, then settled, released or refunded.

use std::time::Duration;

use super::input::{NewCardTransaction, NewPaymentTransaction, TransactionUpdate, WantedStatus};
use super::model::{DeclineReason, Direction, Type};
use super::status::Action;
use super::{Status, Transaction, post};
use crate::engine::books::{Books, Job};
use crate::engine::ledger;
use crate::engine::records::Record;
use crate::operation::Created;
use crate::penny::cards;
use crate::penny::conventions::amount_in;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::id::Id;
use crate::primitives::money::{Amount, DecimalAmount};

const CARD_HOLD_LASTS: Duration = Duration::from_hours(7 * 24);

pub static EXPIRE: Job = Job {
    name: "card_hold",
    moves_money: false,
    run: |books, id| Box::pin(expire(books, Id::new(id))),
};

pub async fn card(books: &mut Books, input: NewCardTransaction) -> Result<Created<Transaction>> {
    let mut card = books.load(&input.card_id).await?;
    let account = books.load(&card.account_id).await?;
    let amount = amount_in(account.currency, "amount", input.amount)?;
    let [available] = ledger::balances(books, [&account.available()]).await?;
    let decline_reason = match card.status {
        cards::Status::Frozen => Some(DeclineReason::CardFrozen),
        cards::Status::Closed => Some(DeclineReason::CardClosed),
        cards::Status::Active if available < amount.get() => Some(DeclineReason::InsufficientFunds),
        cards::Status::Active if !card.has_room_for(amount) => {
            Some(DeclineReason::SpendLimitExceeded)
        }
        cards::Status::Active => None,
    };

    let purchase = Transaction {
        status: decline_reason.map_or(Status::Pending, |_| Status::Declined),
        description: Some(input.merchant_name.as_str().to_owned()),
        client_reference: input.client_reference,
        card_id: Some(input.card_id),
        merchant_name: Some(input.merchant_name),
        decline_reason,
        ..Transaction::pending(books, &account, Type::Card, Direction::Debit, amount)
    };
    if purchase.status == Status::Pending {
        post(
            books,
            &purchase,
            account.available(),
            account.held(),
            amount,
        )
        .await?;
        card.add_to_spent(amount.get());
        books.update(&card)?;
        books.schedule(&EXPIRE, purchase.id(), books.now() + CARD_HOLD_LASTS);
    }
    books.create(&purchase)?;
    Ok(Created::within("/transactions", purchase))
}

pub async fn payment(
    books: &mut Books,
    input: NewPaymentTransaction,
) -> Result<Created<Transaction>> {
    let account = books.load(&input.account_id).await?;
    let amount = amount_in(account.currency, "amount", input.amount)?;
    let payment = Transaction {
        description: input.description,
        client_reference: input.client_reference,
        ..Transaction::pending(books, &account, Type::Payment, input.direction, amount)
    };
    if payment.direction == Direction::Debit {
        post(books, &payment, account.available(), account.held(), amount).await?;
    }
    books.create(&payment)?;
    Ok(Created::within("/transactions", payment))
}

pub async fn update(books: &mut Books, input: TransactionUpdate) -> Result<Transaction> {
    let action = match (input.status, input.amount) {
        (WantedStatus::Settled, _) => Action::Settle,
        (WantedStatus::Reversed, None) => Action::Reverse,
        (WantedStatus::Refunded, None) => Action::Refund,
        (_, Some(_)) => {
            return Err(Error::invalid(
                "amount",
                "goes only with the status `settled`",
            ));
        }
    };
    let transaction = books.load(&input.transaction_id).await?;
    let settles_for = input
        .amount
        .map(|it| amount_in(transaction.currency, "amount", it))
        .transpose()?;
    if settles_for.is_some_and(|amount| amount.get() > transaction.original_amount.minor_units()) {
        let problem = format_args!(
            "must be at most the pending {}",
            transaction.original_amount
        );
        return Err(Error::invalid("amount", problem));
    }
    if transaction.kind == Type::Transfer {
        return Err(
            Code::InvalidState.because("A transfer is final. To undo it, transfer the money back.")
        );
    }
    transaction.revision.check(input.version)?;
    apply(books, transaction, action, settles_for).await
}

async fn expire(books: &mut Books, id: Id<Transaction>) -> Result<()> {
    let transaction = books.load(&id).await?;
    apply(books, transaction, Action::Expire, None)
        .await
        .map(drop)
}

async fn apply(
    books: &mut Books,
    mut transaction: Transaction,
    action: Action,
    settles_for: Option<Amount>,
) -> Result<Transaction> {
    let status = transaction.status.after(action)?;
    let account = books.load(&transaction.account_id).await?;
    let whole = transaction.amount.minor_units();
    // What is still spent, or received, afterwards.
    let stands = match action {
        Action::Settle => settles_for.map_or(whole, Amount::get),
        Action::Reverse | Action::Expire | Action::Refund => 0,
    };

    let (available, held, outside) = (account.available(), account.held(), account.outside());
    let movements = match (transaction.direction, action) {
        (Direction::Debit, Action::Refund) => vec![(outside, available, whole)],
        (Direction::Credit, Action::Refund) => vec![(available, outside, whole)],
        (Direction::Debit, _) => vec![
            (held.clone(), outside, stands),
            (held, available, whole - stands),
        ],
        (Direction::Credit, _) => vec![(outside, available, stands)],
    };
    for (from, to, minor_units) in movements {
        if let Ok(amount) = Amount::new(minor_units) {
            post(books, &transaction, from, to, amount).await?;
        }
    }
    if let Some(card_id) = &transaction.card_id {
        let mut card = books.load(card_id).await?;
        card.add_to_spent(stands - whole);
        books.update(&card)?;
        books.unschedule(transaction.id());
    }

    if action == Action::Settle {
        transaction.amount = DecimalAmount::of(stands, transaction.currency);
    }
    transaction.status = status;
    books.revise(&mut transaction, status)?;
    if action == Action::Refund {
        // With no event of its own: the one above tells of the refund.
        let refund = transaction.refund(books);
        books.insert(&refund)?;
    }
    Ok(transaction)
}
