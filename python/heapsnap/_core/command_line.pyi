FAILED: int
INTERRUPTED: int
BROKEN_PIPE: int

def run(words: list[bytes], host: object, /) -> int: ...
