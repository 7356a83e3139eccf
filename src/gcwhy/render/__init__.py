"""One result object, many outputs: terminal, JSON, HTML and JVM log."""
