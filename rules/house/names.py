"""Finding a number by the words that someone types, in any order."""

import re
from difflib import get_close_matches
from functools import cache

from rules.core.numbers import Number, numbers_in
from rules.core.rulebook import Rules
from rules.errors import Refusal
from rules.text import listing, quoted

_SLIGHT = {"a", "an", "the", "per", "of", "for", "to", "is", "in", "at", "on"}
_NEAREST = 3
_LONGEST = 120

Words = frozenset[str]


def words_of(text: str) -> Words:
    words = re.findall(r"[^\W_]+", text[:_LONGEST].casefold())
    return frozenset(word.removesuffix("s") or word for word in words if word not in _SLIGHT)


class Names:
    def __init__(self, book: Rules) -> None:
        self.numbers = list(numbers_in(book).values())
        self._words = [(number, words_of(number.name)) for number in self.numbers]
        self._whole = {words_of(number.short): number for number in self.numbers if number.short}
        self._whole |= {words: number for number, words in self._words}
        self._spelt = {number.name.casefold(): number for number in self.numbers}
        self._known = {word for _, words in self._words for word in words}

    def exactly(self, typed: str) -> Number | None:
        return self._whole.get(words_of(typed))

    def find(self, typed: str) -> Number:
        """Take a whole name, or two or more words that only one name has."""
        if number := self.exactly(typed):
            return number
        words = words_of(typed)
        found = [n for n, own in self._words if words and words <= own | words_of(n.chapter)]
        if len(found) == 1 and len(words) > 1:
            return found[0]
        if len(found) > 1:
            names = listing((quoted(number.name) for number in found), "or", most=5)
            raise Refusal(f"{quoted(typed)} could mean {names}. Say which.")
        if nearest := found or self._nearest(typed):
            names = listing((quoted(number.name) for number in nearest), "or")
            raise Refusal(f"I don't know {quoted(typed)}. Did you mean {names}?")
        raise Refusal(
            f"This game has no number called {quoted(typed)}. Names are suggested as you type, "
            "and /party rules with no option lists them by chapter."
        )

    def _nearest(self, typed: str) -> list[Number]:
        """Look for a name that is spelt much the same, or else one that has most of the words."""
        if close := get_close_matches(typed[:_LONGEST].casefold(), self._spelt, _NEAREST, 0.75):
            return [self._spelt[name] for name in close]
        nearest = (get_close_matches(word, self._known, 1, 0.72) for word in words_of(typed))
        meant = {word for near in nearest for word in near}
        likeness = {number: len(meant & own) / len(meant | own) for number, own in self._words}
        best = sorted(likeness, key=likeness.__getitem__, reverse=True)[:_NEAREST]
        return [n for n in best if likeness[n] and likeness[n] >= 0.6 * likeness[best[0]]]

    def starting(self, typed: str) -> list[Number]:
        """List the numbers with a word for each word begun, the likeliest first."""
        begun, start = words_of(typed), typed.casefold()
        found = [
            number
            for number, own in self._words
            if all(any(word.startswith(part) for word in own) for part in begun)
        ]
        found.sort(key=lambda number: not number.name.casefold().startswith(start))
        return found or self._nearest(typed)


@cache
def names_in(book: Rules) -> Names:
    return Names(book)
