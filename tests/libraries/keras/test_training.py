"""The parts of the training shims that need neither Keras nor NumPy."""

import pytest

from compat_shims._engine.catalog.registry import registry
from compat_shims._libraries.keras.shared.compiling import by_output
from compat_shims._libraries.keras.training.fit import generator_methods
from compat_shims.shim import Adapt, Order, Patch


class Echo:
    """Stands where a model would, and gives back what it is asked."""

    def fit(self, x, **options):
        return options

    evaluate = fit


@pytest.mark.parametrize("method", ["keras.Model.compile", "keras.Model.fit"])
def test_the_order_lists_each_shim_of_a_method_once(method):
    registry.load_all()
    (order,) = [each for each in registry.entries(Order) if each.subject == method]
    patches = {each.id for each in registry.entries(Patch)}
    assert sorted(set(order.ids) - patches) == sorted(
        each.id for each in registry.entries(Adapt) if each.wraps == method
    )
    assert len(set(order.ids)) == len(order.ids)


def test_an_argument_is_dealt_out_to_the_outputs():
    assert by_output({"b": 0.5}, ["a", "b"], 1.0) == [1.0, 0.5]
    assert by_output("mse", ["a", "b"], None) == ["mse", "mse"]
    assert by_output(("mse", "mae"), ["a", "b"], None) == ["mse", "mae"]


@pytest.mark.parametrize("eighth, name", [({0: 2.0}, "class_weight"), (2, "validation_freq")])
def test_the_eighth_argument_of_fit_generator_is_told_by_its_type(eighth, name):
    assert generator_methods.fit_generator(Echo(), iter([]), 1, 1, 0, None, None, None, eighth)[name] == eighth


def test_keras_1_counted_samples_where_keras_2_counts_batches():
    generator = type("Flow", (), {"batch_size": 32})()
    options = generator_methods.fit_generator(Echo(), generator, samples_per_epoch=100, nb_epoch=2)
    assert options == {"steps_per_epoch": 3, "epochs": 2, "max_queue_size": 10}
    with pytest.raises(TypeError, match="both nb_epoch= and its new name epochs="):
        generator_methods.fit_generator(Echo(), generator, nb_epoch=2, epochs=2)


def test_evaluate_generator_is_quiet_unless_asked():
    assert generator_methods.evaluate_generator(Echo(), iter([]), 5, 3) == {
        "steps": 5,
        "max_queue_size": 3,
        "verbose": 0,
    }
