//! A solution as bytes: a tag, the hash of its rules, its values, and the hash of all that.

use std::borrow::Cow;

use sha2::{Digest, Sha256};

use super::{Board, Duel};
use crate::house::fields;

/// Change this tag when the layout or the default rules change, or the check becomes stricter. That
/// invalidates every cached file. Only a solution that has passed its check is ever written.
const TAG: &[u8] = b"farkle duel 2\n";
const HASH: usize = 32;

/// The solution for Todd's rules. `farkle solve --output assets/duel.bin` writes it.
static SHIPPED: &[u8] = include_bytes!("../../../assets/duel.bin");

pub(super) fn key(board: &Board) -> [u8; HASH] {
    let mut hash = Sha256::new().chain_update(TAG).chain_update((board.outs as u64).to_le_bytes());
    // Only house rules that differ from Todd's rules are hashed, so adding a house rule changes no solution's key.
    for (key, value) in
        fields::changed(board.model.rules.settings()).filter(|(key, _)| *key != "head_start")
    {
        hash.update(format!("{key} {value:?}\n"));
    }
    hash.finalize().into()
}

/// The size of a board's file.
pub(crate) fn size(board: &Board) -> usize {
    TAG.len() + 2 * HASH + 2 * board.len()
}

/// Whether a file that begins so is a solution, of any version and for any rules.
pub(crate) fn is_solution(start: &[u8]) -> bool {
    start.starts_with(b"farkle duel ")
}

pub(crate) fn encode(duel: &Duel) -> Vec<u8> {
    let mut bytes = [TAG, &key(&duel.board), &duel.values].concat();
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

fn values<'a>(board: &Board, bytes: &'a [u8]) -> Option<&'a [u8]> {
    let rest = bytes.strip_prefix(TAG)?.strip_prefix(&key(board))?;
    (bytes.len() == size(board)).then(|| &rest[..2 * board.len()])
}

/// The solution in these bytes, if they are whole and for this board.
pub(crate) fn decode(board: &Board, bytes: &[u8]) -> Option<Duel> {
    let values = values(board, bytes)?;
    let (body, hash) = bytes.split_at(bytes.len() - HASH);
    (Sha256::digest(body)[..] == *hash)
        .then(|| Duel { board: board.clone(), values: values.to_vec().into() })
}

/// The solution built into the program, if it is for this board. Only the pages in use are ever read.
pub(crate) fn shipped(board: &Board) -> Option<Duel> {
    values(board, SHIPPED)
        .map(|values| Duel { board: board.clone(), values: Cow::Borrowed(values) })
}
