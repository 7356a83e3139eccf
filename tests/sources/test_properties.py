import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sources.forms import JVM_LINES, LOG, PACKS, SAVES, WRAPS, read, text_of

from gcwhy.errors import InputError

chunk_sizes = st.sampled_from([1, 7, 100, 1000, 5000, 1 << 20])
logs = st.lists(st.sampled_from([*JVM_LINES, "订单上线不成功 😀", 'said "hi"\tthere']), max_size=8).map(
    lambda lines: [JVM_LINES[0], *lines]
)


def wrapped(lines, names):
    for name in names:
        lines = [record for line in lines for record in WRAPS[name](line)]
    return "".join(f"{line}\n" for line in lines)


@settings(max_examples=120)
@given(
    logs,
    st.lists(st.sampled_from(sorted(WRAPS)), max_size=2),
    st.sampled_from(sorted(SAVES)),
    st.lists(st.sampled_from(sorted(PACKS)), max_size=3),
    chunk_sizes,
)
def test_any_form_and_chunk_size_gives_the_same_lines(lines, wraps, save, packs, size):
    content = SAVES[save](wrapped(lines, wraps))
    for pack in packs:
        content = PACKS[pack](content)
    assert text_of(content, chunk_bytes=size) == wrapped(lines, []).encode()


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("size", [1, 4097, 1 << 20])
def test_a_saved_log_keeps_its_lines_and_their_numbers(save, size):
    text = (LOG.decode() + "上不了线\n") * 6
    assert read(SAVES[save](text), chunk_bytes=size) == read(text)


@pytest.mark.parametrize("wrap", WRAPS)
def test_a_wrapper_comes_off_whatever_surrounds_it(wrap):
    title = "--- 启动 ---\n" * 500
    streams = read(title + wrapped(JVM_LINES, [wrap]) + "the end\n")
    lines = sorted((line for lines in streams.values() for line in lines), key=lambda line: line.number)
    assert b"".join(line.text for line in lines) == title.encode() + LOG + b"the end\n"


FRAGMENTS = [
    *(record.encode() + b"\n" for wrap in WRAPS.values() for record in wrap("GC(1) Pause 1M->1M(2M) 1.0ms")),
    *(b"\n", b"\r", b"\0", bytes(9), b"\x1b[0m", b"\x1b", b"\xc2", b"\xa0", b"\xef\xbb\xbf", b"a | ", b"text", b'"'),
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12), chunk_sizes)
def test_numbers_streams_and_clocks_do_not_depend_on_the_chunk_size(fragments, size):
    content = b"a title\n" * 600 + b"".join(fragments)
    assert read(content, chunk_bytes=max(size, 7)) == read(content)


@given(st.sampled_from(sorted(WRAPS)), st.data())
def test_a_cut_in_a_wrapped_log_loses_one_line_at_most(wrap, data):
    content = wrapped(JVM_LINES, [wrap]).encode()
    cut = data.draw(st.integers(0, len(content)))
    whole = sum(len(wrapped(JVM_LINES[: n + 1], [wrap]).encode()) <= cut for n in range(len(JVM_LINES)))
    lines = sorted((line for lines in read(content[:cut]).values() for line in lines), key=lambda line: line.number)
    assert [line.text for line in lines[:whole]] == LOG.splitlines(keepends=True)[:whole]
    assert len(lines) <= whole + 2  # The cut line's first pieces, and the start of a wrapper.


@settings(max_examples=100)
@given(st.sampled_from(sorted(PACKS)), st.data())
def test_a_cut_archive_gives_a_start_of_the_log_and_says_so(pack, data):
    log = b"".join(b"%d: [GC %dK->1K(9K), 0.1 secs]\n" % (n, n**3) for n in range(200))
    content = PACKS[pack](log)
    cut, warnings = data.draw(st.integers(200, len(content))), []
    text = text_of(content[:cut], warnings)
    assert log.startswith(text) or text.startswith(log)
    assert text == log or [warning.key for warning in warnings] == ["sources.truncated"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(sorted(PACKS)), min_size=1, max_size=2), st.data())
def test_damage_is_never_a_crash(packs, data):
    content = LOG
    for pack in packs:
        content = PACKS[pack](content)
    content = bytearray(content)
    for _ in range(3):
        content[data.draw(st.integers(0, min(len(content), 600) - 1))] = data.draw(st.integers(0, 255))
    try:
        read(bytes(content), [])
    except InputError as error:
        assert error.message.key in ("sources.encrypted", "sources.unsupported")
