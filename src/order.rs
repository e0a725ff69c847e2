//! Sorting short lists. The standard sort is compiled anew for each comparison, and twenty of
//! those were a twentieth of the first build.

use std::cmp::Ordering;

/// Stable sorts by insertion, for lists of up to some hundreds.
pub(crate) trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for mut at in 1..self.len() {
            while at > 0 && compare(&self[at - 1], &self[at]).is_gt() {
                self.swap(at - 1, at);
                at -= 1;
            }
        }
    }
}

/// Each of a few items once, from the least.
pub(crate) fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.arrange_by(Ord::cmp);
    items.dedup();
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_keep_their_order() {
        let mut words = ["pot", "stay", "in", "die", "roll"];
        words.arrange_by_key(|word| word.len());
        assert_eq!(words, ["in", "pot", "die", "stay", "roll"]);
        assert_eq!(distinct([5, 1, 5, 3].into_iter()), [1, 3, 5]);
    }
}
