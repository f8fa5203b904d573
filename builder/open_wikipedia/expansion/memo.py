"""A cache that is bounded by the size of what it holds."""

from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
MEGABYTE = 1024 * 1024
ENTRY = 1500  # bytes that an entry takes apart from its text

AS_TEXT, AS_CODE = 2, 15  # bytes that a character of wikitext takes


class Memo(dict[Key, Value]):
    """It starts anew when its entries take more than about `megabytes`."""

    def __init__(self, megabytes: int, bytes_a_character: int) -> None:
        self._capacity, self._bytes_a_character = megabytes * MEGABYTE, bytes_a_character
        self._size = 0

    def keep(self, key: Key, value: Value, characters: int) -> Value:
        size = ENTRY + characters * self._bytes_a_character
        self._size += size
        if self._size > self._capacity:
            self.clear()
            self._size = size
        self[key] = value
        return value
