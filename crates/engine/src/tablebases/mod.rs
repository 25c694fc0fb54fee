//! Syzygy endgame tablebases.
//!
//! One set of files gives win, draw or loss (WDL), which the search uses. Another gives the distance to the next
//! capture, pawn move or mate (DTZ), which the [`root`] needs to win within the fifty-move rule.

mod root;

use std::{fmt, fs, io, path::Path};

use kaligono_chess::Position;
use shakmaty::Chess;
use shakmaty_syzygy::{ProbeError, SyzygyError, Tablebase, Wdl};

pub(crate) use self::root::Shortlist;
use crate::{interop::to_shakmaty, warnings::Warnings};

/// The result of perfect play, for the side to move. Better results compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It loses.
    Loss,
    /// It would lose, but for the fifty-move rule.
    BlessedLoss,
    /// It draws.
    Draw,
    /// It would win, but for the fifty-move rule.
    CursedWin,
    /// It wins.
    Win,
}

impl Verdict {
    fn of(wdl: Wdl) -> Self {
        match wdl {
            Wdl::Loss => Self::Loss,
            Wdl::BlessedLoss => Self::BlessedLoss,
            Wdl::Draw => Self::Draw,
            Wdl::CursedWin => Self::CursedWin,
            Wdl::Win => Self::Win,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Loss => "a loss",
            Self::BlessedLoss => "a draw, saved by the fifty-move rule",
            Self::Draw => "a draw",
            Self::CursedWin => "a draw, as the win takes more than fifty moves",
            Self::Win => "a win",
        })
    }
}

#[derive(Default)]
pub(crate) struct Tablebases {
    tables: Tablebase<Chess>,
    pub(crate) warnings: Warnings,
}

impl Tablebases {
    /// Finds the tables in `folders`, which are separated as in the PATH variable.
    pub(crate) fn open(folders: &str) -> Self {
        let mut tablebases = Self::default();
        for folder in std::env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()) {
            if let Err(error) = tablebases.add_folder(&folder) {
                tablebases.warnings.add(format!("cannot use the tablebases in '{}': {error}", folder.display()));
            }
        }
        tablebases
    }

    /// File by file, so that one bad table does not hide the rest.
    fn add_folder(&mut self, folder: &Path) -> io::Result<()> {
        let mut found = false;
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            match self.tables.add_file(&path) {
                Ok(()) => found = true,
                Err(not_a_table) if not_a_table.kind() == io::ErrorKind::InvalidInput => {}
                Err(error) => self.warnings.add(format!("the table '{}' is damaged: {error}", path.display())),
            }
        }
        if found { Ok(()) } else { Err(io::Error::other("it holds no Syzygy table")) }
    }

    /// The most pieces that any table has; 0 without tables.
    #[inline(always)]
    pub(crate) fn max_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    #[inline(always)]
    pub(crate) fn covers(&self, position: &Position) -> bool {
        position.board().occupied().len() <= self.max_pieces() && position.castling_rooks().is_empty()
    }

    /// The verdict with the clock as it stands; without distances, as if it were at zero.
    pub(crate) fn verdict(&self, position: &Position) -> Option<Verdict> {
        let exact = self.covers(position).then(|| self.verdict_and_distance(position))?;
        exact.map(|(verdict, _)| verdict).or_else(|| self.fresh_verdict(position))
    }

    /// The verdict, were the fifty-move clock at zero.
    pub(crate) fn fresh_verdict(&self, position: &Position) -> Option<Verdict> {
        // Incomplete sets are common, and the search meets many endings that the game never will.
        self.probe(position, Tablebase::probe_wdl_after_zeroing, false).map(Verdict::of)
    }

    fn probe<T>(
        &self,
        position: &Position,
        question: impl Fn(&Tablebase<Chess>, &Chess) -> Result<T, SyzygyError>,
        report_missing: bool,
    ) -> Option<T> {
        match question(&self.tables, &to_shakmaty(position)?) {
            Ok(answer) => return Some(answer),
            Err(SyzygyError::ProbeFailed { metric, material, error }) => {
                let cause = if let ProbeError::Read { error } = *error { format!(": {error}") } else { String::new() };
                self.warnings.add(format!("the {metric} table for {material} is damaged{cause}"));
            }
            Err(SyzygyError::MissingTable { metric, material }) if report_missing => {
                self.warnings.add(format!("the {metric} table for {material} is missing"));
            }
            Err(_) => {}
        }
        None
    }
}
