"""What a worker for slow work runs."""

import pickle

from raiders_widgets.screens.jobs import Failure, Progress


def run(work: bytes, progress: Progress) -> bytes:
    """The work comes from our own code, in the worker that started this one."""
    try:
        return pickle.dumps(pickle.loads(work).run(progress))  # noqa: S301
    except Exception as error:
        return pickle.dumps(Failure.of(error))
