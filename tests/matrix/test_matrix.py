"""A fixed part of the matrix. `nox -s matrix` runs all of it."""

import pytest

from tests.matrix import cells
from tests.support import programs

pytestmark = pytest.mark.stack
PART = {
    "tf210": [
        "keras/history_acc_key_missing",
        "keras/zero_sample_weights_dilute_loss",
        "keras/session_preamble_then_fit",
        "tf1/rnn_cell_lstm_missing",
    ],
    "tf219": [
        "keras/backend_function_for_activations",
        "keras/gan_discriminator_stops_learning",
        "tf1/layers_batch_norm_update_ops",
    ],
}


@pytest.mark.parametrize("stack, sample", [(stack, sample) for stack, samples in PART.items() for sample in samples])
def test_a_sample_passes_between_the_ends(stack, sample):
    word, output = cells.outcome(programs.SAMPLES / (sample + ".py"), stack)
    assert word == cells.PASSES, output


@pytest.mark.slow
@pytest.mark.parametrize("row", ["2.4", "2.6"])
def test_standalone_keras_keeps_its_names_and_meanings_on_an_early_keras_2(row):
    word, output = cells.outcome(programs.SAMPLES / "keras" / "zero_sample_weights_dilute_loss.py", *cells.ROWS[row])
    assert word == cells.PASSES, output


# Programs that lean on what Keras 3 changed between its own releases.
ON_EARLY_KERAS_3 = {
    "2.16/3.3": "layers/idioms_of_2_2 layers/meanings_on_early_keras_3 layers/standalone_keras layers/tf_keras_2",
    "2.18/3.6": "layers/meanings_on_early_keras_3",
    "2.19/3.10": """added_losses/terms_of_weights backend/idioms_of_libraries layers/freezing_and_masks_of_2_2
        layers/standalone_keras seeds/tf_keras_2 training/epochs_and_means_of_2_15 training/own_rules_of_2_15""",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "row, name", [(row, name) for row, names in ON_EARLY_KERAS_3.items() for name in names.split()]
)
def test_a_program_passes_on_an_early_keras_3(row, name):
    word, output = cells.outcome(programs.LIBRARIES / "keras" / "programs" / (name + ".py"), *cells.ROWS[row])
    assert word == cells.PASSES, output
