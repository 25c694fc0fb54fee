//! Kaligono as a Lichess bot.
