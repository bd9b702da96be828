"""A fixed part of the matrix. `nox -s matrix` runs all of it."""

import pytest

from tests.matrix import cells
from tests.support import programs

pytestmark = pytest.mark.stack
PART = {
    "tf210": ["keras/history_acc_key_missing", "keras/old_layer_modules_missing", "tf1/rnn_cell_lstm_missing"],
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
