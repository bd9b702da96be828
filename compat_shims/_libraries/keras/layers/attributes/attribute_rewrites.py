"""For `fix`: the shapes of a layer, which are now those of its tensors."""

from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject

# In a program with one of these words, a layer may have a list of tensors at that end.
_SEVERAL = {
    "output_shape": ("return_state", "return_attention_scores", "merge_mode", "split("),
    "input_shape": ("Concatenate", "concatenate", "Add", "add([", "Multiply", "multiply", "Dot", "Attention", ")(["),
}


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for attribute, words in _SEVERAL.items():
        if attribute in subject.facts.defined or subject.program_mentions(words):
            continue
        for node in subject.facts.attributes.get(attribute, ()):
            # A model still has the attribute.
            is_model = any(
                subject.objects.is_subclass(cls, "keras.Model") for cls in subject.objects.classes(node.value)
            )
            if subject.objects.is_member(node, "keras.layers.Layer") and not is_model:
                with draft.attempt():
                    yield [draft.attribute_renamed(node, attribute.replace("_", "."))]
