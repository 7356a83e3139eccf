"""The heap stepper in a real browser."""

import subprocess
import sys

import pytest

from gcwhy.messages import language
from gcwhy.render.html import simulation_page
from gcwhy.simulator import Source, simulate

FLAGS = "-Xms20M -Xmx20M -Xmn10M -XX:+UseSerialGC -XX:MaxTenuringThreshold=1"
PROGRAM = """\
public class Main {
    static final int KB = 1024, MB = 1024 * KB;

    public static void main(String[] args) {
        byte[] small = new byte[100 * KB];
        byte[] scratch = new byte[5 * MB];
        scratch = null; /* </template><img src=x onerror=alert(1)>
        still a comment */
        byte[] second = new byte[5 * MB];
        second = null;
        byte[] third = new byte[5 * MB];
        System.out.println("</pre><img src=x> \\"done\\"");
    }
}
"""


@pytest.fixture
def program(tmp_path):
    (tmp_path / "Main.java").write_text(PROGRAM)
    return tmp_path / "Main.java"


def names(page, where):
    return page.locator(f".heap {where} .program b").all_inner_texts()


def test_an_object_is_allocated_copied_aged_and_promoted(visit, program):
    page = visit(simulation_page(simulate(program, FLAGS, jdk=8)), reduced_motion="no-preference")
    assert page.locator("[data-go=back]").is_disabled()
    page.click("[data-go=next]")
    assert names(page, "[data-space=eden]") == ["small"]
    assert "byte[] small" in page.locator(".source .current").inner_text()

    page.click("[data-go=collection]")
    assert (names(page, "[data-space=from]"), names(page, ".freed")) == (["small"], ["scratch"])
    assert "age 1" in page.locator(".heap [data-space=from] .program").inner_text()
    assert "[DefNew: " in page.locator(".told .log").inner_text()
    assert "second needs 5120K" in page.locator(".told").inner_text()
    first = page.locator(".heap [data-space=from]").bounding_box()

    page.keyboard.press("Shift+ArrowRight")
    assert (names(page, "[data-space=from]"), names(page, "[data-space=old]")) == ([], ["small"])
    assert page.locator(".heap [data-space=to]").bounding_box()["y"] == first["y"]

    page.keyboard.press("ArrowLeft")
    assert (names(page, "[data-space=from]"), names(page, "[data-space=old]")) == (["small"], [])


def test_a_block_travels_from_where_it_was(visit, program):
    page = visit(simulation_page(simulate(program, FLAGS, jdk=8)), reduced_motion="no-preference")
    page.click("[data-go=collection]")
    page.keyboard.press("ArrowLeft")
    was, starts, ends = page.evaluate("""() => {
        const small = () => all(".heap .program").find((block) => block.textContent.includes("small"));
        const top = () => small().getBoundingClientRect().top;
        document.getAnimations().forEach((each) => each.finish());
        const was = top();
        document.querySelector("[data-go=next]").click();
        const starts = top();
        document.getAnimations().forEach((each) => each.finish());
        return [was, starts, top()];
    }""")
    assert starts == pytest.approx(was, abs=1)
    assert ends > was + 40


def test_source_and_output_stay_text_in_chinese_on_a_phone(visit, program):
    with language("zh"):
        html = simulation_page(simulate(program, FLAGS, jdk=17))
    page = visit(html, viewport={"width": 360, "height": 740}, is_mobile=True, color_scheme="dark")
    assert page.locator(".source li").all_text_contents() == PROGRAM.splitlines()
    assert page.locator(".printed").is_hidden()
    page.keyboard.press("End")
    assert page.locator(".printed").text_content() == '</pre><img src=x> "done"\n'
    assert page.get_by_role("button", name="下一步").is_disabled()
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_crowded_space_still_adds_up(visit, tmp_path):
    arrays = "".join(f"byte[] a{n} = new byte[{n + 1}0000];\n" for n in range(30))
    (tmp_path / "Main.java").write_text(f"class Main {{ public static void main(String[] args) {{\n{arrays}}} }}")
    simulation = simulate(tmp_path / "Main.java", FLAGS, jdk=8)
    page = visit(simulation_page(simulation))
    page.keyboard.press("End")
    tank = page.locator(".heap [data-space=eden] .tank")
    sizes = tank.locator(".block").evaluate_all("blocks => blocks.map((block) => Number(block.dataset.bytes))")
    assert sum(sizes) == simulation.steps[-1].heap.eden.used


def test_small_blocks_stay_small_on_a_line_of_their_own(visit):
    body = "".join(f"int[] oneOfManySmallArrays{n} = new int[1];\n" for n in range(4))
    page = page_of_main(visit, body, viewport={"width": 390, "height": 720})
    page.keyboard.press("End")
    tank = page.locator(".heap [data-space=eden] .tank")
    widths = tank.locator(".program").evaluate_all("blocks => blocks.map((block) => block.offsetWidth)")
    assert len(widths) == 4
    assert max(widths) < 0.7 * tank.bounding_box()["width"]


def test_the_stepper_needs_no_table_library(program):
    code = (
        "import sys, pathlib; from gcwhy.simulator import simulate; from gcwhy.render.html import simulation_page;"
        f"simulation_page(simulate(pathlib.Path(sys.argv[1]), {FLAGS!r}));"
        "print(sorted({'polars', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, program], text=True).strip() == "[]"


def page_of_main(visit, body, **options):
    source = Source("Main.java", f"class Main {{ public static void main(String[] args) {{\n{body}\n}} }}")
    return visit(simulation_page(simulate(source, FLAGS, jdk=8)), **options)


def test_a_long_run_keeps_its_full_collections_and_its_output(visit):
    body = "byte[] junk = new byte[4 << 20]; System.out.println(i); if (i == 500) System.gc();"
    page = page_of_main(visit, f"for (int i = 0; i < 1000; i++) {{ {body} }}")
    assert "Steps left out" in page.locator(".keys").inner_text()
    page.locator(".controls .rail .full").click()
    assert "System.gc()" in page.locator(".told h3").inner_text()
    page.keyboard.press("End")
    assert page.locator(".printed").inner_text().split() == [str(n) for n in range(1000)]


def test_garbage_stays_garbage(visit):
    body = "byte[] big = new byte[900000];\nbig = null;\nObject[] all = new Object[6000];\n"
    page = page_of_main(visit, body + "for (int i = 0; i < 6000; i++) all[i] = new Object();\nSystem.out.println();")
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    assert page.locator(".heap .garbage b").all_inner_texts() == ["big"]


def test_end_goes_to_why_the_program_died_and_a_reload_stays_there(visit, example):
    page = visit(simulation_page(simulate(example("programs/NoRoom.java"), "-Xms9M -Xmx9M", jdk=8)))
    page.keyboard.press("End")
    page.reload()
    assert "OutOfMemoryError" in page.locator(".told h3").inner_text()


@pytest.mark.parametrize("viewport", [{"width": 1366, "height": 657}, {"width": 390, "height": 720}])
def test_the_reason_is_in_view_and_names_are_whole(visit, viewport):
    sizes = enumerate((2, 2, 2, 4), 1)
    body = "\n".join(f"byte[] allocation{n} = new byte[{mb} << 20];" for n, mb in sizes)
    page = page_of_main(visit, body, viewport=viewport)
    page.click("[data-go=collection]")
    reason = page.locator(".told .why li").first.bounding_box()
    assert reason["y"] + reason["height"] < viewport["height"]
    heights = page.locator(".heap .program b").evaluate_all("all => all.map((name) => name.offsetHeight)")
    assert len(heights) == 3
    assert max(heights) < 20
    assert "MB" not in page.locator(".heap").inner_text() + page.locator(".told").inner_text()


def test_g1_is_drawn_as_regions(visit, program):
    simulation = simulate(program, "-Xms20m -Xmx20m -XX:+UseG1GC", jdk=21)
    page = visit(simulation_page(simulation))
    page.keyboard.press("End")
    kinds = [region.kind for region in simulation.steps[-1].heap.regions]
    assert page.locator(".heap .regions i").count() == len(kinds) == 20
    assert page.locator(".heap .regions :is(.h, .c)").count() == kinds.count("humongous") + kinds.count("continues") > 0
    assert "third" in names(page, "[data-space=humongous]")
    assert "Humongous" in page.locator(".keys").inner_text()


def test_a_step_shows_its_own_file_and_thread(visit):
    main = 'class Main { public static void main(String[] a) { new Thread(new Job(), "loader").start(); } }'
    job = "class Job implements Runnable {\n public void run() {\n byte[] loaded = new byte[99999];\n } }"
    simulation = simulate([Source("Main.java", main), Source("Job.java", job)], FLAGS, jdk=17)
    page = visit(simulation_page(simulation))
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    assert all(text in page.locator(".told h3").inner_text() for text in ("Job.java", "Line 3", "loader"))
    assert "loaded" in page.locator(".source .current:visible").inner_text()
