"""Text as a number. Compiled rules hold a stable hash in place of each piece of text."""

from hashlib import blake2b

_TEXTS = {0: ""}  # all that this process has met, by number
_NUMBERS = {"": 0}


def number_for(text: str) -> int:
    """The same on every machine. It is 0 for no text, so a new record holds that."""
    if text not in _NUMBERS:
        digest = blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
        number = int.from_bytes(digest, "little") >> 1
        _TEXTS[number], _NUMBERS[text] = text, number
    return _NUMBERS[text]


def text_for(number: int) -> str:
    if number not in _TEXTS:
        raise ValueError("text that the rules put together cannot be read in another process")
    return _TEXTS[number]
