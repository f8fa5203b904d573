"""A cache that is bounded by the size of what it holds."""

from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
ENTRY = 100  # what an entry weighs apart from its text


class Memo(dict[Key, Value]):
    """It starts anew when its entries come to more than `capacity` characters."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._size = 0

    def keep(self, key: Key, value: Value, size: int) -> Value:
        self._size += ENTRY + size
        if self._size > self._capacity:
            self.clear()
            self._size = ENTRY + size
        self[key] = value
        return value
