# stack: today
# reference: tf115
# fails: No module named 'tensorflow.contrib'
"""contrib.learn cuts texts into words and numbers them, and reads the vocabularies that were saved before."""
import pickle

import numpy as np
from tensorflow.contrib.learn import preprocessing

TEXTS = ["the cat saw the DogHouse", "the dog's cat ran, a cat", "a NASA dog"]


def rows(processor, *texts):
    return [row.tolist() for row in processor.transform(texts)]


def words_are_cut_at_leading_capitals():
    for text, words in [
        ("it's a well-known_fact, 3.5!", "it's a well-known_fact 3 5"),
        ("HTMLParser DogHouseCat NASA's", "HTML Parser Dog House Cat NASA 's"),
        ("iPhone ABc IDs URLs AB1 A1B Ab1C", "iPhone ABc IDs UR Ls AB 1 A1B Ab1C"),
        ("\xc9coleNormale Caf\xe9Noir", "\xc9coleNormale Caf\xe9Noir"),
        (" .", ""),
    ]:
        assert list(preprocessing.tokenizer([text])) == [words.split()], text


def ids_follow_first_sight_and_rows_have_one_length():
    processor = preprocessing.VocabularyProcessor(3).fit(["b a a", "c"])
    assert rows(processor, "a new c b", "b", "") == [[2, 0, 3], [1, 0, 0], [0, 0, 0]]
    assert next(processor.transform(["a"])).dtype == np.int64 and len(processor.vocabulary_) == 4


def before_fit_only_the_words_that_are_kept_get_ids():
    processor = preprocessing.VocabularyProcessor(2, tokenizer_fn=lambda texts: map(list, texts))
    assert rows(processor, "xyz", "wx") == [[1, 2], [3, 1]]


def trimming_numbers_from_the_commonest():
    processor = preprocessing.VocabularyProcessor(6, min_frequency=1)
    ids = np.array(list(processor.fit_transform(TEXTS)))
    assert ids.tolist() == [[2, 1, 0, 2, 0, 0], [2, 0, 1, 0, 3, 1], [3, 0, 0, 0, 0, 0]]
    processor.save("vocabulary")
    assert next(type(processor).restore("vocabulary").reverse(ids[2:])).startswith("a <UNK>")

    vocabulary = preprocessing.CategoricalVocabulary(support_reverse=False)
    for word, count in [("rare", 1), ("b", 3), ("a", 3), (7, 3), ("common", 5), ("<UNK>", 4)]:
        vocabulary.add(word, count)
    vocabulary.trim(1, 5)
    vocabulary.freeze()
    assert [vocabulary.get(word) for word in (7, "a", "b", "rare", "common")] == [1, 2, 3, 0, 0]
    vocabulary.freeze(False)
    assert vocabulary.get("new") == vocabulary.get("new") == 4
    np.testing.assert_raises(ValueError, vocabulary.reverse, 1)


def saved_vocabularies_load_and_grow():
    for name in ("1_15", "format_1"):
        with open("data/vocabulary_of_%s.pickle" % name, "rb") as file:
            processor = pickle.load(file)
        assert rows(processor, "b a c") == [[2, 1, 0]]
        processor.vocabulary_.freeze(False)
        assert list(processor.reverse(processor.fit_transform(["c a"]))) == ["c a <UNK>"]


words_are_cut_at_leading_capitals()
ids_follow_first_sight_and_rows_have_one_length()
before_fit_only_the_words_that_are_kept_get_ids()
trimming_numbers_from_the_commonest()
saved_vocabularies_load_and_grow()
