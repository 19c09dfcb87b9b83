import json

import pytest

from cardhockey.engine import move_to_json, view_from_json
from cardhockey.runners.sandbox.budget import MAX_OUTPUT, SandboxFault
from cardhockey.runners.sandbox.protocol import read_answer, turn_line
from cardhockey.runners.sandbox.sandbox import Sandbox
from cardhockey.runners.sandbox.verdict import check_package
from cardhockey.submissions.rules.packages import read_package
from tests.runners.uploads import SMALL, STARTER, answers, first_answer, views

wasmtime = pytest.importorskip("wasmtime")

IMPORTS = {
    "fd_read": "i32 i32 i32 i32",
    "fd_write": "i32 i32 i32 i32",
    "fd_pread": "i32 i32 i32 i64 i32",
    "fd_pwrite": "i32 i32 i32 i64 i32",
    "clock_time_get": "i32 i64 i32",
    "random_get": "i32 i32",
    "poll_oneoff": "i32 i32 i32 i32",
    "environ_sizes_get": "i32 i32",
    "fd_prestat_get": "i32 i32",
    "path_open": "i32 i32 i32 i32 i32 i64 i64 i32 i32",
    "sock_accept": "i32 i32 i32",
}


def module(move="", start="", answer="0\\n", more=""):
    """A program that reads a turn to address 1024, runs `move`, and writes `answer`."""
    imports = "".join(
        f'(import "wasi_snapshot_preview1" "{name}" (func ${name} (param {takes}) (result i32)))'
        for name, takes in IMPORTS.items()
    )
    size = len(answer.replace("\\n", "n"))
    text = f"""(module {imports}
      (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
      (memory (export "memory") 1)
      (data (i32.const 512) "{answer}")
      (func $write (param $fd i32) (param $at i32) (param $size i32)
        (i32.store (i32.const 0) (local.get $at))
        (i32.store (i32.const 4) (local.get $size))
        (drop (call $fd_write (local.get $fd) (i32.const 0) (i32.const 1) (i32.const 8))))
      (func $log (param $number i64) (local $digits i32)
        (loop $more
          (i64.store8 (i32.add (i32.const 400) (local.get $digits))
            (i64.add (i64.const 48) (i64.rem_u (local.get $number) (i64.const 10))))
          (local.set $digits (i32.add (local.get $digits) (i32.const 1)))
          (br_if $more (i64.ne (i64.const 0)
            (local.tee $number (i64.div_u (local.get $number) (i64.const 10))))))
        (i32.store8 (i32.add (i32.const 400) (local.get $digits)) (i32.const 32))
        (call $write (i32.const 2) (i32.const 400) (i32.add (local.get $digits) (i32.const 1))))
      {more}
      (func (export "_start") {start}
        (loop $turns
          (i32.store (i32.const 0) (i32.const 1024))
          (i32.store (i32.const 4) (i32.const 8192))
          (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 12)))
          {move}
          (call $write (i32.const 1) (i32.const 512) (i32.const {size}))
          (br $turns))))"""
    return bytes(wasmtime.wat2wasm(text))


def logged(answer):
    """The numbers given to `$log`, which writes their digits backwards."""
    return [int(word[::-1]) for word in answer.output.split()]


def sleep(nanoseconds):
    return f"""(i64.store (i32.const 152) (i64.const {nanoseconds}))
      (drop (call $poll_oneoff (i32.const 128) (i32.const 256) (i32.const 1) (i32.const 8)))"""


CLOCK = """(drop (call $clock_time_get (i32.const 1) (i64.const 0) (i32.const 16)))
  (call $log (i64.load (i32.const 16)))"""
RANDOM = """(drop (call $random_get (i32.const 16) (i32.const 8)))
  (call $log (i64.load (i32.const 16)))"""


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_a_module_is_given_each_turn_as_a_line(run, ruleset):
    runner = run(module("(call $write (i32.const 2) (i32.const 1024) (i32.load (i32.const 12)))"))
    for view in views(ruleset)[:12]:
        answer = runner.ask(view.seat, view, 2**40 + 7)
        assert (answer.result, answer.memory_used) == (view.legal_moves[0], 65_536)
        assert answer.output == turn_line(view, 7) + "\n"
        assert answer.output.startswith(f'{{"moves":{len(view.legal_moves)},"seed":7,"view":{{')
        assert view_from_json(json.loads(answer.output)["view"]) == view


def test_an_answer_is_a_number_or_a_move():
    view = views()[0]
    move = view.legal_moves[2]
    typed = json.dumps({"type": "play", "card": move.card.lower()})
    for line in ("2", " 2\r\n", "\ufeff2\n", json.dumps(move_to_json(move)), typed):
        assert read_answer(line, view) is move


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "flush"),
        ("13\\n", "from 0 to 12"),
        ("-1\\n", "from 0 to 12"),
        ("true\\n", "'true'"),
        ("{}\\n", "'{}'"),
        ("hmm\\n0\\n", "standard error"),
    ],
)
def test_a_wrong_answer_is_an_illegal_move(run, line, words):
    fault = first_answer(run(module(answer=line))).result
    assert (fault.reason, fault.kind) == ("illegal_move", "illegal_move")
    assert words in fault.detail


def test_clock_randomness_and_fuel_repeat(run):
    runner = run(module(CLOCK + sleep(10**7) + CLOCK + RANDOM))
    first = answers(runner)
    assert answers(runner, instance=1) == first
    before, after, _ = logged(first[0])
    assert 10**7 < after - before < 1.1 * 10**7
    assert len({logged(answer)[2] for answer in first}) == len(first)


def test_a_nan_has_the_same_bits_on_every_processor(run):
    zero = "(f32.load (i32.const 300))"
    nan = f"(call $log (i64.extend_i32_u (i32.reinterpret_f32 (f32.div {zero} {zero}))))"
    assert logged(first_answer(run(module(nan)))) == [0x7FC0_0000]


def test_there_are_no_files_sockets_or_variables(run):
    zeros = "(i32.const 0) " * 4 + "(i64.const 0) " * 2 + "(i32.const 0) " * 2
    calls = [
        "(call $fd_prestat_get (i32.const 3) (i32.const 16))",
        f"(call $path_open (i32.const 3) {zeros})",
        "(call $sock_accept (i32.const 3) (i32.const 0) (i32.const 16))",
        "(drop (call $environ_sizes_get (i32.const 12) (i32.const 16))) (i32.load (i32.const 12))",
    ]
    move = "".join(f"{call} (i64.extend_i32_u) (call $log)" for call in calls)
    assert logged(first_answer(run(module(move)))) == [8, 8, 8, 0]  # EBADF


@pytest.mark.parametrize("name", ["fd_pread", "fd_pwrite"])
def test_a_stream_says_that_it_has_no_positions(run, name):
    rest = "(i32.const 0) (i32.const 1) (i64.const 0) (i32.const 8)"
    calls = (f"(call ${name} (i32.const {fd}) {rest})" for fd in range(4))
    move = "".join(f"{call} (i64.extend_i32_u) (call $log)" for call in calls)
    assert logged(first_answer(run(module(move)))) == [70, 70, 70, 8]  # ESPIPE, and EBADF


def test_memory_stops_growing_at_the_limit(run):
    grow = "(loop $more (br_if $more (i32.ne (memory.grow (i32.const 1)) (i32.const -1))))"
    assert first_answer(run(module(grow), memory_mb=8)).memory_used == 8 << 20


FAULTS = {
    "loop": ("(loop $ever (br $ever))", "out_of_fuel", "fuel"),
    "sleep": (sleep(10**15), "out_of_fuel", "sleep"),
    "printing": (
        "(loop $ever (call $write (i32.const 2) (i32.const 1024) (i32.const 999)) (br $ever))",
        "out_of_fuel",
        "fuel",
    ),
    "recursion": ("(call $deep)", "trap", "stack overflowed"),
    "abort": ("(unreachable)", "trap", "unreachable"),
    "exit": ("(call $exit (i32.const 3))", "exit", "status 3"),
    "wild pointer": ("(call $write (i32.const 2) (i32.const -5) (i32.const 9))", "trap", "outside"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_whether_in_a_move_or_at_the_start(run, name):
    code, kind, words = FAULTS[name]
    deep = "(func $deep (call $deep))"
    for upload in (module(code, more=deep), module(start=code, more=deep)):
        answer = first_answer(run(upload))
        assert (answer.result.kind, words in answer.result.detail) == (kind, True)
        assert len(answer.output) < MAX_OUTPUT + 100


def test_an_answer_counts_even_if_the_program_then_ends(run):
    runner = run(module("(call $write (i32.const 1) (i32.const 512) (i32.const 2)) (return)"))
    assert first_answer(runner).result == views()[0].legal_moves[0]
    assert first_answer(runner).result.kind == "exit"
    assert first_answer(runner).result == views()[0].legal_moves[0]


PROGRAM = '(memory (export "memory") 1) (func (export "_start"))'
ODD_VALUES = ("v128", "f32", "funcref", "(ref func)", "(ref null 0)")
BAD = {
    "cut short": (module()[:-9], "bad_module", "not a valid WebAssembly module"),
    "magic only": (b"\0asm", "bad_module", "not a valid WebAssembly module"),
    "library": ("", "bad_module", "must export _start"),
    "for a browser": (f'(import "env" "alert" (func)) {PROGRAM}', "bad_module", "env.alert"),
    "wrong type": (
        f'(import "wasi_snapshot_preview1" "fd_read" (func)) {PROGRAM}',
        "bad_module",
        "fd_read",
    ),
    **{
        f"imports {name} as {kind}": (
            f'(import "wasi_snapshot_preview1" "{name}" ({kind})) {PROGRAM}',
            "bad_module",
            name,
        )
        for name in ("proc_exit", "fd_unheard_of")
        for kind in (
            *(f"func ({side} {value})" for side in ("param", "result") for value in ODD_VALUES),
            *(f"global {value}" for value in ODD_VALUES),
            "table 1 funcref",
        )
    },
    **{
        f"_start has a {side} {value}": (
            f'(memory (export "memory") 1) (func (export "_start") ({side} {value}) unreachable)',
            "bad_module",
            "must export _start",
        )
        for side in ("param", "result")
        for value in ODD_VALUES
    },
    # These would take memory that the budget does not count.
    "exceptions": (f"(tag $t) (func (throw $t)) {PROGRAM}", "bad_module", "exception"),
    "exnref": (f"(table 1 exnref) {PROGRAM}", "bad_module", "exception"),
    "structs": (f"(type (struct (field i32))) {PROGRAM}", "bad_module", "gc"),
    "externref": (f"(table 1 externref) {PROGRAM}", "bad_module", "gc"),
    "stacks": (f"(type $f (func)) (type (cont $f)) {PROGRAM}", "bad_module", "not a valid"),
    "two memories": (f"{PROGRAM} (memory 1)", "trap", "memory count"),
    "many elements": (f"{PROGRAM} (elem func {'0 ' * 300_000})", "bad_module", "elements"),
    "many globals": (PROGRAM + "(global i32 (i32.const 0))" * 20_000, "bad_module", "globals"),
    "huge memory": (PROGRAM.replace("1", "60000"), "out_of_memory", "may use 64 MB"),
    "huge table": (f"(table 9000000 funcref) {PROGRAM}", "trap", "table"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_module_is_told_why(run, name):
    upload, kind, words = BAD[name]
    if isinstance(upload, str):
        upload = bytes(wasmtime.wat2wasm(f"(module (type (func)) {upload})"))
    with pytest.raises(SandboxFault, match=words) as raised:
        run(upload).load()
    assert raised.value.kind == kind


def test_a_module_may_export_any_type(run):
    more = "".join(
        f'(func (export "{n}") (param {value}) (result {value}) unreachable)'
        for n, value in enumerate(ODD_VALUES)
    )
    more += '(global (export "g") v128 (v128.const i64x2 0 0)) (table (export "t") 1 funcref)'
    assert first_answer(run(module(more=more))).result == views()[0].legal_moves[0]


def test_each_function_has_the_type_that_wasmtimes_own_wasi_gives_it():
    from cardhockey.runners.sandbox import wasi

    store = wasmtime.Store()
    linker = wasmtime.Linker(store.engine)
    linker.define_wasi()
    assert len(wasi.PARAMETERS) == 46
    for name in wasi.PARAMETERS:
        real, ours = linker.get(store, wasi.NAMESPACE, name).type(store), wasi.type_of(name)
        assert (real.params, real.results) == (ours.params, ours.results), name


def slow_to_compile(loops):
    return module(more="(func" + " (loop (br_if 0 (i32.load (i32.const 0))))" * loops + ")")


def test_the_limits_on_compiling_do_not_apply_in_play(run):
    with Sandbox() as own:
        runner = run(slow_to_compile(3_000), sandbox=own, compile_seconds=0.01, compile_mb=0)
        assert first_answer(runner).result == views()[0].legal_moves[0]


def test_the_limits_on_compiling_do_not_apply_to_a_second_check():
    package, budget = read_package(slow_to_compile(3_000)), SMALL._replace(compile_seconds=0.01)
    with Sandbox() as own:
        assert check_package(own, package, ["pub"], budget).rulesets == ()
        assert check_package(own, package, ["pub"], budget, is_proven=True).rulesets == ("pub",)


def test_a_module_that_takes_too_much_memory_to_compile_is_stopped(run):
    assert b"x" * (600 << 20)  # what the worker has held gives the sandbox no more room
    with Sandbox() as own, pytest.raises(SandboxFault, match="took more than 20 MB") as raised:
        run(slow_to_compile(100_000), sandbox=own, compile_mb=20).load()
    assert raised.value.kind == "out_of_memory"


def test_a_module_that_is_slow_to_compile_is_stopped_and_harms_no_other(run):
    bystander = run(STARTER)
    expected = answers(bystander, instance=1)
    begun = answers(bystander, range(3))
    with pytest.raises(SandboxFault, match=r"Compiling it took more than 0\.1 s") as raised:
        run(slow_to_compile(100_000), compile_seconds=0.1).load()
    assert (raised.value.reason, raised.value.kind) == ("timeout", "out_of_time")
    assert begun + answers(bystander, range(3, 6)) == expected
