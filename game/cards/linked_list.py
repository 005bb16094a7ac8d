"""A generic singly linked list, read and changed only through its iterator.

No method returns a node, so nothing outside this module can change a link.
"""

from __future__ import annotations

from collections.abc import Iterable
from reprlib import recursive_repr
from typing import Generic, TypeVar, cast

T = TypeVar("T")


class ListNode(Generic[T]):
    """One value and the link to the next. A removed node links to itself."""

    __slots__ = ("_next", "_value")

    def __init__(self, value: T) -> None:
        self._value = value
        self._next: ListNode[T] | None = None

    def __repr__(self) -> str:
        return f"ListNode({self._value!r})"


class List(Generic[T]):
    __slots__ = ("_head", "_length")

    def __init__(self, values: Iterable[T] = ()) -> None:
        # An empty first node gives every value, the first too, a node before it.
        self._head = ListNode(cast(T, None))
        self._length = 0
        iter(self).insert(*values)

    def __iter__(self) -> ListIterator[T]:
        return ListIterator(self)

    def __len__(self) -> int:
        return self._length

    @recursive_repr()
    def __repr__(self) -> str:
        return f"List({list(self)!r})"


class ListIterator(Generic[T]):
    """A cursor between two values. It starts before the first; each step or change is O(1)."""

    __slots__ = ("_behind", "_list")

    def __init__(self, values: List[T]) -> None:
        self._list = values
        self._behind = values._head

    def __iter__(self) -> ListIterator[T]:
        return self

    def __next__(self) -> T:
        node = self._behind._next
        if node is None:
            raise StopIteration
        if node is self._behind:
            raise _LostPlaceError
        self._behind = node
        return node._value

    def insert(self, *values: T) -> None:
        """Put values in at the cursor, in order, and step past them."""
        behind, ahead = self._behind, self._behind._next
        if ahead is behind:
            raise _LostPlaceError
        for value in values:
            node = ListNode(value)
            behind._next = node
            behind = node
        behind._next = ahead
        self._behind = behind
        self._list._length += len(values)

    def replace(self, *values: T) -> None:
        """Overwrite the values ahead of the cursor, in order, and step past them."""
        behind = self._behind
        if behind._next is behind:
            raise _LostPlaceError
        for value in values:
            if behind._next is None:
                raise IndexError("no value ahead of the iterator")
            self._behind = behind = behind._next
            behind._value = value

    def remove(self) -> T:
        """Take out the value ahead of the cursor and return it."""
        node = self._behind._next
        if node is None:
            raise IndexError("no value ahead of the iterator")
        if node is self._behind:
            raise _LostPlaceError
        self._behind._next = node._next
        node._next = node
        self._list._length -= 1
        return node._value


class _LostPlaceError(RuntimeError):
    def __init__(self) -> None:
        super().__init__("another iterator removed the value that this one had reached")
