"""Seeded data for the applications: python generate.py FOLDER"""

import itertools
import random
import sys
from pathlib import Path

rng = random.Random(42)
WORDS = ["".join(rng.choice("etaoinshrdlucmfwypvbg") for _ in range(rng.randint(3, 10))) for _ in range(60_000)]
ZIPF = list(itertools.accumulate(1 / (rank + 1) for rank in range(len(WORDS))))
BATCH, BATCHES, BATCHES_KEPT = 5000, 90, 24

SCHEMA = """CREATE TABLE customer(id INT PRIMARY KEY, name VARCHAR(60), region INT);
CREATE TABLE orders(id INT PRIMARY KEY, customer INT, amount DECIMAL(12,2), note VARCHAR(100), status INT);
CREATE INDEX o_c ON orders(customer);
INSERT INTO customer SELECT X, 'customer-' || X, MOD(X*7919, 50) FROM SYSTEM_RANGE(1, 10000);
"""


def text(words: int) -> str:
    return " ".join(rng.choices(WORDS, cum_weights=ZIPF, k=words))


def order(number: int) -> str:
    customer, month, day = rng.randrange(4000), rng.randint(1, 12), rng.randint(1, 28)
    head = f'<order id="{number}" customer="c{customer}" day="2024-{month:02}-{day:02}"><note>{text(12)}</note>'
    lines = (
        f'<line sku="s{rng.randrange(3000)}" qty="{rng.randint(1, 9)}" price="{rng.randint(100, 9999) / 100}"/>'
        for _ in range(rng.randint(1, 5))
    )
    return f"{head}{''.join(lines)}</order>\n"


def batch(number: int) -> str:
    note, first = text(4), rng.randint(1, 9700)
    statements = [
        f"INSERT INTO orders SELECT X, 1+MOD(X*7919,10000), MOD(X*104729,100000)/100.0, 'order ' || X || ' {note}', 0 "
        f"FROM SYSTEM_RANGE({number * BATCH + 1},{(number + 1) * BATCH})",
        f"UPDATE orders SET status=status+1, amount=amount+1 WHERE customer BETWEEN {first} AND {first + 200}",
    ]
    if number >= BATCHES_KEPT:
        statements.append(f"DELETE FROM orders WHERE id <= {(number - BATCHES_KEPT + 1) * BATCH}")
    if number % 3 == 0:
        statements.append(
            "SELECT c.region, COUNT(*), SUM(o.amount), MAX(UPPER(o.note)) FROM customer c "
            f"JOIN orders o ON o.customer=c.id WHERE c.region<{rng.randint(10, 25)} GROUP BY c.region ORDER BY 3"
        )
    return "".join(f"{statement};\n" for statement in statements)


def main() -> None:
    folder = Path(sys.argv[1])
    (folder / "docs.txt").write_text("".join(text(rng.randint(20, 200)) + "\n" for _ in range(20_000)))
    (folder / "orders.xml").write_text(f"<orders>\n{''.join(map(order, range(40_000)))}</orders>\n")
    batches = [batch(number) for number in range(BATCHES)]
    for work in (25, 50, 100):
        (folder / f"load-{work}.sql").write_text(SCHEMA + "".join(batches[: BATCHES * work // 100]))


if __name__ == "__main__":
    main()
