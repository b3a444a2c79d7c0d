;; What Stockfish imports, under the one-letter names that its script explains. It must have these before its
;; memory exists, so each call is passed on through a table, which host.wat fills in afterwards.
(module
  (table (export "table") 3 funcref)
  (func (export "h") (param i32 i32) (result i32) ;; clock_gettime
    (call_indirect (param i32) (result i32) (local.get 1) (i32.const 0)))
  (func (export "i") (param i32 i32 i32) (result i32) ;; memcpy
    (call_indirect (param i32 i32 i32) (result i32) (local.get 0) (local.get 1) (local.get 2) (i32.const 1)))
  (func (export "p") (param i32 i32 i32 i32) (result i32) ;; fd_write
    (call_indirect (param i32 i32 i32) (result i32) (local.get 1) (local.get 2) (local.get 3) (i32.const 2)))
  (func (export "o") (param i32 i32) (result i32) ;; environ_sizes_get fails: there is no environment.
    (i32.const 1)))
