//! Kaligono's local server and the board that it serves.
