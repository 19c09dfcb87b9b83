;; The inner loops of `Model`, in WebAssembly's text format so that no compiler is needed.
;;
;; WebAssembly fixes the result of each instruction, so these give the same bits on every processor.
;; The sandbox links this module to its Python. Anywhere else, `kernels.py` runs it in wasmtime.
;; Numbers are 32-bit floats, arrays are given by their addresses, and the caller checks all sizes.
(module
  (@dylink.0 (mem-info))
  (import "env" "memory" (memory 1))

  ;; $call points to seven words: a kernel's number, as in `kernels.py`, and then its arguments.
  (func (export "run_kernel") (param $call i32)
    (local $kernel i32) (local $out i32) (local $a i32) (local $b i32)
    (local $i i32) (local $j i32) (local $k i32)
    (local.set $kernel (i32.load (local.get $call)))
    (local.set $out (i32.load offset=4 (local.get $call)))
    (local.set $a (i32.load offset=8 (local.get $call)))
    (local.set $b (i32.load offset=12 (local.get $call)))
    (local.set $i (i32.load offset=16 (local.get $call)))
    (local.set $j (i32.load offset=20 (local.get $call)))
    (local.set $k (i32.load offset=24 (local.get $call)))
    (if (i32.eq (local.get $kernel) (i32.const 0))
      (then (call $product (local.get $out) (local.get $a) (local.get $b)
        (local.get $i) (local.get $j) (local.get $k))))
    (if (i32.eq (local.get $kernel) (i32.const 1))
      (then (call $map (local.get $out) (local.get $a) (local.get $b)
        (local.get $i) (local.get $j))))
    (if (i32.eq (local.get $kernel) (i32.const 2))
      (then (call $fold (local.get $out) (local.get $a) (local.get $b)
        (local.get $i) (local.get $j) (local.get $k))))
    (if (i32.eq (local.get $kernel) (i32.const 3))
      (then (call $copy (local.get $out) (i32.add (local.get $a) (local.get $i)) (local.get $b)
        (local.get $j) (local.get $k))))
    (if (i32.eq (local.get $kernel) (i32.const 4))
      (then (call $widen (local.get $out) (local.get $a) (local.get $b)))))

  ;; out[rows, columns] += a[rows, inner] @ b[inner, columns]
  ;; A zero in `a` is skipped. Most of an observation is zero, and so is half of what a Relu gives.
  (func $product (param $out i32) (param $a i32) (param $b i32)
    (param $rows i32) (param $inner i32) (param $columns i32)
    (local $width i32) (local $row i32) (local $end i32) (local $factor f32)
    (local.set $width (i32.shl (local.get $columns) (i32.const 2)))
    (loop $each_row (if (local.get $rows) (then
      (local.set $row (local.get $b))
      (local.set $end (i32.add (local.get $a) (i32.shl (local.get $inner) (i32.const 2))))
      (loop $each_factor (if (i32.lt_u (local.get $a) (local.get $end)) (then
        (if (f32.ne (local.tee $factor (f32.load (local.get $a))) (f32.const 0))
          (then (call $add_multiple (local.get $out) (local.get $row)
            (f32x4.splat (local.get $factor)) (i32.add (local.get $row) (local.get $width)))))
        (local.set $a (i32.add (local.get $a) (i32.const 4)))
        (local.set $row (i32.add (local.get $row) (local.get $width)))
        (br $each_factor))))
      (local.set $out (i32.add (local.get $out) (local.get $width)))
      (local.set $rows (i32.sub (local.get $rows) (i32.const 1)))
      (br $each_row)))))

  ;; out += factor * row, where the row stops at $end
  (func $add_multiple (param $out i32) (param $row i32) (param $factor v128) (param $end i32)
    (loop $eights (if (i32.le_u (i32.add (local.get $row) (i32.const 32)) (local.get $end)) (then
      (v128.store (local.get $out) (f32x4.add (v128.load (local.get $out))
        (f32x4.mul (local.get $factor) (v128.load (local.get $row)))))
      (v128.store offset=16 (local.get $out) (f32x4.add (v128.load offset=16 (local.get $out))
        (f32x4.mul (local.get $factor) (v128.load offset=16 (local.get $row)))))
      (local.set $out (i32.add (local.get $out) (i32.const 32)))
      (local.set $row (i32.add (local.get $row) (i32.const 32)))
      (br $eights))))
    (loop $ones (if (i32.lt_u (local.get $row) (local.get $end)) (then
      (v128.store32_lane 0 (local.get $out) (f32x4.add (v128.load32_zero (local.get $out))
        (f32x4.mul (local.get $factor) (v128.load32_zero (local.get $row)))))
      (local.set $out (i32.add (local.get $out) (i32.const 4)))
      (local.set $row (i32.add (local.get $row) (i32.const 4)))
      (br $ones)))))

  ;; out[count] = function(a[count], b[count])
  (func $map (param $out i32) (param $a i32) (param $b i32) (param $function i32) (param $count i32)
    (local $at i32) (local $end i32)
    (local.set $end (i32.shl (local.get $count) (i32.const 2)))
    (loop $fours (if (i32.le_u (i32.add (local.get $at) (i32.const 16)) (local.get $end)) (then
      (v128.store (i32.add (local.get $out) (local.get $at))
        (call $apply (local.get $function)
          (v128.load (i32.add (local.get $a) (local.get $at)))
          (v128.load (i32.add (local.get $b) (local.get $at)))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br $fours))))
    (loop $ones (if (i32.lt_u (local.get $at) (local.get $end)) (then
      (v128.store32_lane 0 (i32.add (local.get $out) (local.get $at))
        (call $apply (local.get $function)
          (v128.load32_splat (i32.add (local.get $a) (local.get $at)))
          (v128.load32_splat (i32.add (local.get $b) (local.get $at)))))
      (local.set $at (i32.add (local.get $at) (i32.const 4)))
      (br $ones)))))

  ;; out[outer, inner] = function(out, a[outer, step, inner]), for each step below length in turn
  (func $fold (param $out i32) (param $a i32) (param $function i32)
    (param $outer i32) (param $length i32) (param $inner i32)
    (local $left i32) (local $width i32)
    (local.set $width (i32.shl (local.get $inner) (i32.const 2)))
    (loop $each_block (if (local.get $outer) (then
      (local.set $left (local.get $length))
      (loop $each_step (if (local.get $left) (then
        (call $map (local.get $out) (local.get $out) (local.get $a)
          (local.get $function) (local.get $inner))
        (local.set $a (i32.add (local.get $a) (local.get $width)))
        (local.set $left (i32.sub (local.get $left) (i32.const 1)))
        (br $each_step))))
      (local.set $out (i32.add (local.get $out) (local.get $width)))
      (local.set $outer (i32.sub (local.get $outer) (i32.const 1)))
      (br $each_block)))))

  ;; Copies items of $width bytes. $plan has three words for each of the $axes: its length, which is
  ;; not zero, and its strides in `out` and in `source`, in bytes.
  (func $copy (param $out i32) (param $source i32) (param $plan i32)
    (param $axes i32) (param $width i32)
    (local $left i32) (local $out_stride i32) (local $source_stride i32)
    (local.set $left (i32.load (local.get $plan)))
    (local.set $out_stride (i32.load offset=4 (local.get $plan)))
    (local.set $source_stride (i32.load offset=8 (local.get $plan)))
    (if (i32.and (i32.eq (local.get $axes) (i32.const 1)) (i32.eq (local.get $width) (i32.const 4)))
      (then
        (loop $each_float
          (i32.store (local.get $out) (i32.load (local.get $source)))
          (local.set $out (i32.add (local.get $out) (local.get $out_stride)))
          (local.set $source (i32.add (local.get $source) (local.get $source_stride)))
          (br_if $each_float (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
        (return)))
    (loop $each
      (if (i32.eq (local.get $axes) (i32.const 1))
        (then (memory.copy (local.get $out) (local.get $source) (local.get $width)))
        (else (call $copy (local.get $out) (local.get $source)
          (i32.add (local.get $plan) (i32.const 12))
          (i32.sub (local.get $axes) (i32.const 1)) (local.get $width))))
      (local.set $out (i32.add (local.get $out) (local.get $out_stride)))
      (local.set $source (i32.add (local.get $source) (local.get $source_stride)))
      (br_if $each (local.tee $left (i32.sub (local.get $left) (i32.const 1))))))

  ;; out[count] = a[count], which are signed bytes
  (func $widen (param $out i32) (param $a i32) (param $count i32)
    (loop $each (if (local.get $count) (then
      (local.set $count (i32.sub (local.get $count) (i32.const 1)))
      (f32.store (i32.add (local.get $out) (i32.shl (local.get $count) (i32.const 2)))
        (f32.convert_i32_s (i32.load8_s (i32.add (local.get $a) (local.get $count)))))
      (br $each)))))

  ;; The functions, numbered as in `kernels.py`. The first six take two arguments.
  (func $apply (param $function i32) (param $x v128) (param $y v128) (result v128)
    (block $erf (block $tanh (block $sigmoid (block $log (block $exp (block $sqrt (block $floor
    (block $relu (block $min (block $max (block $divide (block $multiply (block $subtract (block $add
      (br_table $add $subtract $multiply $divide $max $min
        $relu $floor $sqrt $exp $log $sigmoid $tanh $erf (local.get $function)))
    (return (f32x4.add (local.get $x) (local.get $y))))
    (return (f32x4.sub (local.get $x) (local.get $y))))
    (return (f32x4.mul (local.get $x) (local.get $y))))
    (return (f32x4.div (local.get $x) (local.get $y))))
    (return (f32x4.max (local.get $x) (local.get $y))))
    (return (f32x4.min (local.get $x) (local.get $y))))
    (return (f32x4.max (local.get $x) (f32x4.splat (f32.const 0)))))
    (return (f32x4.floor (local.get $x))))
    (return (f32x4.sqrt (local.get $x))))
    (return (call $exp (local.get $x))))
    (return (call $log (local.get $x))))
    (return (call $sigmoid (local.get $x))))
    (return (call $tanh (local.get $x))))
    (call $erf (local.get $x)))

  ;; c0 + c1 x + ... + c5 x^5
  (func $polynomial (param $x v128)
    (param $c0 f32) (param $c1 f32) (param $c2 f32) (param $c3 f32) (param $c4 f32) (param $c5 f32)
    (result v128)
    (f32x4.splat (local.get $c5))
    (f32x4.mul (local.get $x)) (f32x4.add (f32x4.splat (local.get $c4)))
    (f32x4.mul (local.get $x)) (f32x4.add (f32x4.splat (local.get $c3)))
    (f32x4.mul (local.get $x)) (f32x4.add (f32x4.splat (local.get $c2)))
    (f32x4.mul (local.get $x)) (f32x4.add (f32x4.splat (local.get $c1)))
    (f32x4.mul (local.get $x)) (f32x4.add (f32x4.splat (local.get $c0))))

  (func $clamp (param $x v128) (param $limit f32) (result v128)
    (f32x4.max (f32x4.min (local.get $x) (f32x4.splat (local.get $limit)))
      (f32x4.splat (f32.neg (local.get $limit)))))

  ;; $near in the lanes where |x| < limit, and $far in the others
  (func $by_size (param $x v128) (param $limit f32) (param $near v128) (param $far v128)
    (result v128)
    (v128.bitselect (local.get $near) (local.get $far)
      (f32x4.lt (f32x4.abs (local.get $x)) (f32x4.splat (local.get $limit)))))

  ;; e^x - 1 for |x| < 0.35, by Taylor's series
  (func $exp_minus_one (param $x v128) (result v128)
    (call $polynomial (local.get $x) (f32.const 0.5) (f32.const 0.16666667) (f32.const 0.041666667)
      (f32.const 0.0083333333) (f32.const 0.0013888889) (f32.const 0.0001984127))
    (f32x4.mul (f32x4.mul (local.get $x) (local.get $x)))
    (f32x4.add (local.get $x)))

  (func $power_of_two (param $n v128) (result v128)
    (i32x4.shl (i32x4.add (local.get $n) (i32x4.splat (i32.const 127))) (i32.const 23)))

  ;; 2^n e^r, where x = n ln 2 + r. ln 2 is taken in two parts, so that r keeps its precision, and
  ;; so is 2^n, which may be too large or too small for a float.
  (func $exp (param $x v128) (result v128)
    (local $n v128) (local $half v128)
    (local.set $x (call $clamp (local.get $x) (f32.const 104)))
    (local.set $n (f32x4.nearest (f32x4.mul (local.get $x) (f32x4.splat (f32.const 1.442695)))))
    (local.get $x)
    (f32x4.sub (f32x4.mul (local.get $n) (f32x4.splat (f32.const 0x1.62e4p-1))))
    (f32x4.sub (f32x4.mul (local.get $n) (f32x4.splat (f32.const 1.4286068e-6))))
    (call $exp_minus_one)
    (f32x4.add (f32x4.splat (f32.const 1)))
    (local.set $n (i32x4.trunc_sat_f32x4_s (local.get $n)))
    (local.set $half (i32x4.shr_s (local.get $n) (i32.const 1)))
    (f32x4.mul (call $power_of_two (local.get $half)))
    (f32x4.mul (call $power_of_two (i32x4.sub (local.get $n) (local.get $half)))))

  ;; n ln 2 + 2 artanh((m - 1) / (m + 1)), where x = 2^n m and m is within a factor of √2 of 1
  (func $log (param $x v128) (result v128)
    (local $tiny v128) (local $m v128) (local $n v128) (local $s v128)
    ;; A subnormal number is scaled up first.
    (local.set $tiny (v128.and (i32x4.splat (i32.const 23))
      (f32x4.lt (local.get $x) (f32x4.splat (f32.const 0x1p-126)))))
    (local.set $m (f32x4.mul (local.get $x) (call $power_of_two (local.get $tiny))))
    (local.set $n (i32x4.shr_s
      (i32x4.sub (local.get $m) (f32x4.splat (f32.const 0.70710678))) (i32.const 23)))
    (local.set $m (i32x4.sub (local.get $m) (i32x4.shl (local.get $n) (i32.const 23))))
    (local.set $s (f32x4.div (f32x4.sub (local.get $m) (f32x4.splat (f32.const 1)))
      (f32x4.add (local.get $m) (f32x4.splat (f32.const 1)))))
    (call $polynomial (f32x4.mul (local.get $s) (local.get $s)) (f32.const 2) (f32.const 0.66666667)
      (f32.const 0.4) (f32.const 0.28571429) (f32.const 0.22222222) (f32.const 0.18181818))
    (f32x4.mul (local.get $s))
    (f32x4.add (f32x4.mul (f32x4.splat (f32.const 0.69314718))
      (f32x4.convert_i32x4_s (i32x4.sub (local.get $n) (local.get $tiny)))))
    ;; √x - 1 / |x| is the logarithm of zero, of infinity, of NaN and of a negative number.
    (f32x4.sub (f32x4.sqrt (local.get $x))
      (f32x4.div (f32x4.splat (f32.const 1)) (f32x4.abs (local.get $x))))
    (v128.bitselect (v128.and (f32x4.gt (local.get $x) (f32x4.splat (f32.const 0)))
      (f32x4.lt (local.get $x) (f32x4.splat (f32.const inf))))))

  (func $sigmoid (param $x v128) (result v128)
    (f32x4.div (f32x4.splat (f32.const 1))
      (f32x4.add (f32x4.splat (f32.const 1)) (call $exp (f32x4.neg (local.get $x))))))

  ;; e / (e + 2), where e is e^2x - 1
  (func $tanh (param $x v128) (result v128)
    (local $e v128)
    (local.set $x (call $clamp (f32x4.add (local.get $x) (local.get $x)) (f32.const 20)))
    (local.set $e (call $by_size (local.get $x) (f32.const 0.35)
      (call $exp_minus_one (local.get $x))
      (f32x4.sub (call $exp (local.get $x)) (f32x4.splat (f32.const 1)))))
    (f32x4.div (local.get $e) (f32x4.add (local.get $e) (f32x4.splat (f32.const 2)))))

  ;; Taylor's series near zero. Elsewhere, formula 7.1.26 of Abramowitz and Stegun.
  (func $erf (param $x v128) (result v128)
    (local $square v128) (local $t v128) (local $far v128)
    (local.set $square (f32x4.mul (local.get $x) (local.get $x)))
    (local.set $t (f32x4.div (f32x4.splat (f32.const 1)) (f32x4.add (f32x4.splat (f32.const 1))
      (f32x4.mul (f32x4.abs (local.get $x)) (f32x4.splat (f32.const 0.3275911))))))
    (local.set $far (f32x4.sub (f32x4.splat (f32.const 1))
      (f32x4.mul (call $exp (f32x4.neg (local.get $square)))
        (call $polynomial (local.get $t) (f32.const 0) (f32.const 0.254829592)
          (f32.const -0.284496736) (f32.const 1.421413741) (f32.const -1.453152027)
          (f32.const 1.061405429)))))
    (call $by_size (local.get $x) (f32.const 0.5)
      (f32x4.mul (local.get $x)
        (call $polynomial (local.get $square) (f32.const 1.1283792) (f32.const -0.37612639)
          (f32.const 0.11283792) (f32.const -0.026866171) (f32.const 0.0052239776)
          (f32.const -0.0008548327)))
      (v128.bitselect (local.get $x) (local.get $far) (f32x4.splat (f32.const -0))))))
