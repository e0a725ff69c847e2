//! Fitting the weights of the [estimate](super::crowd) by self-play. Only the `fit` example runs this.

pub(crate) mod fit;
mod self_play;
