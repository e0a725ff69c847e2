//! The table, with no front end.
