"""Documents as rows of word ids. Attributes keep their old names, so that saved vocabularies still load."""

import pickle
import re
from collections import defaultdict
from itertools import chain, repeat
from string import ascii_lowercase, ascii_uppercase
from typing import Any, Dict, Iterable, Iterator, List

import numpy as np

from compat_shims.toolkit import saved_as

_UNKNOWN_ID = 0


@saved_as("tf.contrib.learn.preprocessing.tokenizer")
def tokenizer(iterator: Iterable[str]) -> Iterator[List[str]]:
    """Words are runs of letters, digits, `_`, `-` and `'`. One that starts in CamelCase is cut into its parts."""
    return ([word for run in re.findall(r"[-'\w]+", text) for word in _cut(run)] for text in iterator)


def _cut(run: str) -> Iterator[str]:
    while run:
        length = _first_word_length(run)
        yield run[:length]
        run = run[length:]


def _first_word_length(run: str) -> int:
    after_capitals = run.lstrip(ascii_uppercase)
    capitals = len(run) - len(after_capitals)
    if not capitals:
        return len(run)
    rest = after_capitals.lstrip(ascii_lowercase)
    has_small_letters = rest != after_capitals
    # In "HTMLParser", the last capital belongs to the small letters.
    acronym = capitals - has_small_letters
    if acronym > 1:
        return acronym
    return len(run) - len(rest) if capitals == 1 and "A" <= rest[:1] <= "Z" else len(run)


@saved_as("tf.contrib.learn.preprocessing.CategoricalVocabulary")
class CategoricalVocabulary:
    """Ids in order of first sight, with 0 for what is unknown."""

    def __init__(self, unknown_token: Any = "<UNK>", support_reverse: bool = True) -> None:
        self._unknown_token = unknown_token
        self._support_reverse = support_reverse
        self._freq: Dict[Any, int] = defaultdict(int)
        self._freeze = False
        self._number([])

    def __len__(self) -> int:
        return len(self._mapping)

    def freeze(self, freeze: bool = True) -> None:
        self._freeze = freeze

    def get(self, category: Any) -> int:
        if self._freeze:
            return self._mapping.get(category, _UNKNOWN_ID)
        next_id = len(self._mapping)
        id = self._mapping.setdefault(category, next_id)
        if id == next_id and self._support_reverse:
            self._reverse_mapping.append(category)
        return id

    def add(self, category: Any, count: int = 1) -> None:
        if self.get(category) != _UNKNOWN_ID:
            self._freq[category] = self._freq.get(category, 0) + count

    def trim(self, min_frequency: int, max_frequency: int = -1) -> None:
        """Keep what was seen more than the one and less than the other, and number it from the commonest."""
        counts = self._freq
        kept = [each for each, count in counts.items() if count > min_frequency and not 0 < max_frequency <= count]
        kept.sort(key=lambda each: (-counts[each], isinstance(each, str), each))
        self._freq = {each: counts[each] for each in kept}
        self._number(kept)

    def reverse(self, class_id: int) -> Any:
        if self._support_reverse:
            return self._reverse_mapping[class_id]
        raise ValueError("ids cannot be turned back into words: this vocabulary was made with support_reverse=False")

    def _number(self, categories: List[Any]) -> None:
        self._reverse_mapping = [self._unknown_token, *categories]
        self._mapping = {category: id for id, category in enumerate(self._reverse_mapping)}


class VocabularyProcessor:
    """Learns a vocabulary from documents, and gives each as a row of ids, cut or padded to one length."""

    def __init__(
        self, max_document_length: int, min_frequency: int = 0, vocabulary: Any = None, tokenizer_fn: Any = None
    ) -> None:
        self.max_document_length = max_document_length
        self.min_frequency = min_frequency
        self.vocabulary_ = vocabulary or CategoricalVocabulary()
        self._tokenizer = tokenizer_fn or tokenizer

    def fit(self, raw_documents: Iterable[str], unused_y: Any = None) -> "VocabularyProcessor":
        vocabulary, drops_rare_words = self.vocabulary_, self.min_frequency > 0
        for word in chain.from_iterable(self._tokenizer(raw_documents)):
            vocabulary.add(word)
        # Trimming also renumbers, so without it the ids stay in order of first sight.
        if drops_rare_words:
            vocabulary.trim(self.min_frequency)
        vocabulary.freeze()
        return self

    def transform(self, raw_documents: Iterable[str]) -> Iterator[Any]:
        for words in self._tokenizer(raw_documents):
            endless_row = chain(map(self.vocabulary_.get, words), repeat(_UNKNOWN_ID))
            yield np.fromiter(endless_row, "int64", count=self.max_document_length)

    def fit_transform(self, raw_documents: Iterable[str], unused_y: Any = None) -> Iterator[Any]:
        return self.fit(raw_documents).transform(raw_documents)

    def reverse(self, documents: Iterable[Iterable[int]]) -> Iterator[str]:
        return (" ".join(map(self.vocabulary_.reverse, ids)) for ids in documents)

    def save(self, filename: str) -> None:
        with open(filename, "wb") as file:
            pickle.dump(self, file)

    @classmethod
    def restore(cls, filename: str) -> Any:
        with open(filename, "rb") as file:
            return pickle.load(file)
