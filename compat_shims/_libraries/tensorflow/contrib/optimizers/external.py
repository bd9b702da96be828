"""Minimizing a loss in the graph with an optimizer that sees all the variables as one NumPy vector."""

from typing import Any, Callable, Dict, List

import numpy as np
import tensorflow.compat.v1 as tf

from compat_shims.toolkit import require


class ExternalOptimizerInterface:
    """Subclasses implement `_minimize`."""

    def __init__(
        self,
        loss: Any,
        var_list: Any = None,
        equalities: Any = None,
        inequalities: Any = None,
        var_to_bounds: Any = None,
        **optimizer_kwargs: Any,
    ) -> None:
        self.optimizer_kwargs = optimizer_kwargs
        self._vars = list(tf.trainable_variables() if var_list is None else var_list)
        self._shapes = [var.shape.as_list() for var in self._vars]
        self._loss, self._loss_gradient = loss, self._gradient(loss)
        self._equalities = [(each, self._gradient(each)) for each in equalities or ()]
        self._inequalities = [(each, self._gradient(each)) for each in inequalities or ()]
        self._packed_var = _packed(self._vars)
        self._new_values = [tf.placeholder(var.dtype.base_dtype, var.shape) for var in self._vars]
        self._assign = tf.group(*(var.assign(value) for var, value in zip(self._vars, self._new_values)))
        self._packed_bounds = None if var_to_bounds is None else self._bounds(var_to_bounds)

    def minimize(
        self,
        session: Any = None,
        feed_dict: Any = None,
        fetches: Any = None,
        step_callback: Any = None,
        loss_callback: Any = None,
        **run_kwargs: Any,
    ) -> None:
        session = session or tf.get_default_session()
        # A reference variable can be fed. Reads of a resource variable are separate ops, so it has to be assigned.
        can_feed = all(var.dtype != var.dtype.base_dtype for var in self._vars)

        def evaluator(*tensors: Any, callback: Any = None) -> Callable[[Any], List[Any]]:
            def evaluate(vector: Any) -> List[Any]:
                if not can_feed:
                    session.run(self._assign, self._unpacked(vector, self._new_values))
                fed = {**(self._unpacked(vector, self._vars) if can_feed else {}), **(feed_dict or {})}
                values, extras = session.run([list(tensors), list(fetches or ())], fed)
                if callback:
                    callback(*extras)
                return values

            return evaluate

        best = self._minimize(
            initial_val=session.run(self._packed_var),
            loss_grad_func=evaluator(self._loss, self._loss_gradient, callback=loss_callback),
            equality_funcs=[evaluator(value) for value, _ in self._equalities],
            equality_grad_funcs=[evaluator(gradient) for _, gradient in self._equalities],
            inequality_funcs=[evaluator(value) for value, _ in self._inequalities],
            inequality_grad_funcs=[evaluator(gradient) for _, gradient in self._inequalities],
            packed_bounds=self._packed_bounds,
            step_callback=step_callback or (lambda vector: None),
            optimizer_kwargs=self.optimizer_kwargs,
        )
        session.run(self._assign, self._unpacked(best, self._new_values), **run_kwargs)

    def _minimize(self, **problem: Any) -> Any:
        raise NotImplementedError("a subclass of ExternalOptimizerInterface implements _minimize")

    def _gradient(self, value: Any) -> Any:
        gradients = tf.gradients(value, self._vars)
        return _packed([tf.zeros_like(var) if each is None else each for each, var in zip(gradients, self._vars)])

    def _unpacked(self, vector: Any, keys: List[Any]) -> Dict[Any, Any]:
        parts = np.split(vector, np.cumsum([int(np.prod(shape)) for shape in self._shapes])[:-1])
        return {key: part.reshape(shape) for key, part, shape in zip(keys, parts, self._shapes)}

    def _bounds(self, var_to_bounds: Any) -> List[Any]:
        by_id = {id(var): bounds for var, bounds in var_to_bounds.items()}
        return [
            pair
            for var, shape in zip(self._vars, self._shapes)
            for pair in zip(*(np.broadcast_to(side, shape).flat for side in by_id.get(id(var), (-np.inf, np.inf))))
        ]


class ScipyOptimizerInterface(ExternalOptimizerInterface):
    def _minimize(self, **problem: Any) -> Any:
        def loss_and_gradient(vector: Any) -> Any:
            loss, gradient = problem["loss_grad_func"](vector)
            return np.asarray(loss, "float64").item(), gradient.astype("float64")

        constraints = [
            {"type": kind, "fun": value, "jac": gradient}
            for kind, side in (("eq", "equality"), ("ineq", "inequality"))
            for value, gradient in zip(problem[side + "_funcs"], problem[side + "_grad_funcs"])
        ]
        result = require("scipy.optimize").minimize(
            loss_and_gradient,
            # Today's SciPy would work in the precision of a float32 start.
            problem["initial_val"].astype("float64"),
            jac=True,
            callback=problem["step_callback"],
            constraints=constraints,
            bounds=problem["packed_bounds"],
            **{"method": "L-BFGS-B", **problem["optimizer_kwargs"]},
        )
        tf.logging.info("SciPy stopped at a loss of %s: %s", result.fun, result.message)
        return result.x


def _packed(tensors: List[Any]) -> Any:
    return tf.concat([tf.reshape(tensor, [-1]) for tensor in tensors], 0)
