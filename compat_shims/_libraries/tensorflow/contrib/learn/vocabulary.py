"""Documents as rows of word ids. Attributes keep their old names, so that saved vocabularies still load."""

import pickle
import re
from collections import defaultdict
from typing import Any, Dict, Iterable, Iterator, List

import numpy as np

# An acronym, a capitalised word that runs into the next, or any other word.
_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z][a-z]+(?=[A-Z])|[\w'-]+")


def tokenizer(iterator: Iterable[str]) -> Iterator[List[str]]:
    return map(_WORD.findall, iterator)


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
        if category not in self._mapping and not self._freeze:
            self._mapping[category] = len(self._mapping)
            if self._support_reverse:
                self._reverse_mapping.append(category)
        return self._mapping.get(category, 0)

    def add(self, category: Any, count: int = 1) -> None:
        if self.get(category):
            self._freq[category] = self._freq.get(category, 0) + count

    def trim(self, min_frequency: int, max_frequency: int = -1) -> None:
        """Keep what was seen more than the one and less than the other, and number it from the commonest."""
        counts = self._freq
        kept = [each for each, count in counts.items() if count > min_frequency and not 0 < max_frequency <= count]
        kept.sort(key=lambda each: (-counts[each], isinstance(each, str), each))
        self._freq = {each: counts[each] for each in kept}
        self._number(kept)

    def reverse(self, class_id: int) -> Any:
        if not self._support_reverse:
            raise ValueError("this vocabulary was made with support_reverse=False")
        return self._reverse_mapping[class_id]

    def _number(self, categories: List[Any]) -> None:
        self._reverse_mapping = [self._unknown_token, *categories]
        self._mapping = {category: id for id, category in enumerate(self._reverse_mapping)}


class VocabularyProcessor:
    def __init__(
        self, max_document_length: int, min_frequency: int = 0, vocabulary: Any = None, tokenizer_fn: Any = None
    ) -> None:
        self.max_document_length = max_document_length
        self.min_frequency = min_frequency
        self.vocabulary_ = vocabulary or CategoricalVocabulary()
        self._tokenizer = tokenizer_fn or tokenizer

    def fit(self, raw_documents: Iterable[str], unused_y: Any = None) -> "VocabularyProcessor":
        for words in self._tokenizer(raw_documents):
            for word in words:
                self.vocabulary_.add(word)
        if self.min_frequency > 0:
            self.vocabulary_.trim(self.min_frequency)
        self.vocabulary_.freeze()
        return self

    def transform(self, raw_documents: Iterable[str]) -> Iterator[Any]:
        for words in self._tokenizer(raw_documents):
            ids = [self.vocabulary_.get(word) for word in list(words)[: self.max_document_length]]
            yield np.array(ids + [0] * (self.max_document_length - len(ids)), "int64")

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
