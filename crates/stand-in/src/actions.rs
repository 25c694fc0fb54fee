//! What the bot asks to do in a game.

use tokio::time::Instant;

use crate::{
    Endpoint, NAME, World,
    routes::{Reply, Request},
};

impl World {
    pub(crate) fn act(&mut self, request: &Request) -> Reply {
        let (id, yes) = (request.subject.as_str(), request.argument == "yes");
        let Some(game) = self.games.get_mut(id) else { return Reply::error(404, "No such game") };
        if game.check_flag() {
            self.change(id, |_| {});
        }
        let game = &self.games[id];
        let abortable = game.moves.len() < 2;
        let claimable = game.claimable_at.is_some_and(|at| at <= Instant::now()) && !game.awaits_bot();
        match request.endpoint {
            Endpoint::Chat => return self.chat(request),
            _ if game.is_over() => return Reply::error(400, "The game is over"),
            Endpoint::Move => return self.make_move(request),
            Endpoint::Abort | Endpoint::Resign if abortable => self.change(id, |game| game.end("aborted", None)),
            Endpoint::Abort => return Reply::error(400, "The game can no longer be aborted"),
            Endpoint::Resign => self.change(id, |game| game.end("resign", Some(false))),
            Endpoint::ClaimVictory if claimable => self.change(id, |game| game.end("timeout", Some(true))),
            Endpoint::Draw if yes && game.opponent_offers_draw => self.change(id, |game| game.end("draw", None)),
            Endpoint::Draw => self.change(id, |game| (game.opponent_offers_draw, game.bot_offers_draw) = (false, yes)),
            Endpoint::Takeback if game.wants_takeback => self.change(id, |game| {
                game.wants_takeback = false;
                if yes {
                    game.take_back();
                }
            }),
            _ => {}
        }
        Reply::ok()
    }

    fn make_move(&mut self, request: &Request) -> Reply {
        let game = self.games.get_mut(&request.subject).expect("the game exists");
        let Some(mv) = game.read_move(&request.argument).filter(|_| game.awaits_bot()) else {
            if !game.sent_moves.contains(&request.argument) {
                return self.offence(request, "the move is illegal or out of turn");
            }
            game.repeated_moves += 1;
            return Reply::error(400, "Not your turn, or game already over");
        };
        self.reply_times.extend(game.told.get().map(|&told| request.arrived - told));
        game.sent_moves.push(request.argument.clone());
        let offers = request.field("offeringDraw") == "true";
        self.change(&request.subject, |game| {
            let agreed = offers && game.opponent_offers_draw;
            game.play(mv);
            game.bot_offers_draw |= offers;
            if agreed && !game.is_over() {
                game.end("draw", None);
            }
        });
        Reply::ok()
    }

    fn chat(&mut self, request: &Request) -> Reply {
        let (id, room, text) = (request.subject.as_str(), request.field("room"), request.field("text"));
        if !["player", "spectator"].contains(&room) || !(1..=140).contains(&text.chars().count()) {
            return self.offence(request, "bad chat line");
        }
        self.games.get_mut(id).expect("the game exists").chat.push((room.to_owned(), text.to_owned()));
        self.say(id, room, NAME, text);
        Reply::ok()
    }
}
