//! A game in progress, and the rules for changing it.

use kaligono_chess::{Color, Game, GameResult, GameTree, Move, Position};
use kaligono_library::{GameId, today};

use crate::{Clocks, Ending, Error, Seat, Terms};

/// The `Site` tag of every game played here.
const SITE: &str = "Kaligono";

/// All there is to show of a game.
#[derive(Clone, Debug)]
pub struct State {
    /// Its place in the library, once it has one.
    pub id: Option<GameId>,
    /// Its record, with tags, clock times and result.
    pub tree: GameTree,
    /// The record's main line.
    pub game: Game,
    /// Who plays, and how fast.
    pub terms: Terms,
    /// The clocks, if the pace has any.
    pub clocks: Option<Clocks>,
    /// Why it is over, if it is.
    pub ending: Option<Ending>,
    /// Whose offer of a draw stands.
    pub draw_offer: Option<Color>,
    /// The engine owes a move, a hint or an answer to an offer.
    pub thinking: bool,
    /// Nobody watches, so clocks and engine rest.
    pub paused: bool,
    /// How many of the moves were there before these players sat down.
    pub(crate) inherited_plies: usize,
}

impl State {
    /// The position after the last move.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The side for which a user speaks: the only human, or the side to move if both are.
    pub fn human(&self) -> Option<Color> {
        let mover = self.position().side_to_move();
        [mover, !mover].into_iter().find(|&color| self.terms.seats[color].is_human())
    }

    pub(crate) fn seat_to_move(&self) -> Seat {
        self.terms.seats[self.position().side_to_move()]
    }

    /// Whether `tree` is the record of a game that was played here and left unfinished.
    pub fn is_adjourned(tree: &GameTree) -> bool {
        tree.tag("Site") == Some(SITE) && tree.result == GameResult::Unknown
    }

    /// A new game. Any tags told of other players' game, so they are replaced.
    pub(crate) fn begin(mut tree: GameTree, terms: Terms) -> Self {
        let old_tags: Vec<_> = tree.tags().map(|(name, _)| name.to_owned()).collect();
        old_tags.iter().for_each(|name| tree.remove_tag(name));
        tree.set_tag("Event", "Casual game");
        tree.set_tag("Site", SITE);
        tree.set_tag("Date", today());
        if let Some(clock) = terms.pace.clock {
            tree.set_tag("TimeControl", format!("{}+{}", clock.base.as_secs_f32(), clock.increment.as_secs_f32()));
        }
        let mut state = Self::of(tree, terms);
        Color::ALL.into_iter().for_each(|color| state.seat(color, terms.seats[color]));
        state
    }

    /// The game in `tree` as it stands, with full clocks.
    pub(crate) fn of(tree: GameTree, terms: Terms) -> Self {
        let game = tree.game();
        let mut state = Self {
            id: None,
            inherited_plies: game.moves().len(),
            tree,
            game,
            terms,
            clocks: terms.pace.clock.map(|clock| Clocks::stopped_at([clock.base; 2])),
            ending: None,
            draw_offer: None,
            thinking: false,
            paused: false,
        };
        state.judge();
        state
    }

    /// Whether these players have made a move.
    pub(crate) fn has_begun(&self) -> bool {
        self.game.moves().len() > self.inherited_plies
    }

    pub(crate) fn require_play(&self) -> Result<(), Error> {
        self.ending.map_or(Ok(()), |_| Err(Error::GameOver))
    }

    pub(crate) fn require_humans_turn(&self) -> Result<(), Error> {
        self.require_play()?;
        if self.seat_to_move().is_human() { Ok(()) } else { Err(Error::EnginesTurn) }
    }

    pub(crate) fn seat(&mut self, color: Color, seat: Seat) {
        self.terms.seats[color] = seat;
        self.draw_offer = None;
        // A finished game keeps the names of those who played it.
        if self.ending.is_none() || !self.has_begun() {
            self.tree.set_tag(&color.to_string(), seat.to_string());
            match seat.elo() {
                Some(elo) => self.tree.set_tag(&format!("{color}Elo"), elo.to_string()),
                None => self.tree.remove_tag(&format!("{color}Elo")),
            }
        }
    }

    /// Plays a legal move.
    pub(crate) fn play(&mut self, mv: Move) {
        let (mover, node) = (self.position().side_to_move(), self.tree.add(self.tree.end(), mv));
        if let (Some(clocks), Some(control)) = (&mut self.clocks, self.terms.pace.clock) {
            clocks.press(control.increment);
            self.tree.notes_mut(node).clock = Some(clocks.remaining(mover));
        }
        self.game.play(mv);
        self.judge();
    }

    pub(crate) fn take_back(&mut self) -> Result<(), Error> {
        let [white, black] = self.terms.seats.map(Seat::is_human);
        let plies = match self.ending {
            Some(Ending::Flag { .. } | Ending::Agreement | Ending::Resignation { .. }) => 0,
            _ if white != black && self.seat_to_move().is_human() => 2,
            _ => 1,
        };
        if plies > self.game.moves().len() {
            return Err(Error::NothingToTakeBack);
        }
        for _ in 0..plies {
            self.game.undo();
            // The move's alternatives go too, or one of them would become the game.
            let siblings = self.tree[self.tree.end()].parent().into_iter().flat_map(|node| self.tree.children(node));
            siblings.collect::<Vec<_>>().into_iter().for_each(|node| self.tree.delete(node));
        }
        self.inherited_plies = self.inherited_plies.min(self.game.moves().len());
        self.draw_offer = None;
        self.rewind_clocks();
        self.judge();
        Ok(())
    }

    /// Gives each side the time that it had after its last move.
    fn rewind_clocks(&mut self) {
        let Some(control) = self.terms.pace.clock else { return };
        let (line, mut left) = (self.tree.path_to(self.tree.end()), [control.base; 2]);
        let timed_plies = self.game.moves().len() - self.inherited_plies;
        for node in line[line.len() - timed_plies..].iter().map(|&id| &self.tree[id]) {
            left[!node.position().side_to_move()] = node.notes().clock.unwrap_or(control.base);
        }
        self.clocks = Some(Clocks::stopped_at(left));
    }

    /// Starts or stops the clocks, to suit the rest of the state.
    pub(crate) fn tend_clocks(&mut self) {
        let live = self.has_begun() && !self.paused && self.ending.is_none();
        if let Some(clocks) = &mut self.clocks {
            clocks.run(live.then(|| self.game.position().side_to_move()));
        }
    }

    /// Ends the game if the running clock is at zero, and says whether it did.
    pub(crate) fn call_flag(&mut self) -> bool {
        let fallen = |clocks: Clocks| clocks.running().filter(|&color| clocks.remaining(color).is_zero());
        let Some(flagged) = self.clocks.and_then(fallen) else { return false };
        self.end(Ending::Flag { flagged, drawn: self.position().board().lacks_mating_material(!flagged) });
        true
    }

    pub(crate) fn end(&mut self, ending: Ending) {
        (self.ending, self.draw_offer, self.tree.result) = (Some(ending), None, ending.result());
        self.tree.set_tag("Termination", ending.to_string());
    }

    /// Lets the board decide whether the game is over.
    fn judge(&mut self) {
        (self.ending, self.tree.result) = (None, GameResult::Unknown);
        self.tree.remove_tag("Termination");
        if let Some(outcome) = self.game.outcome() {
            self.end(Ending::Rules(outcome));
        }
    }
}
