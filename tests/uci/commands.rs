use assert_cmd::Command;

pub(crate) fn run(arguments: &[&str], input: &str) -> (Option<i32>, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_kaligono")).args(arguments).write_stdin(input).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_end_of_input_finishes_a_limited_search_and_stops_an_endless_one() {
    let (status, output, _) = run(&[], "go depth 7\ngo infinite\n");
    assert_eq!((status, output.matches("bestmove").count()), (Some(0), 2));
    assert!(output.contains("info depth 7 "));
}

#[test]
fn quit_stops_a_search_but_lets_a_count_finish() {
    let (status, output, _) = run(&[], "go depth 100\ngo perft 3\nquit\ngo depth 1\n");
    assert_eq!((status, output.matches("bestmove").count()), (Some(0), 1));
    assert!(output.ends_with("Nodes searched: 8902\n"));
}

#[test]
fn perft_counts_from_any_start() {
    assert_eq!(run(&["perft", "4", "--threads", "2", "--hash", "1"], "").1, "197281\n");
    assert!(run(&["perft", "2", "--start", "0", "--divide"], "").1.contains("d1c3: 20\n"));
    for (arguments, status, cause) in [
        (&["perft", "99"][..], 1, "at most 32"),
        (&["perft", "1", "--start", "961"], 1, "959"),
        (&["perft"], 2, "DEPTH"),
    ] {
        let (code, _, errors) = run(arguments, "");
        assert!(code == Some(status) && errors.contains(cause), "{errors}");
    }
}

#[test]
fn completions_and_manual_pages_cover_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = run(&["completions", shell], "").1;
        assert!(script.contains("review") && script.contains("no-open"), "{shell}");
    }
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man1");
    assert_eq!(run(&["manual", pages.to_str().unwrap()], "").0, Some(0));
    assert!(std::fs::read_to_string(pages.join("kaligono.1")).unwrap().contains("kaligono\\-web(1)"));
    assert!(std::fs::read_to_string(pages.join("kaligono-web.1")).unwrap().contains("no\\-open"));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_system_will_not_give_is_refused_and_play_goes_on() {
    let limited = ["-c", "ulimit -v 1000000; exec \"$0\"", env!("CARGO_BIN_EXE_kaligono")];
    let input = "setoption name Hash value 4000\nsetoption name Threads value 1000\ngo depth 2\n";
    let output =
        String::from_utf8(Command::new("sh").args(limited).write_stdin(input).output().unwrap().stdout).unwrap();
    assert!(["4000 MiB", "1000 threads", "bestmove"].iter().all(|words| output.contains(words)), "{output}");
}

#[cfg(target_os = "linux")]
#[test]
fn no_number_of_threads_makes_a_command_crash_for_lack_of_memory() {
    let home = tempfile::tempdir().unwrap();
    for command in ["analyse --depth 2", "review - --nodes 1", "perft 2"] {
        for threads in [40, 80, 1000] {
            let script = format!("ulimit -v 1000000; exec \"$0\" {command} --threads {threads}");
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_kaligono")]).env("KALIGONO_HOME", home.path());
            let output = shell.write_stdin("Nf3 Nf6 Ng1 Ng8 ".repeat(25)).output().unwrap();
            let refused = output.status.code() == Some(1) && output.stderr.starts_with(b"error: this computer cannot");
            assert!(output.status.success() || refused, "{script}: {output:?}");
        }
    }
}
