;; Stockfish's clock, memcpy and output. It reads the clock a thousand times a second. A call into Python would
;; wait each time for any other thread to let go of the interpreter, and could be cut in half by Ctrl-C.
(module
  (import "wasi_snapshot_preview1" "clock_time_get" (func $now (param i32 i64 i32) (result i32)))
  (import "a" "table" (table 3 funcref))
  (import "stockfish" "r" (memory $engine 0))
  ;; At 0 the time, at 8 a request to stop, at 12 the length of the output, and from 16 the output.
  (memory $own (export "memory") 256)
  (elem (i32.const 0) $clock $copy $write)

  (func $clock (param $time i32) (result i32)
    (if (i32.load $own (i32.const 8)) (then unreachable))
    (drop (call $now (i32.const 1) (i64.const 0) (i32.const 0)))
    (i64.store32 $engine (local.get $time) (i64.div_u (i64.load $own (i32.const 0)) (i64.const 1_000_000_000)))
    (i64.store32 $engine offset=4 (local.get $time) (i64.rem_u (i64.load $own (i32.const 0)) (i64.const 1_000_000_000)))
    (i32.const 0))

  (func $copy (param $to i32) (param $from i32) (param $size i32) (result i32)
    (memory.copy $engine $engine (local.get $to) (local.get $from) (local.get $size))
    (local.get $to))

  (func $write (param $pieces i32) (param $count i32) (param $written i32) (result i32)
    (local $length i32) (local $size i32)
    (local.set $length (i32.load $own (i32.const 12)))
    (loop $each
      (local.set $size (i32.load $engine offset=4 (local.get $pieces)))
      (memory.copy $own $engine
        (i32.add (i32.const 16) (local.get $length)) (i32.load $engine (local.get $pieces)) (local.get $size))
      (local.set $length (i32.add (local.get $length) (local.get $size)))
      (local.set $pieces (i32.add (local.get $pieces) (i32.const 8)))
      (br_if $each (local.tee $count (i32.sub (local.get $count) (i32.const 1)))))
    (i32.store $engine (local.get $written) (i32.sub (local.get $length) (i32.load $own (i32.const 12))))
    (i32.store $own (i32.const 12) (local.get $length))
    (i32.const 0)))
