//! Checking the token and its account.

use std::io;

use tokio::time;

use crate::{
    Error,
    api::{Api, ApiError, Request, User},
    log::log,
};

pub(crate) const HOW_TO_GET_A_TOKEN: &str = "Sign in as the bot, create a token at \
    https://lichess.org/account/oauth/token/create?scopes[]=bot:play and put it in LICHESS_BOT_TOKEN";

/// The bot's account. Waits for as long as Lichess cannot be reached: a service may start before the network does.
pub(crate) async fn sign_in(api: &Api) -> Result<User, Error> {
    let mut failures = 0;
    let account = loop {
        match check(api).await {
            Ok(checked) => break checked?,
            Err(error) => {
                failures += 1;
                log!("cannot check the account, and will try again: {error}");
                time::sleep(error.pause().unwrap_or(api.waits.backoff(failures))).await;
            }
        }
    };
    if !account.is_bot() {
        return Err(Error::NotABot(account.name()));
    }
    api.introduce(&account);
    Ok(account)
}

pub(crate) async fn upgrade(api: &Api, confirm: impl FnOnce(&str) -> io::Result<bool>) -> Result<String, Error> {
    let checked = async || check(api).await.map_err(|error| Error::Account(error.to_string()))?;
    let account = checked().await?;
    if account.is_bot() {
        return Ok(account.name());
    }
    if !confirm(&account.name())? {
        return Err(Error::Unconfirmed);
    }
    // The title says whether it worked, whatever became of the answer.
    let answer = api.send(&Request::upgrade()).await;
    match (checked().await?.is_bot(), answer) {
        (true, _) => Ok(account.name()),
        (false, Err(error)) if error.is_final() => Err(Error::UpgradeRefused(error.to_string())),
        (false, Err(error)) => Err(Error::Account(error.to_string())),
        (false, Ok(_)) => Err(Error::NotABot(account.name())),
    }
}

/// The outer error may pass; the inner one is for the user to fix.
async fn check(api: &Api) -> Result<Result<User, Error>, ApiError> {
    let look = async || match api.token_scopes().await? {
        None => Ok(Err(Error::UnknownToken)),
        Some(scopes) if !scopes.split(',').any(|scope| scope.trim() == "bot:play") => Ok(Err(Error::MissingScope)),
        Some(_) => api.account().await.map(Ok),
    };
    match look().await {
        Err(ApiError::Refused { status: 401, .. }) => Ok(Err(Error::UnknownToken)),
        Err(error) if error.is_final() => Ok(Err(Error::Account(error.to_string()))),
        other => other,
    }
}
