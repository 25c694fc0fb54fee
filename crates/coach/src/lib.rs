//! Reviews chess games, explains mistakes and turns them into drills.
