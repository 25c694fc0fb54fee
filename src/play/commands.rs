//! What each typed line does.

use std::fs;

use anyhow::{Context, bail, ensure};
use kaligono_chess::{Color, PieceKind};
use kaligono_play::{Action, Error, TypedMoveError, read_move};

use super::{
    dialogue::Dialogue,
    save::{adjourned_copy, save},
    words,
};
use crate::start;

/// What to print at once. The rest comes as events.
type Reply = anyhow::Result<Option<String>>;

impl Dialogue {
    pub(super) fn obey(&mut self, line: &str) -> anyhow::Result<()> {
        match self.reply(line) {
            Ok(Some(text)) => self.console.say(&text),
            Ok(None) => Ok(()),
            Err(error) => self.console.complain(&error),
        }
    }

    fn reply(&mut self, line: &str) -> Reply {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let promotion = self.promotion.take();
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Ok(self.console.is_interactive().then(|| self.board())),
            ("undo" | "takeback", "") => self.act(Action::Takeback),
            ("hint", "") => self.act(Action::Hint),
            ("moves", "") if self.state.ending.is_some() => Err(Error::GameOver.into()),
            ("moves", "") => Ok(Some(words::legal_moves(self.state.position()))),
            ("board", "") => Ok(Some(self.board())),
            ("flip", "") => {
                self.flipped = !self.flipped;
                Ok(Some(self.board()))
            }
            ("fen", "") => Ok(Some(self.state.position().to_string())),
            ("pgn", "") => Ok(Some(self.state.tree.to_string().trim_end().to_owned())),
            (command @ ("save" | "load"), "") => bail!("name a file, as in: {command} game.pgn"),
            ("save", name) => self.save(name),
            ("load", name) => self.load(name),
            ("draw", "") => self.draw(),
            ("resign", "") => self.act(Action::Resign(self.human()?)),
            ("rematch", "") => self.begin(Action::Rematch),
            ("help" | "?", _) => Ok(Some(words::HELP.to_owned())),
            ("quit" | "exit", "") => {
                self.quitting = true;
                Ok(None)
            }
            (answer, _) => match promotion.zip(piece_named(answer)) {
                Some((step, piece)) => self.play(&format!("{step}={}", piece.char())),
                None => self.play(line),
            },
        }
    }

    fn act(&self, action: Action) -> Reply {
        self.session.act(action)?;
        Ok(None)
    }

    fn human(&self) -> Result<Color, Error> {
        self.state.human().ok_or(Error::GameOver)
    }

    fn play(&mut self, text: &str) -> Reply {
        match read_move(self.state.position(), text) {
            Err(TypedMoveError::Unreadable(_)) => bail!("'{text}' is neither a move nor a command; help lists them"),
            _ if self.state.ending.is_some() => Err(Error::GameOver.into()),
            Err(TypedMoveError::Ambiguous { readings, .. }) if differ_only_in_promotion(&readings) => {
                self.promotion = readings[0].split('=').next().map(str::to_owned);
                bail!("promote to which piece: Q, R, B or N?")
            }
            mv => self.act(Action::Move(mv?)),
        }
    }

    /// At a shared keyboard, `draw` after an offer is the other player's answer.
    fn draw(&self) -> Reply {
        let answerer = self.state.draw_offer.map(|by| !by).filter(|&color| self.state.terms.seats[color].is_human());
        self.act(Action::OfferDraw(answerer.unwrap_or(self.human()?)))
    }

    fn begin(&mut self, action: Action) -> Reply {
        self.session.act(action)?;
        self.copies.clear();
        (self.fresh, self.flipped) = (true, false);
        let kept = self.state.id.filter(|_| self.state.ending.is_none());
        Ok(kept.map(|id| format!("The game before is kept: kaligono play --resume {}", id.0)))
    }

    fn save(&mut self, name: &str) -> Reply {
        let path = start::path_of(name);
        ensure!(path.file_name().is_some(), "'{name}' names no file");
        let copy = fs::canonicalize(&path).ok().and_then(|path| self.copies.get(&path));
        save(&path, &self.state.tree, copy).with_context(|| format!("cannot save to '{name}'"))?;
        self.copies.insert(fs::canonicalize(&path)?, self.state.tree.to_string());
        Ok(Some(format!("Saved to {name}.")))
    }

    fn load(&mut self, name: &str) -> Reply {
        let tree = start::read_file(name)?;
        let copy = adjourned_copy(name, &tree);
        let reply = self.begin(Action::Start(Box::new(tree), self.state.terms))?;
        self.copies.extend(copy);
        Ok(reply)
    }
}

fn piece_named(text: &str) -> Option<PieceKind> {
    PieceKind::ALL.into_iter().find(|kind| text == kind.to_string() || text.to_uppercase() == kind.char().to_string())
}

fn differ_only_in_promotion(sans: &[String]) -> bool {
    sans.iter().all(|san| san.contains('=') && san.split('=').next() == sans[0].split('=').next())
}
