"""Making a call without the keywords that its function does not have yet."""

import ast
import inspect
from typing import Any, List

from compat_shims._libraries.tensorflow.backport.later_arguments.emulations import EMULATIONS
from compat_shims.toolkit import Call, deliberate, literal, refusal, warn

# They choose how something is computed or labelled, and never what comes out.
_WITHOUT_EFFECT = {
    *("use_cudnn", "flash_attention", "jit_compile", "free_memory", "allow_fast_lookup", "grad_a", "grad_b", "warn"),
    *("synchronous", "use_unbounded_threadpool", "enable_async", "experimental_enable_async_checkpoint"),
}
_OF_THE_DISPLAY = {"verbose", "expand_nested", "show_trainable", "show_dtype", "show_layer_activations", "splines"}
# A default that switches nothing on is what earlier releases did. Of the other defaults, that holds for these.
_OFF = (None, False, 0, "")
_AS_BEFORE = {
    *("axis", "beta", "groups", "alg", "encoding", "output_mode", "score_mode", "oov_method", "delete_checkpoint"),
    *("sparse_y_true", "sparse_y_pred", "include_preprocessing", "fill_mode", "format", "save_freq", "rtol", "atol"),
    *("return_all_outputs", "interpolation_order", "none_is_leaf", "check_interval", "stateful", "vocabulary_dtype"),
}


def translate(rows: List[Any], call: Call) -> Any:
    given = [row for row in rows if row.keyword in call.kwargs and not _is_named(call.function, row.keyword)]
    kept = [row for row in given if not _is_settled(call, row)]
    emulation = EMULATIONS.get(rows[0].name)
    if kept and emulation and all(row.keyword in emulation.keywords for row in kept):
        call.note(f"Computing what {kept[0].keyword}= asks for.")
        return emulation.run(call, **{row.keyword: call.kwargs.pop(row.keyword) for row in kept})
    try:
        return call.proceed()
    except (TypeError, ValueError) as error:
        # A function that takes any keyword may have known it all along, so its own refusal decides.
        refused = next((row for row in kept if f"'{row.keyword}'" in str(error)), None)
        if refused is None or "compat_shims" in str(error):
            raise
        library = "keras" if refused.is_of_keras_3 else "tensorflow"
        cure = f'pip install "{library}>={refused.added}"'
        cause = f"{refused.keyword}= came with {library} {refused.added}, and nothing here does the same"
        raise deliberate(type(error)(f"{error}\ncompat_shims: {cause}. Lasting fix: {cure}")) from None


def _is_named(function: Any, keyword: str) -> bool:
    """Standalone Keras had some keywords before tf.keras did."""
    try:
        return keyword in inspect.signature(function).parameters
    except (TypeError, ValueError):
        return False


def _is_settled(call: Call, row: Any) -> bool:
    """Rename the keyword or take it out, where that computes the same."""
    keyword, value = row.keyword, call.kwargs[row.keyword]
    if row.former_name and _is_named(call.function, row.former_name):
        if row.former_name in call.kwargs:
            raise refusal(call, f"got both {keyword}= and its earlier name {row.former_name}=")
        call.note(f"Passing {keyword}= as {row.former_name}=.")
        call.kwargs[row.former_name] = value
    elif keyword in _WITHOUT_EFFECT or (keyword == "name" and row.name.startswith("data.")):
        call.note(f"Leaving out {keyword}=, which does not change the result.")
    elif _is_earlier_behaviour(row, value):
        call.note(f"Leaving out {keyword}={value!r}, which is what this release does.")
    elif keyword in _OF_THE_DISPLAY:
        warn(f"{row.name}({keyword}=)", f"This release has no {keyword}=, so it shows what it always does.")
    else:
        return False
    del call.kwargs[keyword]
    return True


def _is_earlier_behaviour(row: Any, value: Any) -> bool:
    if not row.default or not isinstance(value, (type(None), bool, int, float, str)):
        return False
    default = literal(ast.parse(row.default, mode="eval").body)
    return value == default and (default in _OFF or row.keyword in _AS_BEFORE)
