//! One game: its moves, clocks and offers.

use std::time::Duration;

use serde_json::{Value, json};
use shakmaty::{ByColor, CastlingMode, Chess, Color, Move, Position, fen::Fen, uci::UciMove};
use tokio::time::Instant;

use crate::{
    NAME, Terms, Time,
    stream::{Receipt, Stream},
    terms::user_json,
};

/// A game between the bot and an opponent that the stand-in plays.
#[derive(Debug)]
pub struct Game {
    /// What was agreed.
    pub terms: Terms,
    /// As the stream writes them.
    pub moves: Vec<String>,
    /// Lichess's word for how it stands.
    pub status: &'static str,
    /// Whether the bot won; `None` if nobody has.
    pub won: Option<bool>,
    /// The room and the text of each line that the bot has said.
    pub chat: Vec<(String, String)>,
    /// Whether the opponent is offering a draw.
    pub opponent_offers_draw: bool,
    /// Whether the bot is offering a draw.
    pub bot_offers_draw: bool,
    /// Whether the opponent is asking for a takeback.
    pub wants_takeback: bool,
    /// How many moves were refused because the bot had sent them before.
    pub repeated_moves: u32,
    pub(crate) sent_moves: Vec<String>,
    /// From when a win can be claimed, if the opponent has left.
    pub(crate) claimable_at: Option<Instant>,
    pub(crate) stream: Stream,
    /// When the bot was first told of the present position.
    pub(crate) told: Receipt,
    positions: Vec<Chess>,
    clocks: ByColor<Duration>,
    turn_began: Instant,
}

impl Game {
    pub(crate) fn new(terms: Terms) -> Self {
        let read = |fen: &String| fen.parse::<Fen>().ok()?.into_position(CastlingMode::Chess960).ok();
        let start = terms.fen.as_ref().map_or_else(Chess::new, |fen| read(fen).expect("the FEN is legal"));
        Self {
            moves: Vec::new(),
            status: "started",
            won: None,
            chat: Vec::new(),
            opponent_offers_draw: false,
            bot_offers_draw: false,
            wants_takeback: false,
            repeated_moves: 0,
            sent_moves: Vec::new(),
            claimable_at: None,
            stream: Stream::default(),
            told: Receipt::default(),
            positions: vec![start],
            clocks: ByColor::new_with(|_| terms.time.initial()),
            turn_began: Instant::now(),
            terms,
        }
    }

    /// Whether it has ended.
    pub fn is_over(&self) -> bool {
        self.status != "started"
    }

    /// Whether it is the bot's turn.
    pub fn awaits_bot(&self) -> bool {
        self.position().turn() == self.color()
    }

    /// Whether the bot has lost because its clock ran out.
    pub fn bot_has_flagged(&self) -> bool {
        self.status == "outoftime" && self.awaits_bot()
    }

    pub(crate) fn position(&self) -> &Chess {
        &self.positions[self.moves.len()]
    }

    pub(crate) fn read_move(&self, text: &str) -> Option<Move> {
        let mv = text.parse::<UciMove>().ok()?.to_move(self.position()).ok()?;
        (self.terms.variant != "chess960" || mv.to_uci(CastlingMode::Chess960).to_string() == text).then_some(mv)
    }

    pub(crate) fn play(&mut self, mv: Move) {
        let (mover, by_bot) = (self.position().turn(), self.awaits_bot());
        if let (Time::Clock(_, increment), 2..) = (self.terms.time, self.moves.len()) {
            self.clocks[mover] = self.time_left(mover) + Duration::from_secs(increment);
        }
        let notation = CastlingMode::from_standard(self.terms.variant == "standard");
        let after = self.position().clone().play(mv).expect("the move is legal");
        self.moves.push(mv.to_uci(notation).to_string());
        self.positions.push(after.clone());
        self.begin_turn();
        if by_bot {
            (self.opponent_offers_draw, self.wants_takeback) = (false, false);
        } else {
            self.bot_offers_draw = false;
        }
        let repeated = self.positions.iter().filter(|&earlier| *earlier == after).count() >= 3;
        if after.is_checkmate() {
            self.end("mate", Some(by_bot));
        } else if after.is_stalemate() {
            self.end("stalemate", None);
        } else if repeated || after.is_insufficient_material() || after.halfmoves() >= 100 || self.moves.len() > 600 {
            self.end("draw", None);
        }
    }

    /// Goes back to before the opponent's last move.
    pub(crate) fn take_back(&mut self) {
        let kept = self.moves.len().saturating_sub(if self.awaits_bot() { 1 } else { 2 });
        self.moves.truncate(kept);
        self.positions.truncate(kept + 1);
        self.begin_turn();
    }

    /// Ends it with this status, and whether the bot won.
    pub fn end(&mut self, status: &'static str, won: Option<bool>) {
        self.clocks = ByColor::new_with(|color| self.time_left(color));
        (self.status, self.won) = (status, won);
    }

    /// Ends the game if a flag has fallen, and returns whether it did.
    pub(crate) fn check_flag(&mut self) -> bool {
        let fallen = !self.is_over() && self.time_left(self.position().turn()).is_zero();
        if fallen {
            self.end("outoftime", Some(!self.awaits_bot()));
        }
        fallen
    }

    pub(crate) fn state_json(&self) -> Value {
        let increment = if let Time::Clock(_, increment) = self.terms.time { increment * 1000 } else { 0 };
        let mut state = json!({
            "type": "gameState", "moves": self.moves.join(" "), "status": self.status,
            "wtime": self.time_left(Color::White).as_millis(), "btime": self.time_left(Color::Black).as_millis(),
            "winc": increment, "binc": increment,
        });
        let (own, other) = (self.color(), !self.color());
        let flags = [
            (self.bot_offers_draw, own, "draw"),
            (self.opponent_offers_draw, other, "draw"),
            (self.wants_takeback, other, "takeback"),
        ];
        for (_, color, offer) in flags.into_iter().filter(|flag| flag.0) {
            state[format!("{}{offer}", color.char())] = true.into();
        }
        if let Some(won) = self.won {
            state["winner"] = if won { own } else { other }.fold_wb("white", "black").into();
        }
        state
    }

    pub(crate) fn full_json(&self, id: &str, hurry: u32) -> Value {
        let Terms { variant, time, rated, fen, .. } = &self.terms;
        let mut full = json!({
            "type": "gameFull", "id": id, "variant": {"key": variant}, "speed": time.speed(hurry), "rated": rated,
            "createdAt": 1_745_112_707_998_u64, "initialFen": fen.as_deref().unwrap_or("startpos"),
            "state": self.state_json(), "novelty": {},
        });
        full[self.color().fold_wb("white", "black")] = user_json(NAME, true);
        full[self.color().fold_wb("black", "white")] = self.terms.opponent_json();
        match time {
            Time::Clock(base, increment) => {
                full["clock"] = json!({"initial": base * 1000, "increment": increment * 1000})
            }
            Time::Days(days) => full["daysPerTurn"] = json!(days),
            Time::Unlimited => {}
        }
        full
    }

    /// With the AI, only the fields that the specification guarantees.
    pub(crate) fn summary_json(&self, id: &str, hurry: u32) -> Value {
        let mut summary = json!({"gameId": id, "fullId": format!("{id}full")});
        if let Some(name) = &self.terms.opponent {
            summary["opponent"] = json!({"id": name.to_lowercase(), "username": name});
            summary["speed"] = self.terms.time.speed(hurry).into();
            summary["isMyTurn"] = self.awaits_bot().into();
        }
        summary
    }

    fn color(&self) -> Color {
        Color::from_white(self.terms.white)
    }

    fn begin_turn(&mut self) {
        (self.turn_began, self.told) = (Instant::now(), Receipt::default());
    }

    fn time_left(&self, color: Color) -> Duration {
        let limited = !matches!(self.terms.time, Time::Unlimited);
        let running = limited && !self.is_over() && self.moves.len() >= 2 && color == self.position().turn();
        self.clocks[color].saturating_sub(if running { self.turn_began.elapsed() } else { Duration::ZERO })
    }
}
