//! The deck of a player's mistakes, and when each comes up again.

use std::{cmp::Reverse, collections::BTreeMap};

use kaligono_chess::NodeId;
use kaligono_coach::Drill;
use rusqlite::{OptionalExtension, Row};

use crate::{Error, GameId, Library, Result, Summary, players::Player, reviews::from_json};

/// Names a card. It is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CardId(pub i64);

/// One mistake to practise.
#[derive(Clone, Debug)]
pub struct Card {
    /// Which card it is.
    pub id: CardId,
    /// The game that it comes from.
    pub game: Summary,
    /// The exercise.
    pub drill: Drill,
}

/// How a player's practice stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    /// How many cards there are.
    pub cards: u32,
    /// How many are new, or ready to be tried again.
    pub due: u32,
    /// How many were solved when last tried.
    pub solved: u32,
    /// The kinds of mistake on the cards, the commonest first.
    pub weaknesses: Vec<Weakness>,
}

/// A kind of mistake, and how often a player has made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weakness {
    /// Such as "hanging piece" or "missed fork".
    pub kind: String,
    /// On how many cards.
    pub count: u32,
}

/// What choosing and counting need to know of a card.
struct Entry {
    id: CardId,
    kind: String,
    due: bool,
    solved: bool,
}

impl Library {
    /// The card that `player`, or else the user, should try next; `None` if none is due.
    pub fn next_card(&self, player: Option<&str>) -> Result<Option<Card>> {
        self.entries(player)?.into_iter().find(|entry| entry.due).map(|entry| self.card(entry.id)).transpose()
    }

    /// The card with this id.
    pub fn card(&self, id: CardId) -> Result<Card> {
        let query = "SELECT game_id, ply, mistake FROM cards WHERE id = ?1";
        let read_row = |row: &Row<'_>| Ok((GameId(row.get(0)?), row.get::<_, u32>(1)?, from_json(row, 2)?));
        let found = self.read(|connection| connection.query_row(query, [id.0], read_row).optional())?;
        let (game, ply, mistake) = found.ok_or(Error::NoSuchCard)?;
        let stored = self.get(game)?;
        let node = stored.tree.main_line().take(ply as usize).last().unwrap_or(NodeId::ROOT);
        Ok(Card { id, game: stored.summary, drill: Drill { game: stored.tree.game_to(node), mistake } })
    }

    /// Schedules a card after its first try in a sitting. Missed, it is due again in two minutes; solved, in a day,
    /// and three times later with each further success, up to 243 days.
    pub fn record_attempt(&self, id: CardId, solved: bool) -> Result<()> {
        let changed = self.write(|connection| {
            let streak = connection.query_row("SELECT streak FROM cards WHERE id = ?1", [id.0], |row| row.get(0));
            let streak: u32 = streak.optional()?.unwrap_or(0);
            let (streak, wait) = if solved { (streak + 1, 86_400 * 3_i64.pow(streak.min(5))) } else { (0, 120) };
            let statement = "UPDATE cards SET streak = ?2, due_at = unixepoch() + ?3 WHERE id = ?1";
            connection.execute(statement, [id.0, streak.into(), wait])
        })?;
        if changed == 0 { Err(Error::NoSuchCard) } else { Ok(()) }
    }

    /// Sums up the cards of `player`, or else of the user.
    pub fn deck(&self, player: Option<&str>) -> Result<Deck> {
        let (mut deck, mut kinds) = (Deck::default(), BTreeMap::new());
        for entry in self.entries(player)? {
            deck.cards += 1;
            deck.due += u32::from(entry.due);
            deck.solved += u32::from(entry.solved);
            *kinds.entry(entry.kind).or_insert(0) += 1;
        }
        deck.weaknesses = kinds.into_iter().map(|(kind, count)| Weakness { kind, count }).collect();
        deck.weaknesses.sort_by_key(|weakness| Reverse(weakness.count));
        Ok(deck)
    }

    /// A player's cards in the order of practice: the missed, the solved, and then new ones from the latest games.
    fn entries(&self, player: Option<&str>) -> Result<Vec<Entry>> {
        let query = "SELECT iif(by_white, white, black), cards.id, kind, coalesce(due_at, 0) <= unixepoch(), streak > 0
                     FROM cards JOIN games ON games.id = game_id WHERE deleted_at IS NULL
                     ORDER BY due_at IS NULL, streak, due_at, day DESC, game_id DESC, ply";
        self.read(|connection| {
            let player = Player::find(connection, player)?;
            let own = |row: &Row<'_>| {
                let entry = Entry { id: CardId(row.get(1)?), kind: row.get(2)?, due: row.get(3)?, solved: row.get(4)? };
                Ok(player.is(row.get_ref(0)?.as_str()?).then_some(entry))
            };
            connection.prepare(query)?.query_map([], own)?.filter_map(rusqlite::Result::transpose).collect()
        })
    }
}
