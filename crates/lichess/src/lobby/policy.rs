//! Which challenges the owner wants played, and what to tell the others.

use crate::{
    api::{Challenge, DeclineReason, TimeControl, User, Variant},
    config::{Challenges, Range, Speed},
};

pub(crate) fn judge(challenge: &Challenge, wanted: &Challenges) -> Result<(), DeclineReason> {
    let anonymous = User::default();
    let challenger = challenge.challenger.as_ref().unwrap_or(&anonymous);
    require(wanted.admits(challenger, challenger.rating), DeclineReason::Generic)?;
    require(wanted.bots || !challenger.is_bot(), DeclineReason::NoBot)?;
    require(wanted.humans || challenger.is_bot(), DeclineReason::OnlyBot)?;
    judge_variant(challenge, wanted)?;
    judge_time(challenge, wanted)?;
    require(wanted.rated || !challenge.rated, DeclineReason::Casual)?;
    require(wanted.casual || challenge.rated, DeclineReason::Rated)
}

fn judge_variant(challenge: &Challenge, wanted: &Challenges) -> Result<(), DeclineReason> {
    let reason = if wanted.variants == [Variant::Standard] { DeclineReason::Standard } else { DeclineReason::Variant };
    let variant = challenge.variant.playable().filter(|variant| wanted.variants.contains(variant)).ok_or(reason)?;
    // Lichess's board editor allows positions that no game can reach, which the engine does not play.
    require(variant.start(challenge.initial_fen.as_deref()).is_ok(), DeclineReason::Standard)
}

fn judge_time(challenge: &Challenge, wanted: &Challenges) -> Result<(), DeclineReason> {
    let speed = match challenge.time_control {
        TimeControl::Clock { limit, increment } => {
            let named = challenge.speed.as_deref().and_then(|name| serde_json::from_value(name.into()).ok());
            named.or(Speed::of_clock(limit, increment)).ok_or(DeclineReason::TooFast)?
        }
        TimeControl::Correspondence { .. } => Speed::Correspondence,
        TimeControl::Unlimited => Speed::Unlimited,
        TimeControl::Unknown => return Err(DeclineReason::TimeControl),
    };
    require(wanted.speeds.iter().any(|&wanted| wanted <= speed), DeclineReason::TooFast)?;
    require(wanted.speeds.iter().any(|&wanted| wanted >= speed), DeclineReason::TooSlow)?;
    require(wanted.speeds.contains(&speed), DeclineReason::TimeControl)?;
    match challenge.time_control {
        TimeControl::Clock { limit, increment } => {
            within(limit, wanted.base_seconds).and(within(increment, wanted.increment_seconds))
        }
        TimeControl::Correspondence { days_per_turn } => within(days_per_turn, wanted.days_per_move),
        TimeControl::Unlimited | TimeControl::Unknown => Ok(()),
    }
}

fn within(time: u32, range: Range) -> Result<(), DeclineReason> {
    require(time >= range.lowest, DeclineReason::TooFast).and(require(time <= range.highest, DeclineReason::TooSlow))
}

fn require(met: bool, reason: DeclineReason) -> Result<(), DeclineReason> {
    if met { Ok(()) } else { Err(reason) }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::Config;

    fn verdict(config: &str, changes: Value) -> String {
        let mut challenge = json!({
            "id": "a", "challenger": {"id": "ann", "rating": 1700}, "variant": {"key": "standard"}, "rated": true,
            "timeControl": {"type": "clock", "limit": 300, "increment": 2},
        });
        challenge.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let config = Config::of(&format!("[challenges]\n{config}")).unwrap();
        let verdict = judge(&serde_json::from_value(challenge).unwrap(), &config.challenges);
        verdict.map_or_else(|reason| reason.to_string(), |()| "yes".to_owned())
    }

    #[test]
    fn each_setting_declines_with_its_own_reason() {
        for (config, reason) in [
            ("", "yes"),
            ("block = ['Ann']", "generic"),
            ("allow = ['bob']", "generic"),
            ("allow = ['@ANN']", "yes"),
            ("rating = [0, 1699]", "generic"),
            ("humans = false", "onlyBot"),
            ("rated = false", "casual"),
            ("variants = ['chess960']", "variant"),
            ("speeds = ['rapid']", "tooFast"),
            ("speeds = ['bullet']", "tooSlow"),
            ("speeds = ['bullet', 'rapid']", "timeControl"),
            ("base_seconds = [301, 900]", "tooFast"),
            ("increment_seconds = [0, 1]", "tooSlow"),
        ] {
            assert_eq!(verdict(config, json!({})), reason, "{config}");
        }
    }

    #[test]
    fn each_kind_of_challenge_gets_its_own_answer() {
        let days = json!({"timeControl": {"type": "correspondence", "daysPerTurn": 5}});
        for (config, changes, reason) in [
            ("bots = false", json!({"challenger": {"id": "b", "title": "BOT"}}), "noBot"),
            ("casual = false", json!({"rated": false}), "rated"),
            ("variants = ['standard']", json!({"variant": {"key": "chess960"}}), "standard"),
            ("days_per_move = [1, 3]", days.clone(), "tooSlow"),
            ("", days, "yes"),
            ("", json!({"challenger": null, "timeControl": {"type": "unlimited"}}), "yes"),
            ("", json!({"variant": {"key": "atomic"}}), "variant"),
            ("", json!({"variant": {"key": "fromPosition"}, "initialFen": "k7/8/8/8/8/8/8/8 w"}), "standard"),
            ("", json!({"timeControl": {"type": "clock", "limit": 15, "increment": 0}}), "tooFast"),
            ("", json!({"timeControl": {"type": "hourglass"}}), "timeControl"),
        ] {
            assert_eq!(verdict(config, changes.clone()), reason, "{config} {changes}");
        }
    }
}
