"""Estimators that build a new Keras model for each fit."""

import copy
import inspect
from typing import Any, Dict, Optional, Set

import keras
import numpy as np

from compat_shims.toolkit import program_era, warn

__all__ = ["BaseWrapper", "KerasClassifier", "KerasRegressor"]


def _parameters(function: Any) -> Set[str]:
    parameters = inspect.signature(function).parameters.values()
    return {each.name for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}


def _epochs_for(nb_epoch: int) -> int:
    if program_era("keras").precedes("2.0"):
        return nb_epoch
    warn(
        "keras.wrappers.scikit_learn",
        f"Keras 1 trained for nb_epoch={nb_epoch} epochs, but Keras 2's wrappers ignored it and trained for one. "
        "Training for one. Write epochs=, or add the comment `# compat-shims: keras<2.0`.",
    )
    return 1


def _epochs_for_when_copied(nb_epoch: int) -> int:
    warn("nb_epoch", f"Training for one epoch, as Keras 2's wrappers did. Write epochs={nb_epoch}.")
    return 1


class BaseWrapper:
    def __init__(self, build_fn: Any = None, **sk_params: Any) -> None:
        self.build_fn = build_fn
        self.sk_params = sk_params
        self.check_params(sk_params)

    def _builder(self) -> Any:
        """A subclass can build the model itself, in `__call__`."""
        return self if self.build_fn is None else self.build_fn

    def check_params(self, params: Dict[str, Any]) -> None:
        takers = (self._builder(), keras.Model.fit, keras.Model.predict, keras.Model.evaluate)
        for name in sorted(set(params).difference({"nb_epoch"}, *map(_parameters, takers))):
            raise ValueError(f"Neither the function that builds the model nor fit, predict or evaluate takes {name}=.")

    def get_params(self, **params: Any) -> Dict[str, Any]:
        return {**self.sk_params, "build_fn": self.build_fn}

    def set_params(self, **params: Any) -> "BaseWrapper":
        self.check_params(params)
        self.sk_params.update(params)
        return self

    def filter_sk_params(self, fn: Any, override: Optional[Dict[str, Any]] = None) -> Dict[str, Any]:
        taken = _parameters(fn)
        return {**{name: value for name, value in self.sk_params.items() if name in taken}, **(override or {})}

    def fit(self, x: Any, y: Any, **kwargs: Any) -> Any:
        self.model = self._builder()(**self.filter_sk_params(self._builder()))
        options = copy.deepcopy(self.filter_sk_params(keras.Model.fit))
        if "nb_epoch" in self.sk_params and "epochs" not in {**options, **kwargs}:
            options["epochs"] = _epochs_for(self.sk_params["nb_epoch"])
        return self.model.fit(x, self._targets(y), **{**options, **kwargs})

    def _targets(self, y: Any) -> Any:
        loss = getattr(self.model.loss, "fn", self.model.loss)
        is_one_hot = getattr(loss, "__name__", loss) == "categorical_crossentropy"
        return keras.utils.to_categorical(y, self._class_count()) if is_one_hot and np.ndim(y) != 2 else y

    def _class_count(self) -> Optional[int]:
        return getattr(self, "n_classes_", None)

    def _outputs(self, x: Any, options: Dict[str, Any]) -> Any:
        return self.model.predict(x, **self.filter_sk_params(keras.Model.predict, options))

    def _scores(self, x: Any, y: Any, options: Dict[str, Any]) -> Any:
        options = self.filter_sk_params(keras.Model.evaluate, {**options, "return_dict": True})
        return self.model.evaluate(x, self._targets(y), **options)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model")

    def __sklearn_tags__(self) -> Any:
        """Of no estimator type, as before: as a classifier it would get stratified folds, and other scores."""
        from sklearn.utils import Tags, TargetTags

        return Tags(estimator_type=getattr(self, "_estimator_type", None), target_tags=TargetTags(required=True))


class KerasClassifier(BaseWrapper):
    def fit(self, x: Any, y: Any, sample_weight: Any = None, **kwargs: Any) -> Any:
        y = np.asarray(y)
        if y.ndim not in (1, 2):
            raise ValueError(f"y needs one label or one row for each sample, and has the shape {y.shape}.")
        self.classes_ = np.arange(y.shape[1]) if y.ndim == 2 and y.shape[1] > 1 else np.unique(y)
        self.n_classes_ = len(self.classes_)
        weighting = {} if sample_weight is None else {"sample_weight": sample_weight}
        return super().fit(x, self._encoded(y), **weighting, **kwargs)

    def _encoded(self, y: Any) -> Any:
        y = np.asarray(y)
        return y if y.ndim == 2 and y.shape[1] > 1 else np.searchsorted(self.classes_, y)

    def predict(self, x: Any, **kwargs: Any) -> Any:
        outputs = self._outputs(x, kwargs)
        return self.classes_[outputs.argmax(axis=-1) if outputs.shape[-1] > 1 else (outputs > 0.5).astype(int)]

    def predict_proba(self, x: Any, **kwargs: Any) -> Any:
        outputs = self._outputs(x, kwargs)
        return np.hstack([1 - outputs, outputs]) if outputs.shape[1] == 1 else outputs

    def score(self, x: Any, y: Any, **kwargs: Any) -> Any:
        scores = self._scores(x, self._encoded(y), kwargs)
        for name in ("accuracy", "acc"):
            if name in scores:
                return scores[name]
        raise ValueError('The model computes no accuracy. Pass metrics=["accuracy"] to its compile().')


class KerasRegressor(BaseWrapper):
    def predict(self, x: Any, **kwargs: Any) -> Any:
        return np.squeeze(self._outputs(x, kwargs))

    def score(self, x: Any, y: Any, **kwargs: Any) -> Any:
        return -self._scores(x, y, kwargs)["loss"]
