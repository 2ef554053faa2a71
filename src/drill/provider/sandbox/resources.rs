//! The amount, payee and memo of a call that moves money, read from the resources that it names.

use std::collections::HashMap;

use anyhow::Context;
use serde_json::{Map, Value};

use super::controls::Controls;
use crate::history::{Call, Money};
use crate::operation::Method;
use crate::primitives::path;

pub(super) type Fields = Map<String, Value>;

/// The resources that have been read, by path. One that is gone has no fields.
pub(super) type Resources = HashMap<String, Fields>;

impl Controls {
    /// The fields of what the call made or acted on, beside those of its request.
    pub(super) async fn fields_of(
        &self,
        call: &Call,
        resources: &mut Resources,
    ) -> anyhow::Result<Fields> {
        let acted_on = call
            .once_for()
            .and_then(|(field, id)| self.path_of(field, &id));
        let mut fields = match call.location.clone().or(acted_on) {
            Some(path) => self.read(path, resources).await?,
            None => Fields::new(),
        };
        if let Value::Object(request) = call.request() {
            fields.extend(request);
        }
        Ok(fields)
    }

    pub(super) async fn money_of(
        &self,
        call: &Call,
        fields: &Fields,
        resources: &mut Resources,
    ) -> anyhow::Result<Money> {
        let text = |fields: &Fields, names: &[&str]| {
            let found = names.iter().find_map(|name| fields.get(*name)?.as_str());
            found.map(|text| text.replace(&self.run, "$PLAYMONEY_RUN"))
        };
        let movements = call.movements().context("a call has no dialect")?;
        let (mut parties, mut last4) = (Vec::new(), None);
        for &field in call.money_fields().map_or(&[][..], |money| money.parties) {
            let Some(value) = text(fields, &[field]) else {
                continue;
            };
            let Some(path) = self.path_of(field, &value) else {
                parties.push(value);
                continue;
            };
            let party = self.read(path, resources).await?;
            parties.extend(text(&party, movements.name_fields));
            let account = party.get("bankAccount").and_then(Value::as_object);
            last4 = last4.or(account.and_then(|it| text(it, &["last4"])));
        }
        let noun = call.money_fields().map_or("", |money| money.noun);
        Ok(Money {
            payee: match (noun, parties.as_slice()) {
                (_, []) => None,
                (_, [from]) if movements.buyers.is_some() => Some(format!("from {from}")),
                ("deposit", [from]) => Some(format!("from {from}")),
                ("transfer", [from, to]) => Some(format!("from {from} to {to}")),
                _ => Some(format!("to {}", parties.join(", "))),
            },
            last4,
            memo: text(fields, movements.memo_fields),
            ..Money::new(noun, call.sum_in(&Value::Object(fields.clone())))
        })
    }

    /// Where to get the resource that a field such as `contactId` or `to_account_id` names.
    fn path_of(&self, field: &str, id: &str) -> Option<String> {
        let is_plain = id
            .bytes()
            .all(|it| it.is_ascii_alphanumeric() || b"_-".contains(&it));
        let reads = self
            .catalog
            .operations
            .iter()
            .filter(|it| is_plain && it.method == Method::Get);
        reads
            .filter_map(|it| it.path.rsplit_once('/'))
            .find_map(|(collection, last)| {
                let parameter = path::parameter(last).filter(|&it| it != "id")?;
                field
                    .ends_with(parameter)
                    .then(|| format!("{collection}/{id}"))
            })
    }

    async fn read(&self, path: String, resources: &mut Resources) -> anyhow::Result<Fields> {
        if let Some(known) = resources.get(&path) {
            return Ok(known.clone());
        }
        let found = self
            .client
            .send_if_found(reqwest::Method::GET, &path)
            .await?;
        let Some(Value::Object(fields)) = found else {
            return Ok(Fields::new());
        };
        resources.insert(path, fields.clone());
        Ok(fields)
    }
}
