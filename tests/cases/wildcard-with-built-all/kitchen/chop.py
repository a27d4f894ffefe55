def chop() -> bytes:
    return b""
