"""A json.dumps that keeps its encoders. Making one takes several times as long as a small document does."""
import functools
import json
from json import encoder


@functools.lru_cache(32)
def encoder_for(**options):
    """The built-in encoder for these options, with its record of open containers; or two Nones if it cannot serve."""
    if "cls" in options or options.get("indent") is not None:
        return None, None
    settings = json.JSONEncoder(**options)
    opened = {} if settings.check_circular else None
    quote = encoder.encode_basestring_ascii if settings.ensure_ascii else encoder.encode_basestring
    layout = settings.key_separator, settings.item_separator, settings.sort_keys, settings.skipkeys, settings.allow_nan
    return encoder.c_make_encoder(opened, settings.default, quote, None, *layout), opened


def dumps(obj, **options):
    try:
        encode, opened = encoder_for(**options)
    except TypeError:  # An option cannot be hashed, or is unknown.
        encode = None
    # An encoder with open containers is at work, and has called a `default` function that encodes too.
    if encode is None or opened:
        return json.dumps(obj, **options)
    try:
        return "".join(encode(obj, 0))
    finally:
        if opened:
            opened.clear()


ADDITIONS = {"dumps": dumps}
