//! What each of a user's actions does.

use kaligono_chess::{Color, GameTree, Move};
use kaligono_engine::{Report, Settings};
use kaligono_library::GameId;

use super::Referee;
use crate::{Action, Ending, Error, Event, Pace, Seat, State, Terms, thinker::Order};

impl Referee {
    pub(crate) fn act(&mut self, action: Action) -> Result<(), Error> {
        match action {
            Action::Start(tree, terms) => self.replace_game(State::begin(*tree, terms))?,
            Action::Resume(id) => self.resume(Some(id))?,
            Action::ResumeLatest => self.resume(None)?,
            Action::Rematch => {
                let Terms { seats: [white, black], pace } = self.state.terms;
                let tree = GameTree::new(*self.state.tree.start());
                self.replace_game(State::begin(tree, Terms { seats: [black, white], pace }))?;
            }
            Action::Move(mv) => self.human_move(mv)?,
            Action::Seat(color, seat) => {
                check_level(seat)?;
                self.state.seat(color, seat);
            }
            Action::Pace(pace) => {
                self.cancel_search();
                self.state.terms.pace = Pace { clock: self.state.terms.pace.clock, ..pace };
            }
            Action::Takeback => {
                self.state.take_back()?;
                self.forget_position();
            }
            Action::Hint => {
                self.state.require_humans_turn()?;
                self.hint_wanted = true;
            }
            Action::MoveNow => self.hurry()?,
            Action::OfferDraw(color) => self.offer_draw(color)?,
            Action::DeclineDraw => self.decline_draw()?,
            Action::Resign(loser) => {
                self.state.require_play()?;
                self.state.end(Ending::Resignation { loser });
            }
            Action::Configure(settings) => {
                self.cancel_search();
                self.order(Order::Configure(*settings));
            }
        }
        self.settle();
        Ok(())
    }

    fn resume(&mut self, id: Option<GameId>) -> Result<(), Error> {
        let state = self.store.as_ref().ok_or(Error::NothingToResume)?.resume(id)?;
        // The game on the board is fresher than its stored copy, whose clocks stand at the last move.
        if state.id == self.state.id { Ok(()) } else { self.replace_game(state) }
    }

    fn replace_game(&mut self, state: State) -> Result<(), Error> {
        state.terms.seats.into_iter().try_for_each(check_level)?;
        self.cancel_search();
        self.forget_position();
        self.order(Order::NewGame);
        self.state = State { paused: self.state.paused, ..state };
        if let Some(store) = &mut self.store {
            store.remember(&self.state);
        }
        Ok(())
    }

    fn human_move(&mut self, mv: Move) -> Result<(), Error> {
        self.state.require_humans_turn()?;
        if !self.state.position().is_legal(mv) {
            return Err(Error::IllegalMove);
        }
        if self.state.draw_offer == Some(!self.state.position().side_to_move()) {
            self.decline_draw()?;
        }
        self.play(mv, None);
        Ok(())
    }

    pub(super) fn play(&mut self, mv: Move, report: Option<Report>) {
        let position = *self.state.position();
        self.state.play(mv);
        self.forget_position();
        self.tell(&Event::Moved { position, mv, report });
    }

    /// Drops what was asked or expected of a position that is no longer on the board.
    fn forget_position(&mut self) {
        (self.hint_wanted, self.expected) = (false, None);
    }

    fn offer_draw(&mut self, color: Color) -> Result<(), Error> {
        self.state.require_play()?;
        if !self.state.terms.seats[color].is_human() {
            return Err(Error::OfferByEngine);
        }
        if self.state.draw_offer.replace(color) == Some(!color) {
            self.state.end(Ending::Agreement);
        }
        Ok(())
    }

    pub(super) fn decline_draw(&mut self) -> Result<(), Error> {
        let offerer = self.state.draw_offer.take().ok_or(Error::NoOffer)?;
        self.tell(&Event::DrawDeclined { by: !offerer });
        Ok(())
    }
}

fn check_level(seat: Seat) -> Result<(), Error> {
    Ok(seat.elo().map_or(Ok(()), |elo| Settings::default().set("elo", &elo.to_string()))?)
}
