"""Types of the command's arguments."""

import argparse

from raiders_widgets.messages import say


def port(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 6 and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError(say("command.bad-port", value=repr(text)))
    return int(text)
