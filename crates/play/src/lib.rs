//! A game of chess in progress: seats, clocks, takebacks and offers.
