//! Results, weights, ranks and tables.
