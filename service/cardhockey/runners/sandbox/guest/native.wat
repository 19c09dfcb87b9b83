;; A Python extension module, in WebAssembly's text format so that no compiler is needed.
;;
;; Its constructor runs before the interpreter starts, which is the only chance to fix the hash
;; seed and to put `boot.py` first on the path. Its functions trust their callers, since a mistake
;; can harm nothing but the bot.
(module
  (@dylink.0 (mem-info (memory 384 2) (table 4 0)))
  (import "env" "memory" (memory 1))
  (import "env" "__indirect_function_table" (table 4 funcref))
  (import "env" "__memory_base" (global $data i32))
  (import "env" "__table_base" (global $functions i32))
  (import "env" "getenv" (func $getenv (param i32) (result i32)))
  (import "env" "setenv" (func $setenv (param i32 i32 i32) (result i32)))
  (import "env" "PyBuffer_Release" (func $PyBuffer_Release (param i32)))
  (import "env" "PyBytes_AsString" (func $PyBytes_AsString (param i32) (result i32)))
  (import "env" "PyBytes_FromStringAndSize" (func $PyBytes_New (param i32 i32) (result i32)))
  (import "env" "PyLong_AsLong" (func $PyLong_AsLong (param i32) (result i32)))
  (import "env" "PyLong_FromLong" (func $PyLong_FromLong (param i32) (result i32)))
  (import "env" "PyModule_Create2" (func $PyModule_Create2 (param i32 i32) (result i32)))
  (import "env" "PyObject_CheckBuffer" (func $PyObject_CheckBuffer (param i32) (result i32)))
  (import "env" "PyObject_GetBuffer" (func $PyObject_GetBuffer (param i32 i32 i32) (result i32)))
  (import "env" "PyUnicode_AsUTF8" (func $PyUnicode_AsUTF8 (param i32) (result i32)))
  (import "env" "Py_GetConstant" (func $Py_GetConstant (param i32) (result i32)))
  (import "env" "run_kernel" (func $kernel (param i32))) ;; from bots/model/kernels.wat

  ;; Strings of 16 bytes each. The PyMethodDef array is at 160, and the PyModuleDef at 240.
  ;; A Py_buffer is at 304, and a kernel's arguments at 352.
  (data (global.get $data)
    "PYTHONHASHSEED\00\00"                          ;; 0
    "0\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00" ;; 16
    "PYTHONPATH\00\00\00\00\00\00"                  ;; 32
    "/0/boot.zip\00\00\00\00\00"                    ;; 48
    "PATH_AFTER_BOOT\00"                            ;; 64
    "sandbox_native\00\00"                          ;; 80
    "memory_pages\00\00\00\00"                      ;; 96
    "run_kernel\00\00\00\00\00\00"                  ;; 112
    "from_base64\00\00\00\00\00"                    ;; 128
    "make_immortal\00\00\00")                       ;; 144
  (elem (global.get $functions) func $memory_pages $run_kernel $from_base64 $make_immortal)

  (func $at (param $offset i32) (result i32)
    (i32.add (global.get $data) (local.get $offset)))

  (func $set (param $name i32) (param $value i32)
    (drop (call $setenv (call $at (local.get $name)) (local.get $value) (i32.const 1))))

  (func (export "_initialize")
    (call $set (i32.const 0) (call $at (i32.const 16)))
    (call $set (i32.const 64) (call $getenv (call $at (i32.const 32))))
    (call $set (i32.const 32) (call $at (i32.const 48))))

  ;; memory_pages(): the size of the memory
  (func $memory_pages (param $module i32) (param $arguments i32) (param $count i32) (result i32)
    (call $PyLong_FromLong (memory.size)))

  ;; run_kernel(*arguments): at most seven, each an integer or a contiguous array
  (func $run_kernel (param $module i32) (param $arguments i32) (param $count i32) (result i32)
    (local $offset i32)
    (loop $each
      (i32.store offset=352 (call $at (local.get $offset))
        (call $word (i32.load (i32.add (local.get $arguments) (local.get $offset)))))
      (local.set $offset (i32.add (local.get $offset) (i32.const 4)))
      (br_if $each (local.tee $count (i32.sub (local.get $count) (i32.const 1)))))
    (call $kernel (call $at (i32.const 352)))
    (call $Py_GetConstant (i32.const 0))) ;; None

  ;; An integer's value, or an array's address.
  (func $word (param $object i32) (result i32)
    (if (i32.eqz (call $PyObject_CheckBuffer (local.get $object)))
      (then (return (call $PyLong_AsLong (local.get $object)))))
    (if (call $PyObject_GetBuffer (local.get $object) (call $at (i32.const 304)) (i32.const 0))
      (then (unreachable)))
    (i32.load offset=304 (global.get $data))
    (call $PyBuffer_Release (call $at (i32.const 304))))

  ;; from_base64(text, size): the `size` bytes that the text stands for. binascii would take
  ;; longer over a model's weights than the model takes over a match.
  (func $from_base64 (param $module i32) (param $arguments i32) (param $count i32) (result i32)
    (local $text i32) (local $left i32) (local $bytes i32) (local $out i32)
    (local.set $text (call $PyUnicode_AsUTF8 (i32.load (local.get $arguments))))
    (local.set $left (call $PyLong_AsLong (i32.load offset=4 (local.get $arguments))))
    (if (i32.eqz (local.tee $bytes (call $PyBytes_New (i32.const 0) (local.get $left))))
      (then (return (i32.const 0))))
    (local.set $out (call $PyBytes_AsString (local.get $bytes)))
    (loop $each_block (if (i32.ge_u (local.get $left) (i32.const 16)) (then
      (v128.store (local.get $out) (call $decode (v128.load (local.get $text))))
      (local.set $text (i32.add (local.get $text) (i32.const 16)))
      (local.set $out (i32.add (local.get $out) (i32.const 12)))
      (local.set $left (i32.sub (local.get $left) (i32.const 12)))
      (br $each_block))))
    (loop $each_group (if (i32.gt_s (local.get $left) (i32.const 0)) (then
      (v128.store offset=352 (global.get $data) (call $decode (v128.load32_zero (local.get $text))))
      (memory.copy (local.get $out) (call $at (i32.const 352))
        (select (local.get $left) (i32.const 3) (i32.lt_u (local.get $left) (i32.const 3))))
      (local.set $text (i32.add (local.get $text) (i32.const 4)))
      (local.set $out (i32.add (local.get $out) (i32.const 3)))
      (local.set $left (i32.sub (local.get $left) (i32.const 3)))
      (br $each_group))))
    (local.get $bytes))

  ;; Sixteen characters of base64 as twelve bytes.
  (func $decode (param $text v128) (result v128)
    (local $digits v128)
    ;; A character's high half tells how far it is from its value, once "/" is told from "+".
    (local.set $digits (v128.and (i8x16.splat (i32.const 63)) (i8x16.add (local.get $text)
      (i8x16.swizzle (v128.const i8x16 0 16 19 4 -65 -65 -71 -71 0 0 0 0 0 0 0 0)
        (i8x16.add (i8x16.shr_u (local.get $text) (i32.const 4))
          (i8x16.eq (local.get $text) (i8x16.splat (i32.const 47))))))))
    ;; Join the digits in pairs and then in fours, and put the high bytes first.
    (v128.or (i16x8.shr_u (local.get $digits) (i32.const 8))
      (i16x8.shl (v128.and (local.get $digits) (i16x8.splat (i32.const 63))) (i32.const 6)))
    (i32x4.dot_i16x8_s (v128.const i16x8 4096 1 4096 1 4096 1 4096 1))
    (i8x16.swizzle (v128.const i8x16 2 1 0 6 5 4 10 9 8 14 13 12 0 0 0 0)))

  ;; make_immortal(object): gives it the count of references that Python never changes
  (func $make_immortal (param $module i32) (param $arguments i32) (param $count i32) (result i32)
    (i32.store (i32.load (local.get $arguments)) (i32.const 0x50000000))
    (call $Py_GetConstant (i32.const 0)))

  (func $define (param $number i32)
    (local $offset i32) (local $method i32)
    (local.set $offset (i32.mul (local.get $number) (i32.const 16)))
    (local.set $method (call $at (i32.add (local.get $offset) (i32.const 160))))
    (i32.store (local.get $method) (call $at (i32.add (local.get $offset) (i32.const 96)))) ;; name
    (i32.store offset=4 (local.get $method) (i32.add (global.get $functions) (local.get $number)))
    (i32.store offset=8 (local.get $method) (i32.const 128))) ;; METH_FASTCALL

  (func (export "PyInit_sandbox_native") (result i32)
    (call $define (i32.const 0))
    (call $define (i32.const 1))
    (call $define (i32.const 2))
    (call $define (i32.const 3))
    (i32.store offset=240 (global.get $data) (i32.const 1))              ;; ob_refcnt
    (i32.store offset=260 (global.get $data) (call $at (i32.const 80)))  ;; m_name
    (i32.store offset=268 (global.get $data) (i32.const -1))             ;; m_size
    (i32.store offset=272 (global.get $data) (call $at (i32.const 160))) ;; m_methods
    (call $PyModule_Create2 (call $at (i32.const 240)) (i32.const 3))))
