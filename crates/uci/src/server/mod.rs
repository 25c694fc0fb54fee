//! Kaligono as a UCI engine.
//!
//! One thread reads, and another carries out the commands in order. Only `stop`, `ponderhit` and `isready` jump the
//! queue, and each search gets its [`Control`] as its `go` is read, so no signal can come too early or too late.

mod describe;
mod options;
mod session;

use std::{
    io::{self, BufRead, Read, Write},
    sync::{Mutex, mpsc},
    thread,
};

pub use describe::{describe_bench, describe_evaluation, describe_perft};
use kaligono_engine::{Control, Engine};

use self::session::Session;
use crate::{Command, Reply};

/// Room for a game of 200,000 plies.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Speaks UCI until `quit` or the end of `input`. Searches with a limit are finished at the end of input, so that
/// commands can be piped in.
pub fn serve(engine: Engine, mut input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let output = &Output(Mutex::new(output));
    thread::scope(|scope| {
        let (queue, queued) = mpsc::channel();
        let mut session = Session::new(engine, output);
        let carry_out = move || queued.into_iter().for_each(|(order, control)| session.carry_out(order, &control));
        thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, carry_out)?;

        let mut pending = Pending::default();
        let result = loop {
            let order = match read_order(&mut input) {
                Ok(Some(order)) => order,
                ended => break ended.map(drop),
            };
            match order {
                Order::Command(Command::Stop) => pending.stop(|_| true),
                Order::Command(Command::PonderHit) => pending.ponder_hit(),
                Order::Command(Command::IsReady) if pending.is_searching() => drop(output.send(&Reply::ReadyOk)),
                Order::Command(Command::Quit) => {
                    pending.stop(|task| task.is_search);
                    break Ok(());
                }
                order => {
                    let control = pending.admit(&order);
                    queue.send((order, control)).expect("the session outlives its queue");
                }
            }
        };
        pending.stop(Task::needs_stop);
        result
    })
}

/// A line of input.
enum Order {
    Command(Command),
    /// Not a command, for this reason.
    Nonsense(String),
    TooLong,
}

/// `None` at the end of input.
fn read_order(input: &mut impl BufRead) -> io::Result<Option<Order>> {
    let mut bytes = Vec::new();
    while input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? > 0 {
        if bytes.len() as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            return Ok(Some(Order::TooLong));
        }
        let text = String::from_utf8_lossy(&bytes);
        // PowerShell begins what it pipes with a byte order mark.
        let line = text.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            return Ok(Some(line.parse().map_or_else(|error| Order::Nonsense(format!("{error}")), Order::Command)));
        }
        bytes.clear();
    }
    Ok(None)
}

/// A search or other long job that is queued or running. The session stops its control when it is done.
struct Task {
    control: Control,
    is_search: bool,
    endless: bool,
}

impl Task {
    fn needs_stop(&self) -> bool {
        self.endless || self.control.is_pondering()
    }
}

#[derive(Default)]
struct Pending(Vec<Task>);

impl Pending {
    /// The control for `order`, which is remembered if there is something to stop.
    fn admit(&mut self, order: &Order) -> Control {
        let (control, is_search, endless) = match order {
            Order::Command(Command::Go(go)) => {
                (if go.ponder { Control::pondering() } else { Control::new() }, true, go.is_endless())
            }
            Order::Command(Command::Perft(_) | Command::GenerateFens { .. }) => (Control::new(), false, false),
            _ => return Control::new(),
        };
        // A GUI that starts something new has forgotten a search that would never end.
        self.stop(Task::needs_stop);
        self.0.push(Task { control: control.clone(), is_search, endless });
        control
    }

    fn stop(&mut self, which: impl Fn(&Task) -> bool) {
        self.0.iter().filter(|task| which(task)).for_each(|task| task.control.stop());
        self.0.retain(|task| !task.control.is_stopped());
    }

    fn ponder_hit(&self) {
        self.0.iter().for_each(|task| task.control.ponder_hit());
    }

    fn is_searching(&self) -> bool {
        self.0.iter().any(|task| task.is_search && !task.control.is_stopped())
    }
}

struct Output<W>(Mutex<W>);

impl<W: Write> Output<W> {
    /// Writes whole lines, so that those of the two threads never mix.
    fn send(&self, reply: &Reply) -> io::Result<()> {
        let mut writer = self.0.lock().expect("writing does not panic");
        writer.write_all(format!("{reply}\n").as_bytes())?;
        writer.flush()
    }
}
