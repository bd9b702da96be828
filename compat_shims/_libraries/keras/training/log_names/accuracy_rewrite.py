"""Before Keras 2.3, the metric "accuracy" was logged as "acc". Under that name, it still is."""

import ast
from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import literal, passed


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    if subject.runs("keras", ">=2.3") and subject.predates("keras", "2.3"):
        for call, _ in subject.method_calls("keras.Model", "compile"):
            metrics = passed(call, 2, "metrics")
            for metric in metrics.elts if isinstance(metrics, ast.List) else ():
                if literal(metric) == "accuracy":
                    with draft.attempt():
                        yield [draft.replacing(metric, draft.text(metric).replace("accuracy", "acc"))]
