"""JavaScript and TypeScript in the sandbox."""

import json
import subprocess
from importlib.resources import files
from pathlib import Path
from textwrap import dedent

import pytest

from cardhockey.runners.sandbox.budget import SandboxFault
from cardhockey.runners.sandbox.protocol import read_answer, turn_line
from cardhockey.runners.sandbox.sandbox import Sandbox
from tests.needs import need_program
from tests.runners.uploads import answers, first_answer, views, zipped

STARTERS = files("cardhockey.kit").joinpath("starters")
FIRST = "view.legal_moves[0]"
LAST = "(view) => view.legal_moves.at(-1)"


def bot(move="", top=""):
    return f"{top}\nexport function choose(view, seed) {{\n{move}\nreturn {FIRST};\n}}".encode()


def fault_of(runner):
    fault = first_answer(runner).result
    assert isinstance(fault, SandboxFault)
    return fault.kind, fault.detail.removeprefix("The bot did not load.\n")


@pytest.mark.slow
@pytest.mark.parametrize("starter", ["bot.js", "bot.ts"])
def test_the_starters_play_as_node_plays_them(run, starter):
    turns = [*views("classic")[:40], *views("pub")[:40]]
    script = STARTERS.joinpath("bot.js").read_text() + (
        f"for (const {{view, seed}} of [{','.join(map(turn_line, turns, range(80)))}])"
        " console.log(JSON.stringify(choose(view, seed)))"
    )
    node = [need_program("node"), "--input-type=module"]
    lines = subprocess.check_output(node, input=script, text=True).splitlines()
    runner = run(STARTERS.joinpath(starter).read_bytes())
    played = [runner.ask(0, view, seed).result for seed, view in enumerate(turns)]
    assert played == list(map(read_answer, lines, turns))


@pytest.mark.parametrize(
    "upload",
    [
        "function choose(view) { for (i = 0; i < 1; i++); return view.legal_moves.pop() }",
        f"const choose = {LAST};",
        f"#!/usr/bin/env node\r\nexport const choose = {LAST};",
        f"export default {LAST};",
        "export default { at: -1, choose(view) { return view.legal_moves.at(this.at) } };",
        f"module.exports = {{ choose: {LAST} }};",
        f"const pick = await Promise.resolve({LAST});\nexport {{ pick as choose }};",
        "export async function choose(view) { await 0; return view.legal_moves.reverse()[0] }",
        "function choose(v) { return [...new Set<M>(v.legal_moves)].pop()! }",
        'const choose = (view) => ({ type: "play", card: view.legal_moves.at(-1).card, worth: 1 })',
        {
            "top/bot.ts": 'import { a, type T } from "./lib/a.js";\nexport const choose: T = a;',
            "top/bot.js": "stale",
            "top/lib/a.ts": 'import { b } from "..";\nexport const at = -1, a = (v: any) => b(v);',
            "top/index.js": 'import { at } from "./lib/a";\n'
            "export const b = (v) => v.legal_moves.at(at)",
            "top/unused.ts": "not ( valid",
        },
        {
            "src/bot.js": 'const { pick } = require("../lib/pick");\nexports.choose = pick;',
            "lib/pick.js": 'require("../src/bot.js");\nconst { at } = require("./w.json");\n'
            "exports.pick = (view) => view.legal_moves.at(at);",
            "lib/w.json": '\ufeff{"at": -1}',
        },
        {
            "bot.mjs": 'import w from "./w.json" with { type: "json" };\n'
            'import { readFileSync } from "node:fs";\nimport { less } from "./aid.cjs";\n'
            'const at = less(w.at, readFileSync("é.txt", "utf8").length * readFileSync("b")[1]);\n'
            "export const choose = (view) => view.legal_moves.at(at);",
            "aid.cjs": "const less = (a, b) => a - b;\nmodule.exports = { less };",
            "w.json": '{"at": 254}',
            "é.txt": "é",
            "b": b"\0\xff",
        },
    ],
    ids=lambda upload: str(upload)[:30],
)
def test_bots_as_people_write_them(run, upload):
    runner = run(upload.encode() if isinstance(upload, str) else zipped(upload))
    assert first_answer(runner).result == views()[0].legal_moves[-1]


def test_a_bot_that_also_speaks_the_line_protocol_plays(run):
    source = Path(__file__).parents[1].joinpath("fixtures/bots/line_protocol.js").read_bytes()
    assert first_answer(run(source)).result in views()[0].legal_moves


TYPED = dedent("""\
    interface View {
      legal_moves: Move[];
    }
    enum Suit { Hearts, Spades }
    /* A comment
       of two lines */
    const poem: string = `two
    lines`;

    class Scorer {
      constructor(private readonly weight: number) {}

      best(view: View): Move {
        const large = 1000;
        return view.legal_moves
          .filter((move): move is Play =>
            move.type === "play",
          )
          .map((move: any) =>
            move.card.nothing() + large,
          );
      }
    }

    export function choose(
      view: View,
    ): Move {
      console.log(JSON.stringify(poem));
      if (Suit.Spades)
        return new Scorer(1).best(view) as Move;
    }
""")


def test_a_traceback_has_the_authors_own_lines(run):
    answer = first_answer(run(TYPED.encode()))
    assert answer.output == '"two\\nlines"\n'
    assert answer.result.detail.splitlines()[:3] == [
        "TypeError: not a function",
        "    at bot.ts:20",
        "      move.card.nothing() + large,",
    ]
    frames = answer.result.detail.splitlines()[3::2]
    assert frames == ["    at best (bot.ts:19)", "    at choose (bot.ts:30)"]


@pytest.mark.parametrize(
    "statement",
    [
        "const b = view.x.y;",
        "/** A comment */ let { b } = view.x;",
        "return nothing;",
        "if (view.x[0]) seed++;",
        "for (const each of view.x) seed++;",
        "while (view.x.y) seed++;",
        "seed = view.x.y;",
    ],
)
@pytest.mark.parametrize("before", ["if (seed) {", "switch (seed) { case 1:"])
def test_a_statement_with_no_call_in_it_has_its_line(run, before, statement):
    source = bot(f"{before}\n\n/* one\n two */\n// three\n{statement}\n}}")
    assert "\n    at choose (bot.js:8)\n" in fault_of(run(source))[1]


@pytest.mark.parametrize(
    "code",
    ["if (!seed) {\n  f();\n} else if (view.x.y) {}", "\nif (seed)\n  return view.x.y;"],
)
def test_so_has_a_branch(run, code):
    assert "\n    at choose (bot.js:5)\n" in fault_of(run(bot(code)))[1]


def test_marking_the_lines_changes_nothing(run):
    code = """
        const seen = [`;\nconst a = 1;\n\treturn ${\n1};\n`, "one \\\ntwo"];
        if (!seed)
          // not now;
          return;
        else
          for (const n of [1, 2])
            /* nor here { */
            if (n > 1)
              seen.push(n);
        outer:
        for (const n of [3]) { for (;;) { seen.push(n); continue outer; } }
        do seen.push(4);
        while (!seed);
        const odd = {
          return (n) { return n },
          if (n) { return n },
        };
        class Odd {
          let = 5;
          for (n) { return n }
        }
        console.log(JSON.stringify([...seen, odd.if(new Odd().let)]));
    """
    printed = json.loads(first_answer(run(bot(code))).output)
    assert printed == [";\nconst a = 1;\n\treturn 1;\n", "one two", 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("name", "importing", "exporting"),
    [
        ("aid.js", 'import { fail } from "./lib/aid.js"', "export { fail }"),
        ("aid.ts", 'import { fail } from "./lib/aid"', "export { fail }"),
        ("aid.js", 'const fail = require("./lib/aid")', "module.exports = fail"),
    ],
)
def test_a_traceback_crosses_files(run, name, importing, exporting):
    main = f"{importing};\n\nfunction choose() {{\n  fail();\n}}"
    helper = f"// Help\n\nfunction fail() {{\n\n  throw new RangeError('no');\n}}\n{exporting}"
    assert fault_of(run(zipped({"bot.js": main, f"lib/{name}": helper}))) == (
        "exception",
        f"RangeError: no\n    at fail (lib/{name}:5)\n      throw new RangeError('no');\n"
        "    at choose (bot.js:4)\n      fail();",
    )


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ("Hearts, Spades", "Hearts Spades", 4),
        ("const large = 1000;", "const large = ;", 14),
        ("const large = 1000;", "const large = 'a;", 14),
        ('=== "play",', '=== "play")),', 17),
        ("Move[];", "Move[]]", 2),
        ("as Move;\n}", "as Move;", 30),
        ("const large = 1000;", "const large = 1, large = 2;", 14),
    ],
)
def test_a_syntax_error_has_its_line(run, right, wrong, line):
    kind, detail = fault_of(run(TYPED.replace(right, wrong).encode()))
    assert (kind, detail[:12]) == ("exception", "SyntaxError:")
    assert f"\n    at bot.ts:{line}\n" in detail


@pytest.mark.parametrize("start", ["export ", ""])
def test_so_has_one_in_an_archive_of_javascript(run, start):
    upload = zipped({"bot.js": f"{start}function choose() {{\n\n  let 1;\n}}", "README": ""})
    assert "\n    at bot.js:3\n      let 1;" in fault_of(run(upload))[1]


FAULTS = {
    "loop": (bot("for (;;) try { for (;;); } catch {}"), "out_of_fuel", "200,000,000 units"),
    "promises": (bot(top="for (;;) await 0;"), "out_of_fuel", "400,000,000 units"),
    "printing": (bot("for (;;) $log('')"), "out_of_fuel", "units"),
    "large": (bot("new Uint8Array(1e9)"), "out_of_memory", "may use 64 MB"),
    "leak": (bot("for (;;) k.push(new Uint8Array(9e4))", "let k = []"), "out_of_memory", "64 MB"),
    "recursion": (bot("choose(view)"), "trap", "stack overflowed"),
    "thrown": (bot("throw { code: 7 }"), "exception", "It threw {code: 7}"),
    "unsettled": (bot(top="await new Promise(() => {})"), "exception", "nothing will ever settle"),
    "no function": (b"export const pick = () => 1;", "exception", "no function choose"),
    "exit": (bot("process.exit(1)"), "exit", "process.exit"),
    "nothing": (bot("return"), "illegal_move", "It returned undefined"),
    "another's": (bot(f"return {{ ...{FIRST}, seat: 9 }}"), "illegal_move", "seat: 9"),
    "changed": (bot(f"{FIRST}.card = 'XX'"), "illegal_move", '"XX"'),
    "package": (bot("_()", '\nimport _ from "lodash";'), "missing_module", "at bot.js:2"),
    "network": (bot("require('node:net')"), "missing_module", "'node:net'"),
    "host's file": (bot("require('fs').readFileSync('/etc/passwd')"), "exception", "No such file"),
    "case": (
        zipped({"bot.js": bot(top="import './aid.js'"), "Aid.js": ""}),
        "missing_module",
        "The upload has Aid.js",
    ),
    "forged": (bot(top="$sandbox.ask = () => '99'"), "illegal_move", "99"),
    "broken": (bot(top="delete globalThis.$sandbox"), "trap", "interfered"),
    "deep": (bot(top="[" * 100_000), "trap", "too deeply nested"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_has_its_kind(run, name):
    upload, kind, words = FAULTS[name]
    found, detail = fault_of(run(upload))
    assert (found, words in detail) == (kind, True), detail


def test_printing(run):
    printing = """
        const loop = { n: 1n }; loop.loop = loop;
        console.log("a", 1, [null, "é"], new Map([[1, new Set([2])]]), undefined);
        console.error("%s of %d", "one", 2, structuredClone(loop).loop.loop.n);
        console.log(new Error("x").stack);
        if (seed === 2) for (let n = 0; n < 200; n++) console.log("many".repeat(9));
    """
    runner = run(bot(printing, top="console.log('loaded')"))
    assert first_answer(runner).output.splitlines()[:4] == [
        "loaded",
        'a 1 [null, "é"] Map {1 => Set {2}} undefined',
        "one of 2 1",
        "    at choose (bot.js:7)",
    ]
    assert first_answer(runner, seed=2).output.endswith("output is left out.]\n")
    assert first_answer(runner).output.startswith("a 1")


RESTLESS = bot(
    top="let turns = 0;",
    move="""
    let steps = 0;
    for (const end = performance.now() + 1; performance.now() < end; ) steps++;
    console.log(JSON.stringify([++turns, Math.random(), Date.now(), steps]));
    """,
)


@pytest.mark.slow
def test_the_same_turns_get_the_same_answers_and_fuel_in_another_process(run):
    with Sandbox() as other:
        assert answers(run(RESTLESS)) == answers(run(RESTLESS, sandbox=other))


def test_seats_share_nothing_and_draw_from_their_own_seeds(run):
    runner = run(RESTLESS)
    seen = [first_answer(runner, instance, seed) for instance, seed in enumerate([1, 1, 2])]
    assert seen[0] == seen[1]
    one, _, other = (json.loads(answer.output) for answer in seen)
    assert (one[0], other[0]) == (1, 1)
    assert 0 < one[1] != other[1] < 1
    assert 0 <= one[2] - 946_684_800_000 < 100
