"""Roots, limits, and source that is not what it should be."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gcwhy import InputError, LimitError
from gcwhy.simulator import Source, simulate
from gcwhy.simulator.java import budget, library
from gcwhy.simulator.java.linker import Linker
from gcwhy.units import M

HELPERS = """
static class Box { Object a, b; Box(Object a, Object b) { this.a = a; this.b = b; } }
static Object gc() { System.gc(); return null; }
static byte[] big() { return new byte[1 << 20]; }
static void keep(Object a, Object b) {}
static void drop(Object a) { a = null; System.gc(); }
static Object guarded() { try { return big(); } finally { System.gc(); } }
"""


@pytest.mark.parametrize(
    ("body", "alive"),
    [
        ("big(); gc();", False),
        ("keep(big(), gc());", True),
        ("new Box(big(), gc());", True),
        ("Object[] pair = {big(), gc()};", True),
        ("drop(big());", False),
        ("guarded();", True),
        ("Object a = big(); a = gc();", True),
        ("{ Object a = big(); } gc();", True),
        ("{ int i = 0; Object a = big(); } long wide = 0; gc();", False),
        ("if (args.length == 0) { Object a = big(); } gc();", False),
        ("for (int i = 0; i < 2; i++) { Object a = i == 0 ? big() : gc(); }", False),
        ("for (byte b : big()) break; gc();", True),
        ("try { Object a = big(); throw new Error(); } catch (Error e) { gc(); }", False),
        ("Runnable r; { byte[] a = big(); r = () -> keep(a, a); } int i = 0; gc();", True),
    ],
)
def test_roots_follow_the_interpreter(main, body, alive):
    (event,) = main(body, members=HELPERS.replace("\n", " ")).events
    assert (event.heap_after_bytes > M) == alive


@given(st.integers(-(2**31), 2**31 - 1), st.integers(-(2**31), 2**31 - 1).filter(bool))
def test_division_and_remainder_recombine(main, a, b):
    body = f'int a = {a}, b = {b}; System.out.print(a / b * b + a % b + " " + (a * b == (int) ((long) a * b)));'
    assert main(body).output == f"{a} true"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_source_as_editors_save_it(tmp_path, encoding, newline):
    lines = [
        "// 分配",
        "class A { public static void main(String[] x) {",
        'System.out.print("创建");',
        "System.gc(); } }",
    ]
    (tmp_path / "A.java").write_bytes(newline.join(lines).encode(encoding))
    simulation = simulate(tmp_path / "A.java", "-Xmx20m")
    assert (simulation.output, simulation.events[0].line) == ("创建", 4)


def test_source_indented_by_a_web_page(main):
    assert main("\u00a0\u3000System.out.print(1);").output == "1"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('new java.io.File("x").delete();', "The class java.io.File is neither"),
        ('Runtime.getRuntime().exec("ls");', "Runtime.exec(String) is not in the part of the JDK"),
        ("Vm.runPending();", "The class Vm is neither"),
        ("java.util.List.of(1).spliterator();", "List.spliterator() is not in"),
        ("class A { void nothing; } new A();", "not valid Java: void"),
        ("try {} catch (double e) {}", "double cannot be converted to Throwable"),
        ("int a = 1", "; is missing"),
        ("int a = = 1;", "not valid Java"),
        ('int a = "x";', "String cannot be converted to int"),
        ("byte[] a = new byte[3000000000];", "too large"),
        ("byte[] a = new byte[size];", "size is not declared"),
        ("int a; a++;", "javac would refuse"),
        ("switch (args) { case String[] s -> {} }", "does not support this construct"),
        ("int a = " + "(" * 5000 + "1" + ")" * 5000 + ";", "nested too deeply"),
        ("while (args == null) " * 30 + ";", "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_the_file_the_line_and_the_construct(main, body, words):
    with pytest.raises(InputError) as error:
        main(body)
    assert str(error.value).startswith(("Main.java:2: ", "Main.java:1: This code is nested"))
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "no class with"), (b"\xca\xfe\xba\xbe\0", "compiled code"), (b"int a = 1;", "outside any")],
)
def test_a_file_that_is_no_program(data, words):
    with pytest.raises(InputError, match=words):
        simulate(Source.load("A.java", io.BytesIO(data)))


def test_an_endless_chain_of_superclasses_is_refused(main):
    members = "".join(f"static class C{i} extends C{i + 1} {{}}" for i in range(3000)) + "static class C3000 {}"
    with pytest.raises(InputError, match="nested too deeply"):
        main("new C0();", members=members)


def test_a_large_file_is_refused():
    with pytest.raises(LimitError):
        Source.load("A.java", io.BytesIO(b" " * 600_000))


@pytest.mark.parametrize(
    "body",
    [
        "for (long x = 1; ; x = x * x + 1) {}",
        "while (true) try { Thread.sleep(1000); } catch (Throwable t) {} finally { continue; }",
        "class A { void f() { try { f(); } finally { f(); } } } new A().f();",
    ],
)
def test_an_endless_program_stops_and_keeps_its_log(main, body):
    simulation = main(f"System.gc(); {body}", max_steps=300_000)
    assert "300,000 steps" in str(simulation.stopped)
    assert len(simulation.events) == 1


@pytest.mark.parametrize(
    "body",
    [
        'String s = "x".repeat(1_000_000); while (true) s.indexOf("y");',
        "Object[] a = new Object[100_000]; a[0] = a; while (true) System.gc();",
    ],
)
def test_work_inside_the_jvm_counts_as_steps(main, body):
    simulation = main(body, max_steps=2_000_000)
    assert "steps" in str(simulation.stopped)
    assert simulation.estimated_duration_s < 0.1


def test_too_many_live_objects_stop_it(main, monkeypatch):
    monkeypatch.setattr(budget, "MAX_OBJECTS", 20_000)
    simulation = main("Object[] head = null; while (true) head = new Object[] {head};", "-Xms1g -Xmx1g")
    assert "20,000 live objects" in str(simulation.stopped)


def test_large_arrays_take_no_real_memory(main):
    body = "long[][] a = new long[20][100_000_000]; a[19][99_999_999] = 7; System.out.print(a[19][99_999_999]);"
    assert main(body, "-Xms30g -Xmx30g").output == "7"


def test_a_compact_source_file():
    text = """
    import java.util.*;
    int size = 2;
    void main() {
        IO.print(new StringBuffer().append(size));
        System.gc();
    }"""
    simulation = simulate(Source("A.java", text), jdk=25)
    assert (simulation.output, simulation.events[0].line) == ("2", 6)


def test_a_nested_concatenation_makes_one_string(main):
    simulation = main('String s = "x".repeat(100_000); s += s + (1 + s);', jdk=17)
    sizes = [move.bytes // 1000 for step in simulation.steps for move in step.moves if move.origin.type == "String"]
    assert sizes == [100, 300]


def test_exit_skips_finally(main):
    assert main("try { System.exit(0); } finally { System.out.print(1); }").output == ""


def test_the_whole_library_compiles(monkeypatch):
    """Library methods are compiled when first called, so a fault in one would otherwise wait for a user."""
    compiled, faults = [], []

    def compile_library(self):
        for klass in (k for name in library.names() for k in self._machine.program.library_class(name).all_classes()):
            for method in [klass.initializer, *(method for same in klass.methods.values() for method in same)]:
                try:
                    compiled.append(method and not method.abstract and self.function(method))
                except InputError as error:
                    faults.append(str(error))

    monkeypatch.setattr(Linker, "check_program", compile_library)
    simulate(Source("A.java", "class A { public static void main(String[] a) {} }"))
    assert faults == []
    assert sum(map(bool, compiled)) > 1500


@pytest.mark.parametrize(("ending", "megabytes"), [("", 4), ("if (b.length > 0) throw new Error();", 0)])
def test_a_variable_of_a_try_block_is_a_root_in_finally_unless_it_threw(main, ending, megabytes):
    simulation = main(f"try {{ byte[] b = new byte[4 << 20]; {ending} }} finally {{ System.gc(); }}")
    assert simulation.events[0].heap_after_bytes >> 20 == megabytes
