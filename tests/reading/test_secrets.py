import pytest
from reading.logs import run_of, text_of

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
        "java -Xmx1g -jar a.jar redis://:hunter2@cache:6379",
        "java -Xmx1g -jar a.jar amqp://app:p@ss/hunter2@mq",
        "java -Xmx1g -jar a.jar --api-key hunter2",
        "java -Xmx1g -jar a.jar --passphrase=hunter2",
        "java -Xmx1g -jar a.jar encryption.key=hunter2",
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


HEAD = "2027-01-02T15:23:37.597+0000: 0.055: [GC (Allocation Failure) "
TAIL = "[PSYoungGen: 18432K->3064K(21504K)] 18432K->21304K(95232K), 0.0075844 secs]"
UNIFIED = "[0.3s][info][gc] GC(0) Pause Young (Allocation Failure) 8M->1M(30M) 1.0ms"


@pytest.mark.parametrize(
    "said",
    [
        'INFO {"password":"hunter2"} Authorization: Bearer hunter2',
        "(pw=hunter2)",
        "[hunter",
        "[hunter, 0.1 secs]",
        "[pin hunter: 1234]",
        "[2027-01-02T15:23:37.597+0000][INFO] hunter2",
        "java.lang.OutOfMemoryError: for user hunter2",
    ],
)
@pytest.mark.parametrize(
    "form", [HEAD + "@\n" + TAIL, f"{HEAD}\n@\n{TAIL}", f"@ {HEAD}{TAIL}", f"{HEAD}{TAIL} @", f"@ {UNIFIED}"]
)
def test_the_applications_text_is_never_quoted(form, said):
    run = run_of(form.replace("@", said) + "\n")
    quoted = " ".join(run.excerpt(run.files[0], 1, 9))
    assert "hunter" not in quoted + str([run.pauses.rows(), run.notices.rows()])
    assert UNIFIED in quoted or (HEAD.strip() in quoted and TAIL in quoted)


@pytest.mark.parametrize(
    "name", ["jdk8-g1-details-date", "jdk8-cms-details-date", "jdk8-serial-details-date", "jdk21-g1-gcstar"]
)
def test_the_jvms_text_is_quoted_whole(name):
    lines = text_of(name).splitlines()
    run = run_of(text_of(name))
    assert run.excerpt(run.files[0], 1, 300) == lines[:300]
