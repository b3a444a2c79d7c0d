"""Speed, as ratios within one run. See docs/internals/benchmarks.md."""
