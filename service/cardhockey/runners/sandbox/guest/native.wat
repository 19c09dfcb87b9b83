;; A Python extension module, in WebAssembly's text format so that no compiler is needed.
;;
;; Its constructor runs before the interpreter starts, which is the only chance to fix the hash
;; seed and to put `boot.py` first on the path. Its one function tells the size of the memory.
(module
  (@dylink.0 (mem-info (memory 256 2) (table 1 0)))
  (import "env" "memory" (memory 1))
  (import "env" "__indirect_function_table" (table 1 funcref))
  (import "env" "__memory_base" (global $data i32))
  (import "env" "__table_base" (global $functions i32))
  (import "env" "getenv" (func $getenv (param i32) (result i32)))
  (import "env" "setenv" (func $setenv (param i32 i32 i32) (result i32)))
  (import "env" "PyLong_FromLong" (func $PyLong_FromLong (param i32) (result i32)))
  (import "env" "PyModule_Create2" (func $PyModule_Create2 (param i32 i32) (result i32)))

  ;; Strings of 16 bytes each. The PyMethodDef array is at 128, and the PyModuleDef at 160.
  (data (global.get $data)
    "PYTHONHASHSEED\00\00"                          ;; 0
    "0\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00" ;; 16
    "PYTHONPATH\00\00\00\00\00\00"                  ;; 32
    "/0/boot.zip\00\00\00\00\00"                    ;; 48
    "PATH_AFTER_BOOT\00"                            ;; 64
    "sandbox_native\00\00"                          ;; 80
    "memory_pages\00\00\00\00")                     ;; 96
  (elem (global.get $functions) func $memory_pages)

  (func $at (param $offset i32) (result i32)
    (i32.add (global.get $data) (local.get $offset)))

  (func $set (param $name i32) (param $value i32)
    (drop (call $setenv (call $at (local.get $name)) (local.get $value) (i32.const 1))))

  (func (export "_initialize")
    (call $set (i32.const 0) (call $at (i32.const 16)))
    (call $set (i32.const 64) (call $getenv (call $at (i32.const 32))))
    (call $set (i32.const 32) (call $at (i32.const 48))))

  (func $memory_pages (param $module i32) (param $unused i32) (result i32)
    (call $PyLong_FromLong (memory.size)))

  (func (export "PyInit_sandbox_native") (result i32)
    (i32.store offset=128 (global.get $data) (call $at (i32.const 96))) ;; ml_name
    (i32.store offset=132 (global.get $data) (global.get $functions))   ;; ml_meth
    (i32.store offset=136 (global.get $data) (i32.const 4))             ;; ml_flags: METH_NOARGS
    (i32.store offset=160 (global.get $data) (i32.const 1))             ;; ob_refcnt
    (i32.store offset=180 (global.get $data) (call $at (i32.const 80))) ;; m_name
    (i32.store offset=188 (global.get $data) (i32.const -1))            ;; m_size
    (i32.store offset=192 (global.get $data) (call $at (i32.const 128))) ;; m_methods
    (call $PyModule_Create2 (call $at (i32.const 160)) (i32.const 3))))
