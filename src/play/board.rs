//! Draws the board, with the players and their clocks beside it.

use std::time::Duration;

use kaligono_chess::{Bitboard, Color, File, Game, Piece, PieceKind, Rank, Square};
use kaligono_library::Opening;
use kaligono_play::State;

// In the 256-colour palette, light square first. Both colours of piece must show on all of them.
const PLAIN_SQUARES: [u8; 2] = [180, 137];
const MOVED_SQUARES: [u8; 2] = [143, 100];
const CHECKED_SQUARE: u8 = 167;
const PIECE_COLORS: [u8; 2] = [231, 16];

/// A game in progress as `bottom` sees it.
pub(super) fn draw(state: &State, bottom: Color, in_color: bool) -> String {
    diagram(&state.game, bottom, in_color, |row| match row {
        0 => player(state, !bottom),
        3 => Opening::of_game(&state.game).map_or_else(String::new, |Opening { eco, name }| format!("{eco} {name}")),
        7 => player(state, bottom),
        _ => String::new(),
    })
}

/// The last position of `game`, with `margin`'s text beside each row, counted from the top.
pub(crate) fn diagram(game: &Game, bottom: Color, in_color: bool, margin: impl Fn(usize) -> String) -> String {
    let (mut ranks, mut files) = (Rank::ALL, File::ALL);
    if bottom == Color::White {
        ranks.reverse();
    } else {
        files.reverse();
    }
    let mut text = String::from("\n");
    for (row, rank) in ranks.into_iter().enumerate() {
        let squares = files.map(|file| Square::new(file, rank));
        let cells = squares.map(|square| if in_color { colored(game, square) } else { plain(game, square) }).concat();
        text += format!(" {} {cells}  {}", rank.char(), margin(row)).trim_end();
        text.push('\n');
    }
    format!("{text}  {}\n", files.map(|file| format!("  {}", file.char())).concat())
}

/// Black's pieces are small letters in brackets, since case alone is hard to see.
fn plain(game: &Game, square: Square) -> String {
    match game.position().board().piece_on(square) {
        Some(piece) if piece.color() == Color::Black => format!("({})", piece.char()),
        piece => format!(" {} ", piece.map_or('.', Piece::char)),
    }
}

fn colored(game: &Game, square: Square) -> String {
    let position = game.position();
    let shade = usize::from(Bitboard::DARK_SQUARES.contains(square));
    let background = if position.in_check() && square == position.king(position.side_to_move()) {
        CHECKED_SQUARE
    } else if game.moves().last().is_some_and(|mv| [mv.from(), mv.destination()].contains(&square)) {
        MOVED_SQUARES[shade]
    } else {
        PLAIN_SQUARES[shade]
    };
    // Solid shapes for both sides, as outlines vanish on a coloured square. The pawn must be told not to be an emoji.
    let glyph = |piece: Piece| ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][piece.kind()];
    let piece = position.board().piece_on(square);
    let foreground = PIECE_COLORS[piece.map_or(Color::White, Piece::color)];
    format!("\x1b[38;5;{foreground}m\x1b[48;5;{background}m {} \x1b[0m", piece.map_or(" ", glyph))
}

/// Like `White: Human  4:57  +3`, where the last is a lead in material.
fn player(state: &State, color: Color) -> String {
    let material = |color| -> usize {
        let count = |kind| state.position().board().pieces(color, kind).len();
        PieceKind::ALL.into_iter().map(|kind| count(kind) * [1, 3, 3, 5, 9, 0][kind]).sum()
    };
    let clock = state.clocks.map(|clocks| clock_face(clocks.remaining(color)));
    let lead = material(color).checked_sub(material(!color)).filter(|&lead| lead > 0).map(|lead| format!("+{lead}"));
    let name = format!("{color}: {}", state.terms.seats[color]);
    [Some(name), clock, lead].into_iter().flatten().collect::<Vec<_>>().join("  ")
}

fn clock_face(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..10 => format!("0:0{seconds}.{}", time.subsec_millis() / 100),
        seconds @ 10..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}
