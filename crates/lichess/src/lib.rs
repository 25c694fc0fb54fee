//! Kaligono as a Lichess bot.
//!
//! One thread does all the talking. The lobby follows the account's event stream and hands out slots, and a player
//! follows each game's stream while the engine searches on threads of its own. No answer to a request is trusted:
//! each part compares what its stream shows with what it wants, and asks again until the two agree.

mod account;
mod api;
mod archive;
mod config;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod game;
mod lobby;
mod log;
mod signals;
mod waits;

use std::{io, sync::Arc};

use kaligono_engine::{Engine, EngineError};
use tokio::runtime;

use crate::{
    api::{Api, User},
    archive::Archive,
    game::Engines,
    lobby::Lobby,
    log::log,
    signals::Signals,
};
pub use crate::{
    api::{Site, TOKEN_VARIABLE},
    config::{Config, ConfigError},
};

/// Why the bot cannot start. Once it has started, nothing stops it but a signal.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Error {
    #[error("{TOKEN_VARIABLE} is not set. {}", account::HOW_TO_GET_A_TOKEN)]
    NoToken,
    #[error("{TOKEN_VARIABLE} holds spaces or other characters that no token has. Copy the token again")]
    MalformedToken,
    #[error("Lichess does not know the token: it is mistyped, revoked or expired. {}", account::HOW_TO_GET_A_TOKEN)]
    UnknownToken,
    #[error("the token lacks the bot:play scope. {}", account::HOW_TO_GET_A_TOKEN)]
    MissingScope,
    #[error("{0} is not a BOT account. If it has never played a game, `kaligono lichess upgrade` makes it one")]
    NotABot(String),
    #[error("the name was not typed, so the account is unchanged")]
    Unconfirmed,
    #[error("Lichess refused the upgrade ({0}). Only an account that has never played can be a bot: make a new one")]
    UpgradeRefused(String),
    #[error("the URL must be an address such as https://lichess.org, with no user name, query or fragment")]
    BadUrl,
    #[error("plain HTTP would show the token to the network, so it is allowed only to this computer. Use https")]
    PlainHttp,
    #[error("waits can be shortened only for a server on this computer")]
    HurriedRemote,
    #[error("cannot check the account: {0}")]
    Account(String),
    #[error("cannot set up HTTPS")]
    Client(#[source] reqwest::Error),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Library(#[from] kaligono_library::Error),
    #[error(transparent)]
    System(#[from] io::Error),
}

/// What the lobby and all the players share.
struct Bot {
    api: Api,
    account: User,
    config: Config,
    engines: Engines,
    archive: Archive,
}

/// Plays on `site` until a signal says to stop.
pub fn run(site: Site, config: Config) -> Result<(), Error> {
    // A bad engine setting should show now, not in the first game.
    Engine::new(config.engine_settings(1))?;
    let library = kaligono_library::Library::open_default()?;
    let _log = log::start();
    let mut writer = None;
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let (api, mut signals) = (Api::new(site)?, Signals::listen()?);
        let account = tokio::select! {
            account = account::sign_in(&api) => account?,
            () = signals.next() => return Ok(()),
        };
        let unfinished = archive::unfinished(&library, &account.name())?;
        let (archive, thread) = Archive::open(library);
        writer = Some(thread);
        let bot = Bot { api, account, config, engines: Engines::default(), archive };
        Lobby::new(Arc::new(bot)).run(unfinished, signals).await;
        Ok(())
    });
    // This drops the players, which stop their searches and hand their games to the archive.
    drop(runtime);
    if writer.is_some_and(|writer| writer.join().is_ok()) {
        log!("stopped");
    }
    result
}

/// Makes the account a BOT account for ever, if `confirm` agrees when given its name. Returns the name.
pub fn upgrade(site: Site, confirm: impl FnOnce(&str) -> io::Result<bool>) -> Result<String, Error> {
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(account::upgrade(&Api::new(site)?, confirm))
}
