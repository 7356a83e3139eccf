"""Jobs for the workers, in a module that they can import."""

import os


def square_or_fail(number):
    if number == 3:
        os._exit(1)
    if number == 5:
        raise ValueError("five")
    return number * number


def polars_threads(_):
    import polars

    return polars.thread_pool_size()
