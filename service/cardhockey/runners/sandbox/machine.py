"""The WebAssembly machine that every bot runs on."""

import platform

import wasmtime

PAGE = 65_536


def new_engine(*, parallel: bool = False, portable: bool = False) -> wasmtime.Engine:
    config = wasmtime.Config()
    if portable:  # with a target named, no feature of this particular processor is used
        config.target = f"{platform.machine()}-unknown-linux-gnu"
    config.consume_fuel = True
    config.parallel_compilation = parallel
    config.max_wasm_stack = 2_000_000  # wasmtime allows no more than 2 MiB
    # The same results on every processor.
    config.cranelift_nan_canonicalization = True
    config.wasm_relaxed_simd_deterministic = True
    # Features that no bot needs are left out, so that there is less to attack.
    config.wasm_threads = False
    config.wasm_memory64 = False
    # These allocate outside the one memory that a bot's budget limits.
    config.wasm_gc = config.gc_support = False
    config.wasm_exceptions = False
    config.wasm_stack_switching = False
    return wasmtime.Engine(config)


def new_store(engine: wasmtime.Engine, memory_mb: int) -> wasmtime.Store:
    store = wasmtime.Store(engine)
    store.set_limits(memory_mb << 20, table_elements=100_000, tables=8, memories=1)
    return store


def probe() -> None:
    """Raise unless this machine lets wasmtime compile code, reserve a memory and run."""
    engine = new_engine()
    store = new_store(engine, 1)
    store.set_fuel(100)
    wasmtime.Instance(store, wasmtime.Module(engine, "(module (memory 1) (func) (start 0))"), [])
