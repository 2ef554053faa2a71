//! Which business a token belongs to. The first use of a token opens one.

use std::sync::Arc;

use super::books::Books;
use super::business::{Business, BusinessId};
use super::state::Engine;
use super::system;
use super::tenant::Tenant;
use super::token::Token;
use crate::db::{Tx, params};
use crate::primitives::error::{Code, Error, Result};

const CACHED_TOKENS: usize = 10_000;

impl Engine {
    pub fn tenant(self: &Arc<Self>, id: BusinessId) -> Tenant {
        let engine = Arc::clone(self);
        Tenant { engine, id }
    }

    /// The token's business, which is opened now if the token is new and the server is not hosted.
    pub async fn sign_in(self: &Arc<Self>, token: &Token) -> Result<Tenant> {
        if let Some(&id) = self.known_tokens.lock().get(token) {
            return Ok(self.tenant(id));
        }
        let tenant = match self.find(token).await? {
            Some(tenant) => tenant,
            None if self.setup.admin_token.is_some() => return Err(unknown_token()),
            None => self.open_business(Some(token.clone())).await?,
        };
        let mut cache = self.known_tokens.lock();
        if cache.len() >= CACHED_TOKENS {
            cache.clear();
        }
        cache.insert(token.clone(), tenant.id);
        Ok(tenant)
    }

    /// The token's business, if it has one.
    pub async fn find(self: &Arc<Self>, token: &Token) -> Result<Option<Tenant>> {
        let rows = self.db.query(FIND, params![token.digest()]).await?;
        let id = rows
            .into_iter()
            .next()
            .map(|mut row| row.int())
            .transpose()?;
        Ok(id.map(|id| self.tenant(BusinessId(id))))
    }

    pub fn forget(&self, token: &Token) {
        self.known_tokens.lock().remove(token);
    }

    /// Opens a business, unless a racing call has just opened one for the same token.
    pub async fn open_business(self: &Arc<Self>, token: Option<Token>) -> Result<Tenant> {
        let setup = Arc::clone(&self.setup);
        let open = async move |mut tx: Tx| {
            let id = BusinessId(system::random_number());
            if let Some(token) = token {
                let owner = give_token(&mut tx, &token, id).await?;
                if owner != id {
                    return tx.commit().await.map(|()| owner);
                }
            }
            tx.write(
                "INSERT INTO businesses (id, document, seen_wall) VALUES ($1, $2, $3)",
                params![
                    id,
                    serde_json::to_string(&Business::new(0))?,
                    system::wall_time()
                ],
            );
            let (mut books, _) = Books::open(tx, id, setup, async |_| Ok(())).await?;
            books.add_opening_data().await?;
            books.close().await?;
            Ok(id)
        };
        Ok(self.tenant(self.db.transact(None, open).await?))
    }
}

const FIND: &str = "SELECT business_id FROM tokens WHERE digest = $1";

/// Gives the token to `business` unless it is taken, and returns whose it is.
async fn give_token(tx: &mut Tx, token: &Token, business: BusinessId) -> Result<BusinessId> {
    tx.write(
        "INSERT INTO tokens (digest, business_id) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        params![token.digest(), business],
    );
    let row = tx.query_first(FIND, params![token.digest()]).await?;
    let mut row = row.ok_or_else(|| Error::unavailable("The token's business was just deleted"))?;
    row.int().map(BusinessId)
}

/// Lets this token in too.
pub async fn add_token(books: &mut Books, secret: &str) -> Result<()> {
    let fits_a_header = secret.bytes().all(|byte| byte.is_ascii_graphic());
    let token = Token::parse(secret).ok().filter(|_| fits_a_header);
    let token = token.ok_or_else(|| {
        let problem =
            "must be ASCII with no space, and not start with `invalid` or contain `_live_`";
        Error::invalid("token", problem)
    })?;
    if give_token(&mut books.tx, &token, books.id).await? != books.id {
        let message = "This token has a business already. Choose another, or leave `token` out.";
        return Err(Code::InvalidState.because(message));
    }
    Ok(())
}

/// Removes the business with its data and its tokens.
pub fn delete_business(books: &mut Books) {
    books.wipe();
    books.empty_tables(&["tokens", "fixtures"]);
    let sql = "DELETE FROM businesses WHERE id = $1";
    books.tx.write(sql, params![books.id]);
}

fn unknown_token() -> Error {
    Code::Unauthorized.because(
        "This server is hosted, and no business has this token. Its admin makes one with \
         POST /_sandbox/businesses.",
    )
}
