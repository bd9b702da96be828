"""A fixed part of the matrix. `nox -s matrix` runs all of it."""

import pytest

from tests.matrix import cells
from tests.support import programs

pytestmark = pytest.mark.stack
KERAS_PROGRAMS = programs.LIBRARIES / "keras" / "programs"
PART = {
    "tf113": ["keras/add_weight_name_first", "keras/decay_keyword_silently_ignored"],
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


def test_old_code_calls_a_changed_function_of_numpy_on_python_3_7(tmp_path):
    program = tmp_path / "counts.py"
    program.write_text("# compat-shims: numpy<1.18\nimport numpy as np\nassert len(np.linspace(0, 1, 3.0)) == 3\n")
    word, output = cells.outcome(program, "tf115-drift")
    assert word == cells.PASSES, output


@pytest.mark.parametrize("sample", ["save_model_to_folder", "tf_ops_on_keras_tensors"])
def test_what_tensorflow_1_13_cannot_do_is_explained(sample):
    word, output = cells.outcome(programs.SAMPLES / "keras" / (sample + ".py"), "tf113")
    assert word == cells.EXPLAINED, output


@pytest.mark.parametrize("name", ["training/what_2_3_changed", "training/averages_and_steps_of_2_2"])
def test_code_for_keras_2_2_keeps_its_numbers_on_keras_2_3(name):
    word, output = cells.outcome(KERAS_PROGRAMS / (name + ".py"), "tf115", ["keras==2.3.1"])
    assert word == cells.PASSES, output


# Programs that lean on what changed between the releases in the middle, by the row that they run on.
BETWEEN = {
    "2.0": """engines/early_meanings layers/freezing_and_masks_of_2_2 training/hinge_and_history_of_2_2
        training/sample_weight_wins_in_2_2 training/shared_parts_of_2_2 training/what_2_3_changed""",
    "2.4": "backend/functions_on_keras_2",
    "2.16/3.3": "layers/idioms_of_2_2 layers/meanings_on_early_keras_3 layers/standalone_keras layers/tf_keras_2",
    "2.18/3.6": "layers/meanings_on_early_keras_3",
    "2.19/3.10": """added_losses/terms_of_weights backend/idioms_of_libraries layers/freezing_and_masks_of_2_2
        layers/standalone_keras seeds/tf_keras_2 training/epochs_and_means_of_2_15 training/own_rules_of_2_15
        restoring/old_checkpoints training/averages_and_steps_of_2_2 training/shared_parts_of_2_2""",
}


@pytest.mark.slow
@pytest.mark.parametrize("row, name", [(row, name) for row, names in BETWEEN.items() for name in names.split()])
def test_a_program_passes_on_a_release_in_the_middle(row, name):
    word, output = cells.outcome(KERAS_PROGRAMS / (name + ".py"), *cells.ROWS[row])
    assert word == cells.PASSES, output
