//! The checks before the first game, and the upgrade.

use std::fs;

use assert_cmd::Command;
use kaligono_stand_in::{Endpoint, Fault, TOKEN, Terms};

use crate::{CALM, HURRIED, Site};

fn command(site: &Site) -> Command {
    site.command(Site::binary(), site.home.path()).into()
}

#[track_caller]
fn refuses(command: &mut Command, reason: &str) {
    let errors = String::from_utf8(command.assert().code(1).get_output().stderr.clone()).unwrap();
    assert!(errors.contains(reason) && !errors.contains("lip_"), "{errors}");
}

#[test]
fn each_problem_with_the_account_comes_with_its_fix() {
    let site = Site::new(CALM);
    refuses(command(&site).env_remove("LICHESS_BOT_TOKEN"), "LICHESS_BOT_TOKEN is not set");
    refuses(command(&site).env("LICHESS_BOT_TOKEN", "lip_other"), "does not know the token");
    site.world().is_bot = false;
    refuses(&mut command(&site), "`kaligono lichess upgrade`");
    site.world().scopes = "board:play";
    refuses(&mut command(&site), "lacks the bot:play scope");
}

#[test]
fn a_site_that_is_down_at_the_start_is_waited_for() {
    let site = Site::new(HURRIED);
    site.world().faults.extend([(Endpoint::TokenTest, Fault::Status(503)), (Endpoint::Account, Fault::NoEffect)]);
    let bot = site.bot("");
    site.expect_win(&site.begin(Terms::default()));
    assert!(!bot.log().contains(TOKEN));
}

#[test]
fn the_upgrade_needs_the_name_typed() {
    let site = Site::new(CALM);
    site.world().is_bot = false;
    for typed in ["", "yes\n"] {
        refuses(command(&site).arg("upgrade").write_stdin(typed), "unchanged");
    }
    assert_eq!(site.world().calls_to(Endpoint::Upgrade), 0);
    site.world().faults.push((Endpoint::Upgrade, Fault::LandThenFail));
    command(&site).arg("upgrade").write_stdin("sleeper\r\n").assert().success();
    assert!(site.world().is_bot);
}

#[test]
fn an_account_that_has_played_cannot_be_upgraded() {
    let site = Site::new(CALM);
    site.world().is_bot = false;
    site.world().pair(Terms::manual());
    refuses(command(&site).arg("upgrade").write_stdin("Sleeper\n"), "make a new one");
}

#[test]
fn the_printed_config_is_read_as_windows_saves_it_and_mistakes_are_named() {
    let site = Site::new(CALM);
    site.world().is_bot = false;
    let file = site.home.path().join("bot.toml");
    let printed = command(&site).arg("--print-config").assert().success().get_output().stdout.clone();
    let printed = format!("\u{feff}{}", String::from_utf8(printed).unwrap().replace('\n', "\r\n"));
    for (bytes, reason) in [
        (printed.encode_utf16().flat_map(u16::to_le_bytes).collect(), "not a BOT"),
        (printed.clone().into_bytes(), "not a BOT"),
        (printed.replace("ponder =", "pondre =").into_bytes(), "pondre"),
        (format!("token = '{TOKEN}'").into_bytes(), "token"),
        (b"engine.eval_file = 'missing.net'".to_vec(), "missing.net"),
    ] {
        fs::write(&file, bytes).unwrap();
        refuses(command(&site).arg("--config").arg(&file), reason);
    }
}
