import pytest
from reading.logs import run_of

from gcwhy.reading.secrets import redact


@pytest.mark.parametrize(
    "line",
    [
        "java -Ddb.pw=hunter2 -Xmx1g Main",
        'java -Dmotd="hello hunter2" -Xmx1g Main',
        'java "-Dmotd=hello hunter2" -Xmx1g Main',
        "java -javaagent:/a/b.jar=licence=hunter2 -Xmx1g Main",
        'java "-javaagent:C:\\Program Files\\a.jar=hunter2:x y" -Xmx1g Main',
        "java -Xmx1g -jar a.jar --spring.datasource.password=hunter2",
        "java -Xmx1g -jar a.jar --token hunter2",
        "java -Xmx1g -jar a.jar jdbc:pg://app:hunter2@db/x",
        "java -Dusers[0]=hunter2 -Xmx1g Main",
        "java -Xdump:tool:events=throw,exec=hunter2 -Xmx1g Main",
        "API_KEY=hunter2 /usr/bin/java -Xmx1g Main",
        "CommandLine flags: -XX:OnOutOfMemoryError=page --key hunter2 -XX:+UseG1GC -Xmx1g",
    ],
)
def test_no_secret_leaves_the_reader(line):
    run = run_of(f"{line}\nGC(0) Pause Young (Allocation Failure) 8M->1M(30M) 1.0ms\n")
    (shown,) = run.excerpt(run.files[0], 1, 1)
    assert "-Xmx1g" in shown and "-Xmx1g" in run.setup.flags
    assert "hunter2" not in shown + repr(run)


def test_gc_lines_are_left_alone():
    line = "[GC (Allocation Failure) 9K->1K(30K), 0.01 secs] [Times: user=0.00 sys=0.00, real=0.01 secs]"
    assert redact(line) == line
