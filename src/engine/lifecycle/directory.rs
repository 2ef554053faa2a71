//! Which business a token belongs to. The first use of a token opens one.

use std::sync::Arc;

use crate::db::{Tx, params};
use crate::engine::access::token::Token;
use crate::engine::books::Books;
use crate::engine::business::{Business, BusinessId};
use crate::engine::server::state::Engine;
use crate::engine::server::tenant::Tenant;
use crate::engine::system;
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

    /// Refuses a token that a hosted server does not know, before any work is done for it.
    pub async fn refuse_stranger(self: &Arc<Self>, token: &Token) -> Result<()> {
        if (self.setup.admin_token.as_ref()).is_some_and(|admin| admin != token) {
            self.sign_in(token).await?;
        }
        Ok(())
    }

    /// The token's business, if it has one.
    pub async fn find(self: &Arc<Self>, token: &Token) -> Result<Option<Tenant>> {
        let sql = "SELECT business_id FROM tokens WHERE digest = $1";
        let mut rows = self.db.query(sql, params![token.digest()]).await?;
        let id = rows.pop().map(|mut row| row.int()).transpose()?;
        Ok(id.map(|id| self.tenant(BusinessId(id))))
    }

    pub fn forget(&self, token: &Token) {
        self.known_tokens.lock().remove(token);
    }

    /// Opens a business, unless a racing call has just opened one for the same token.
    pub async fn open_business(self: &Arc<Self>, token: Option<Token>) -> Result<Tenant> {
        let id = BusinessId(system::random_number());
        self.open_as(id, token, Books::add_opening_data).await
    }

    /// Opens and fills a business in one transaction. If the token is taken, it returns its owner.
    pub async fn open_as(
        self: &Arc<Self>,
        id: BusinessId,
        token: Option<Token>,
        fill: impl AsyncFnOnce(&mut Books) -> Result<()> + Send + 'static,
    ) -> Result<Tenant> {
        let setup = Arc::clone(&self.setup);
        let open = async move |mut tx: Tx| {
            if let Some(token) = token {
                let row = tx
                    .execute(GIVE_TOKEN, params![token.digest(), id])
                    .await?
                    .pop();
                let owner = row.map_or(Ok(id.0), |mut row| row.int())?;
                if owner != id.0 {
                    return Ok(BusinessId(owner));
                }
            }
            let document = serde_json::to_string(&Business::new(0))?;
            let sql = "INSERT INTO businesses (id, document, seen_wall) VALUES ($1, $2, $3)";
            tx.execute(sql, params![id, document, system::wall_time()])
                .await?;
            let mut books = Books::open(tx, id, setup, async |_| Ok(())).await?;
            fill(&mut books).await?;
            books.close(()).await?;
            Ok(id)
        };
        Ok(self.tenant(self.db.transact(None, open).await?))
    }
}

/// Gives a token to a business unless it is taken, and returns whose it is.
const GIVE_TOKEN: &str = "INSERT INTO tokens (digest, business_id) VALUES ($1, $2) \
                          ON CONFLICT (digest) DO UPDATE SET digest = $1 RETURNING business_id";

/// Lets this token into a business.
pub async fn add_token(books: &mut Books, business: BusinessId, secret: &str) -> Result<()> {
    let fits_a_header = secret.bytes().all(|byte| byte.is_ascii_graphic());
    let token = Token::parse(secret).ok().filter(|_| fits_a_header);
    let token = token.ok_or_else(|| {
        let problem =
            "must be ASCII with no space, and not start with `invalid` or contain `_live_`";
        Error::invalid("token", problem)
    })?;
    let row = books
        .execute(GIVE_TOKEN, params![token.digest(), business])
        .await?
        .pop();
    if row.map(|mut row| row.int()).transpose()? != Some(business.0) {
        let message = "This token has a business already. Choose another, or leave `token` out.";
        return Err(Code::InvalidState.because(message));
    }
    Ok(())
}

fn unknown_token() -> Error {
    Code::Unauthorized.because(
        "This server is hosted, and no business has this token. Its admin makes one with \
         POST /_sandbox/businesses.",
    )
}
