#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| farkle::workshop::fuzz::rules(bytes));
