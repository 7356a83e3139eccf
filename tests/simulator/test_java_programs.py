"""Several files, tests as the entry, Lombok, and the memory outside the heap."""

import pytest

from gcwhy import UsageError
from gcwhy.simulator import JavaError, Source, simulate

FILES = {
    "test/java/app/Main.java": """package app;
        import lib.Big; import static lib.Sizes.MB; import lib.more.*;
        public class Main { public static void main(String[] a) {
            IO.print(new Big(MB).size() + " " + new Twin() + new Side()); } }""",
    "test/java/app/Other.java": 'package app;\nclass Side { public String toString() { return "side"; } }',
    "test/java/app/Broken.java": "this file is never used",
    "main/java/lib/Big.java": """package lib;
        public class Big { byte[] data; public Big(int n) { data = new byte[n];
            System.gc(); } public int size() { return data.length; } }""",
    "main/java/lib/Sizes.java": "package lib; public interface Sizes { int MB = 1 << 20; }",
    "main/java/lib/more/Twin.java": 'package lib.more; class Twin { public String toString() { return "twin"; } }',
}
TESTS = """import org.junit.*; import static org.junit.Assert.*;
class GcTest {
    int size;
    @Before public void setUp() { size = 2; }
    @Test public void first() { IO.print("first" + size); }
    @Test public void second() { assertEquals(3, size); }
}"""


@pytest.fixture
def project(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_classes_are_found_from_the_package_root(project):
    simulation = simulate(project / "test/java/app/Main.java", "-Xmx20m")
    assert simulation.output == "1048576 twinside"
    assert (simulation.events[0].file, simulation.events[0].line) == ("Big.java", 3)
    assert set(simulation.sources) == {"Main.java", "Other.java", "Big.java", "Sizes.java", "Twin.java"}


def test_the_trace_shows_each_line_from_its_own_file(cli, project):
    trace = cli("simulate", project / "test/java/app/Main.java", "-Xmx20m").stdout
    assert "System.gc(); } public int size()" in trace.partition("[Big.java]")[2]


def test_named_sources_never_read_the_disk(project, monkeypatch):
    monkeypatch.chdir(project / "test/java/app")
    sources = [Source(name.rpartition("/")[2], text) for name, text in FILES.items() if "Broken" not in name]
    assert simulate(sources, "-Xmx20m").output == "1048576 twinside"
    with pytest.raises(JavaError, match="The class Side"):
        simulate([source for source in sources if source.name != "Other.java"], "-Xmx20m")


def test_an_error_points_into_its_own_file(project):
    (project / "main/java/lib/Big.java").write_text("package lib;\npublic class Big { /* 大 */ int n = ; }", "utf-8")
    with pytest.raises(JavaError) as error:
        simulate(project / "test/java/app/Main.java")
    assert (error.value.file, error.value.line, error.value.column) == ("Big.java", 2, 34)


def test_a_junit_test_is_an_entry():
    first = simulate(Source("GcTest.java", TESTS), "-Xmx20m")
    assert first.output == "first2"
    assert "--entry chooses another test: second" in str(first.notes[-1])
    second = simulate(Source("GcTest.java", TESTS), "-Xmx20m", entry="GcTest#second")
    assert "AssertionError: expected:<3> but was:<2>" in second.output
    with pytest.raises(UsageError, match=r"It has: GcTest\.first"):
        simulate(Source("GcTest.java", TESTS), entry="third")


def test_what_is_lacking_matters_only_if_it_runs(main):
    members = "static java.net.Socket socket; static void unused(java.io.File file) { file.delete(); }"
    body = 'try { IO.print(1); } catch (SQLException e) {} if (args.length > 0) new java.io.File("x");'
    assert main(body, members=members).output == "1"


def test_what_a_lambda_lacks_matters_only_if_it_is_called(main):
    body = 'Runnable never = () -> new java.io.File("x").delete(); IO.print(1);'
    assert main(body).output == "1"
    with pytest.raises(JavaError, match="File"):
        main(body + "never.run();")


def test_guavas_factories(main):
    body = "List<Integer> all = com.google.common.collect.Lists.newArrayList(); all.add(1); IO.print(all);"
    assert main(body).output == "[1]"


def test_the_buffer_pool_bean_counts_direct_buffers(main):
    body = """var kept = ByteBuffer.allocateDirect(100);
        IO.print(ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).get(0).getMemoryUsed());"""
    assert main(body).output == "100"


def test_lombok(main):
    members = "@lombok.Data @lombok.AllArgsConstructor static class User { int id; boolean old; }"
    body = 'User user = new User(1, false); user.setId(user.getId() + 1); IO.print(user + " " + user.isOld());'
    assert main(body, members=members).output == "User(id=2, old=false) false"


@pytest.mark.parametrize(
    ("statement", "flags", "collections", "fails"),
    [
        ("ByteBuffer.allocateDirect(4 << 20);", "", 2, False),
        ("ByteBuffer.allocateDirect(4 << 20);", "-XX:+DisableExplicitGC", 0, True),
        ("all.add(ByteBuffer.allocateDirect(4 << 20));", "", 1, True),
    ],
)
def test_direct_buffers_ask_for_a_collection_at_their_limit(main, statement, flags, collections, fails):
    body = f"var all = new ArrayList<Object>(); for (int i = 0; i < 6; i++) {statement}"
    simulation = main(body, f"-XX:+UseSerialGC -Xmx20m -XX:MaxDirectMemorySize=10m {flags}")
    assert [event.cause for event in simulation.events] == ["System.gc()"] * collections
    assert ("OutOfMemoryError: Direct buffer memory" in simulation.output) == fails


def test_memory_beans(main):
    body = """System.gc();
        for (var bean : ManagementFactory.getGarbageCollectorMXBeans())
            IO.print(bean.getName() + bean.getCollectionCount());
        var eden = ManagementFactory.getMemoryPoolMXBeans().get(0);
        IO.print(eden.getName() + eden.getUsage().getCommitted());"""
    assert main(body).output == "Copy0MarkSweepCompact1Eden Space8388608"


@pytest.mark.parametrize(("limit", "detail"), [("10m", "Compressed class space"), ("20m", "Metaspace")])
def test_defined_classes_fill_metaspace(main, limit, detail):
    body = 'var loader = new ClassLoader() {}; while (true) loader.defineClass("C", new byte[9], 0, 9);'
    simulation = main(body, f"-Xms1g -Xmx1g -XX:MaxMetaspaceSize={limit}")
    assert [event.cause for event in simulation.events] == ["Metadata GC Threshold"] * 2 + ["Last ditch collection"] * 2
    assert f"OutOfMemoryError: {detail}" in simulation.output


@pytest.mark.parametrize(("flags", "uncaught"), [("-Xmx20m", None), ("-Xmx20m -ea", "java.lang.AssertionError")])
def test_assertions_are_off_by_default(main, flags, uncaught):
    assert main("assert args.length > 0 : 7;", flags).uncaught == uncaught


def test_a_cglib_proxy_is_of_its_superclass(main):
    body = """Enhancer enhancer = new Enhancer(); enhancer.setSuperclass(Main.class);
        var classes = ManagementFactory.getClassLoadingMXBean(); int before = classes.getLoadedClassCount();
        IO.print((enhancer.create() instanceof Main) + " " + (classes.getLoadedClassCount() - before));"""
    assert main(body).output == "true 1"
