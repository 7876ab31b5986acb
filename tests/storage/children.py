"""Forked children, for what a test must not do to its own process."""

import multiprocessing
import traceback

import pytest

forking = pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")


def started(work, *arguments):
    """Runs `work(pipe, *arguments)` in a child, and returns the child and the other end of its pipe."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=work, args=(theirs, *arguments))
    child.start()
    theirs.close()
    return child, ours


def in_child(check):
    def reporting(pipe):
        try:
            check()
        except BaseException:
            pipe.send(traceback.format_exc())
        else:
            pipe.send(None)

    child, pipe = started(reporting)
    with pipe:
        failure = pipe.recv()
    child.join()
    assert failure is None, failure
