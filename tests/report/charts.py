"""Reads and moves the charts of a page in a browser."""


def wait_until_drawn(page):
    while page.evaluate("[...views.values()].some((view) => view.charts.some((chart) => chart.pending))"):
        page.wait_for_timeout(100)


def window(page):
    """The stretch on show, as every chart has it."""
    wait_until_drawn(page)
    ranges = page.evaluate("[...views.values()].at(-1).charts.map(({plot: {scales}}) => [scales.x.min, scales.x.max])")
    assert len(set(map(tuple, ranges))) == 1
    return ranges[0]


def plot_box(page, chart):
    over = page.locator(f"[data-chart={chart}] .u-over")
    over.scroll_into_view_if_needed()
    return over.bounding_box()


def drag(page, start, end):
    """Across the heap chart, between two shares of its width."""
    box = plot_box(page, "heap")
    page.mouse.move(box["x"] + box["width"] * start, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * end, box["y"] + 50)
    page.mouse.up()


def tile(page, name):
    return page.locator(f"section.run:visible [data-tile={name}] .figure").inner_text()
