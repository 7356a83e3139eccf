"""The heap stepper in a real browser."""

import subprocess
import sys

import pytest

from gcwhy.messages import language
from gcwhy.render.html import simulation_page
from gcwhy.simulator import simulate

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
    return page.locator(f"#heap {where} .program b").all_inner_texts()


def test_an_object_is_allocated_copied_aged_and_promoted(visit, program):
    page = visit(simulation_page(simulate(program, FLAGS, jdk=8)), reduced_motion="no-preference")
    assert page.locator("#back").is_disabled()
    page.click("#next")
    assert names(page, "[data-space=eden]") == ["small"]
    assert "byte[] small" in page.locator(".source .current").inner_text()

    page.click("#collection")
    assert (names(page, "[data-space=from]"), names(page, ".freed")) == (["small"], ["scratch"])
    assert "age 1" in page.locator("#heap [data-space=from] .program").inner_text()
    assert "[DefNew: " in page.locator("#told .log").inner_text()
    assert "second needs 5120K" in page.locator("#told").inner_text()
    first = page.locator("#heap [data-space=from]").bounding_box()

    page.keyboard.press("Shift+ArrowRight")
    assert (names(page, "[data-space=from]"), names(page, "[data-space=old]")) == ([], ["small"])
    assert page.locator("#heap [data-space=to]").bounding_box()["x"] == first["x"]

    page.keyboard.press("ArrowLeft")
    assert (names(page, "[data-space=from]"), names(page, "[data-space=old]")) == (["small"], [])


def test_a_block_travels_from_where_it_was(visit, program):
    page = visit(simulation_page(simulate(program, FLAGS, jdk=8)), reduced_motion="no-preference")
    page.click("#collection")
    page.keyboard.press("ArrowLeft")
    was, starts, ends = page.evaluate("""() => {
        const small = () => all("#heap .program").find((block) => block.textContent.includes("small"));
        const left = () => small().getBoundingClientRect().left;
        document.getAnimations().forEach((each) => each.finish());
        const was = left();
        document.getElementById("next").click();
        const starts = left();
        document.getAnimations().forEach((each) => each.finish());
        return [was, starts, left()];
    }""")
    assert starts == pytest.approx(was, abs=1)
    assert ends > was + 100


def test_source_and_output_stay_text_in_chinese_on_a_phone(visit, program):
    with language("zh"):
        html = simulation_page(simulate(program, FLAGS, jdk=17))
    page = visit(html, viewport={"width": 360, "height": 740}, is_mobile=True, color_scheme="dark")
    assert page.locator(".source li").all_text_contents() == PROGRAM.splitlines()
    assert page.locator("#output").is_hidden()
    page.keyboard.press("End")
    assert page.locator("#output").text_content() == '</pre><img src=x> "done"\n'
    assert page.get_by_role("button", name="下一步").is_disabled()
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_crowded_space_still_adds_up(visit, tmp_path):
    arrays = "".join(f"byte[] a{n} = new byte[{n + 1}0000];\n" for n in range(30))
    (tmp_path / "Main.java").write_text(f"class Main {{ public static void main(String[] args) {{\n{arrays}}} }}")
    simulation = simulate(tmp_path / "Main.java", FLAGS, jdk=8)
    page = visit(simulation_page(simulation))
    page.keyboard.press("End")
    tank = page.locator("#heap [data-space=eden] .tank")
    sizes = tank.locator(".block").evaluate_all("blocks => blocks.map((block) => Number(block.dataset.bytes))")
    assert sum(sizes) == simulation.steps[-1].heap.eden.used
    assert tank.locator(".block").last.bounding_box()["y"] >= tank.bounding_box()["y"]


def test_the_stepper_needs_no_table_library(program):
    code = (
        "import sys, pathlib; from gcwhy.simulator import simulate; from gcwhy.render.html import simulation_page;"
        f"simulation_page(simulate(pathlib.Path(sys.argv[1]), {FLAGS!r}));"
        "print(sorted({'polars', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, program], text=True).strip() == "[]"
