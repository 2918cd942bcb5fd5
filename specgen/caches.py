"""A cache of a fixed size."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class LruCache(Generic[Key, Value]):
    """Drops the least recently used entries once their weights pass `most`. Threads may share it.

    >>> cache = LruCache(2)
    >>> for key in "abac":
    ...     _ = cache.get_or_make(key, key.upper)
    >>> [cache.get(key) for key in "abc"]
    ['A', None, 'C']
    """

    def __init__(self, most: int) -> None:
        self._most, self._weight = most, 0
        self._entries: OrderedDict[Key, tuple[Value, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> Value | None:
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def put(self, key: Key, value: Value, weight: int = 1) -> None:
        """The newest entry is kept, whatever it weighs."""
        with self._lock:
            self._weight += weight - self._entries.pop(key, (value, 0))[1]
            self._entries[key] = value, weight
            while self._weight > self._most and len(self._entries) > 1:
                self._weight -= self._entries.popitem(last=False)[1][1]

    def get_or_make(self, key: Key, make: Callable[[], Value]) -> Value:
        """No lock is held while a value is made, so two threads may each make one."""
        if (value := self.get(key)) is None:
            self.put(key, value := make())
        return value
